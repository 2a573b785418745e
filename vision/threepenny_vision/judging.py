"""Decide which face a cut-out shows, if any. Scores are the matcher's, in standard deviations."""

from dataclasses import dataclass

import cv2

from threepenny_vision import looks
from threepenny_vision.designs import CoinSet, Side
from threepenny_vision.matching import Match, Matcher
from threepenny_vision.pixels import Pixels
from threepenny_vision.relief import relief_of
from threepenny_vision.rims import Cutout

# Other real coins score up to 8.4, and drawn tokens with straight lines up to 11.3.
BEYOND_DOUBT = 12.5
ENOUGH = 8.9
ENOUGH_IN_WRONG_COLOUR = 9.6
ENOUGH_IF_BLURRED = 11.0
MIN_MARGIN = 2.5  # over the best design of the other face
MIN_DETAIL = 4.4
NEAR_MISS = 7.8
PROMISING = 6.0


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
        self._matcher = Matcher([design.relief for design in coins.designs])

    def verdict(self, cutout: Cutout) -> Verdict:
        relief = relief_of(cv2.cvtColor(cutout.bgr, cv2.COLOR_BGR2GRAY))
        glances = self._matcher.glance(relief, cutout.rim)
        best = glances[0]
        if best.score > PROMISING:
            best = self._matcher.refine(relief, best, enough=BEYOND_DOUBT)
        if best.score > BEYOND_DOUBT and self._rival(best, glances).score < PROMISING:
            return Verdict(best, self._faces[best.design])
        return self._close_look(cutout, relief, best)

    def _close_look(self, cutout: Cutout, relief: Pixels, glance: Match) -> Verdict:
        starts = self._matcher.search(relief, cutout.rim)
        matches = [glance, self._matcher.refine(relief, starts[0])]
        if max(match.score for match in matches) > PROMISING:
            matches.append(self._matcher.refine(relief, self._rival(starts[0], starts)))
        matches.sort(key=lambda match: -match.score)
        best = matches[0]
        if best.score < NEAR_MISS or self._matcher.detail(relief, best) < MIN_DETAIL:
            return Verdict(best, None)
        if best.score > self._enough(cutout) and best.score - self._rival(best, matches).score > MIN_MARGIN:
            return Verdict(best, self._faces[best.design])
        return Verdict(best, None, near_miss=True)

    def _rival(self, match: Match, ranked: list[Match]) -> Match:
        return next(other for other in ranked if self._faces[other.design] != self._faces[match.design])

    def _enough(self, cutout: Cutout) -> float:
        if looks.sharpness(cutout) < looks.MIN_SHARPNESS:
            return ENOUGH_IF_BLURRED
        return ENOUGH if self._copper and looks.is_copper(cutout) else ENOUGH_IN_WRONG_COLOUR
