"""Decide which face a cut-out shows, if any. Scores are the matcher's, in standard deviations."""

from dataclasses import dataclass

import cv2
import numpy as np

from threepenny_vision.pixels import Pixels
from threepenny_vision.reading import quality
from threepenny_vision.reading.designs import CoinSet, Side
from threepenny_vision.reading.matching import SHORT_SEARCH, Match, Matcher
from threepenny_vision.reading.relief import RIM_PX, relief_of
from threepenny_vision.reading.rims import Cutout

# The less a thing looks like a penny in other ways, the higher it must score. docs/reader.md has the reasons.
BEYOND_DOUBT = 12.0
ENOUGH_IF_INDISTINCT = 11.0  # smeared, or with a faint rim
ENOUGH_IF_GAUDY = 10.0  # coloured like plastic
ENOUGH_IF_UNLIKELY = 9.3  # of the wrong metal, or with a broken rim
ENOUGH = 8.6
ENOUGH_IF_SEATED = 7.7
MIN_MARGIN = 2.0  # over the best design of the other face
MIN_DETAIL = 4.2
PROMISING = 6.0

FAINT_RIM, HOPELESS_RIM = 0.5, 0.38  # wholeness
SOFT, SMEARED = 2.1, 1.3  # sharpness


@dataclass(frozen=True)
class Verdict:
    """`face` is None unless the match can be trusted."""

    match: Match
    face: Side | None
    near_miss: bool = False


class Judge:
    """Looks quickly first, and harder only at what that leaves in doubt."""

    def __init__(self, coins: CoinSet) -> None:
        self._copper = coins.copper
        self._faces = [design.face for design in coins.designs]
        self._crisp = Matcher([design.relief for design in coins.designs])
        self._soft = Matcher([design.soft_relief for design in coins.designs])

    def verdict(self, cutout: Cutout) -> Verdict:
        relief = relief_of(cv2.cvtColor(cutout.bgr, cv2.COLOR_BGR2GRAY))
        glances = self._crisp.glance(relief, cutout.rim)
        best = glances[0]
        if PROMISING < best.score < BEYOND_DOUBT:
            best = self._crisp.refine(relief, best, enough=BEYOND_DOUBT)
        if self._is_plain(best, glances):
            return Verdict(best, self._faces[best.design])
        if best.score < PROMISING and cutout.wholeness < HOPELESS_RIM:
            return Verdict(best, None)
        # Most pennies that a glance misses only lie a little off their fitted rim.
        nearby = self._crisp.search(relief, cutout.rim, SHORT_SEARCH)
        if nearby[0].score > PROMISING:
            shifted = self._crisp.refine(relief, nearby[0], enough=BEYOND_DOUBT)
            if self._is_plain(shifted, nearby):
                return Verdict(shifted, self._faces[shifted.design])
        return self._close_look(cutout, relief, best)

    def _is_plain(self, match: Match, ranked: list[Match]) -> bool:
        return match.score >= BEYOND_DOUBT and self._rival(match, ranked).score < PROMISING

    def _close_look(self, cutout: Cutout, relief: Pixels, glance: Match) -> Verdict:
        sharpness = quality.sharpness(cutout)
        matcher, other = (self._soft, self._crisp) if sharpness < SOFT else (self._crisp, self._soft)
        starts = matcher.search(relief, cutout.rim)
        matches = [matcher.refine(relief, starts[0])]
        likely = cutout.is_round and quality.is_copper(cutout) == self._copper
        if not likely and max(glance.score, matches[0].score) < PROMISING:
            return Verdict(glance, None)
        matches += [matcher.refine(relief, start) for start in (glance, self._rival(starts[0], starts))]
        matches.sort(key=lambda match: -match.score)
        best = matches[0]
        # Wear, or a phone's smoothing, softens a face though its rim is sharp.
        if (second := other.refine(relief, best)).score > best.score:
            best, matcher = second, other
        if best.score < ENOUGH_IF_SEATED or matcher.detail(relief, best) < MIN_DETAIL:
            return Verdict(best, None)
        margin = best.score - self._rival(best, matches).score
        if margin > MIN_MARGIN and best.score > self._enough(cutout, best, sharpness):
            return Verdict(best, self._faces[best.design])
        return Verdict(best, None, near_miss=cutout.wholeness >= FAINT_RIM)

    def _rival(self, match: Match, ranked: list[Match]) -> Match:
        return next(other for other in ranked if self._faces[other.design] != self._faces[match.design])

    def _enough(self, cutout: Cutout, match: Match, sharpness: float) -> float:
        if cutout.wholeness < FAINT_RIM or sharpness < SMEARED:
            return ENOUGH_IF_INDISTINCT
        if not quality.is_metal(cutout):
            return ENOUGH_IF_GAUDY
        if not cutout.is_round or quality.is_copper(cutout) != self._copper:
            return ENOUGH_IF_UNLIKELY
        # A silver coin has too many silver neighbours for its colour to vouch for it.
        return ENOUGH_IF_SEATED if self._copper and is_seated(match.pose, cutout.rim) else ENOUGH


def is_seated(pose: Pixels, rim: Pixels) -> bool:
    """Whether the design lies where the rim says it should. A chance fit has mostly wandered off."""
    stretches = np.linalg.svd(np.linalg.pinv(rim[:, :2]) @ pose[:, :2], compute_uv=False)
    return bool(np.abs(pose[:, 2] - rim[:, 2]).max() < 0.065 * RIM_PX and np.abs(stretches - 1).max() < 0.09)
