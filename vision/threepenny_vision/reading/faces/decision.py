"""Decide which face a cut-out shows, if any. Scores are the matcher's, in standard deviations."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from threepenny_vision.pixels import Pixels
from threepenny_vision.reading.faces import glare, quality
from threepenny_vision.reading.faces.close_look import CloseLook
from threepenny_vision.reading.faces.designs import CoinSet, Design, Side, us_silver
from threepenny_vision.reading.faces.matching import SHORT_SEARCH, Match, Matcher, rival_of
from threepenny_vision.reading.faces.relief import RIM_PX, relief_of
from threepenny_vision.reading.finding.outline import SQUARE, outline_of
from threepenny_vision.reading.finding.rims import Cutout

# The score that a face needs. Other coins reach 8 by chance, and 7.6 if seated; print reaches 10.
# So the less a thing looks like a penny in other ways, the higher it must score.
BEYOND_DOUBT = 12.0
ENOUGH_IF_INDISTINCT = 11.0  # smeared, or with a faint rim
ENOUGH_IF_GAUDY = 10.0  # coloured like plastic
ENOUGH_IF_CALMED = 10.0  # and not seated; in that second try, silver coins under a warm lamp reach 9.4
ENOUGH_IF_UNLIKELY = 9.3  # of the wrong metal, or with a broken rim
ENOUGH_IF_ADRIFT = 9.0  # not seated; a foreign head can score 8.7 so
ENOUGH = 8.6
ENOUGH_IF_SEATED = 7.7
ENOUGH_IF_TAUGHT = 7.5  # and covered; the other face of a taught coin reaches 7.4
ENOUGH_IF_COVERED = 6.6  # Only poses on its rim are tried, at which other coins reach 6.2.
MIN_MARGIN = 2.0  # over the best design of the other face
MIN_DETAIL = 4.2  # without the design's straight lines, which print and wood grain have too

# The score that a close look needs: if the rim and the metal bear it out, and otherwise.
CLOSELY = 9.8, BEYOND_DOUBT  # Other coins reach 9.0, and 10.7 under glare.
CLOSELY_IF_TAUGHT = 9.3, 10.0  # Other coins reach 8.4 if seated, and otherwise 9.4.

# The score that makes a coin silver or a mirror image. Spoilt pennies reach 8.5 by chance, or 7.1 if seated.
STRANGER, STRANGER_IF_SEATED = 8.6, 7.2

# When to search further.
PROMISING = 6.0  # a score; chance mostly stays below it
MORE_STEPS = 8  # of refinement, for a promising score
CALM = 1.5  # how far a second try plays down faint edges, which noise and JPEG make
HOPELESS_RIM = 0.38  # the share of a rim that shows; below it, only a promising score is followed up
FAINT_RIM = 0.5  # the same; below it a thing is seldom a coin

# Which designs to compare with, in `quality.sharpness`.
SOFT = 2.1  # below it, pairs of edges merge
SMEARED = 1.3  # below it, few details are left to get wrong

# How far a seated design may lie from where the rim puts it.
SEATED_SHIFT, SEATED_STRETCH = 0.065, 0.09  # in radii


@dataclass(frozen=True)
class FaceReading:
    """The best match among the set's designs. `face` is None unless it can be trusted."""

    match: Match
    face: Side | None = None
    resembles: bool = False  # A design of the set fits better than chance.
    nearly: bool = False  # One fits so well that a whole copper rim would have had it read.
    mirrored: bool = False  # One fits beyond doubt in a mirror.
    silver: str | None = None  # `dime`, `nickel` or `quarter`, if it shows a design of theirs


class _Designs:
    """Matchers for the same designs, in sharp and in soft focus."""

    def __init__(self, designs: Sequence[Design]) -> None:
        self.list = designs
        self.crisp = Matcher([design.relief for design in designs])

    @cached_property
    def soft(self) -> Matcher:
        return Matcher([design.soft_relief for design in self.list])

    def likelier_first(self, soft: bool) -> tuple[Matcher, Matcher]:
        """Wear, or a phone's smoothing, can soften a face though its rim is sharp, so both are tried."""
        return (self.soft, self.crisp) if soft else (self.crisp, self.soft)


class FaceReader:
    """Tries the fitted rim first, and searches further only where that leaves doubt."""

    def __init__(self, coins: CoinSet) -> None:
        self.copper, self._taught = coins.copper, coins.taught
        self._own = _Designs(coins.designs)
        self._sides = [design.face for design in coins.designs]

    @cached_property
    def _close(self) -> CloseLook | None:
        """For the set's designs and then, beside US pennies, the silver coins. A stored set may have none."""
        reliefs = [
            d.close_relief for d in (*self._own.list, *self._close_silver) if d.close_relief is not None
        ]
        return CloseLook(reliefs, [*self._sides, *["silver"] * len(self._close_silver)]) if reliefs else None

    @cached_property
    def _close_silver(self) -> list[Design]:
        """Either way round: a tail that is its own mirror image does not show that a picture is mirrored."""
        designs = () if self._taught else us_silver().designs
        return [*designs, *(design.mirrored() for design in designs)]

    @cached_property
    def _strangers(self) -> _Designs:
        """The set's mirror images and then, unless the set may hold them itself, the silver coins."""
        silver = us_silver().designs if self.copper else ()
        return _Designs([*(design.mirrored() for design in self._own.list), *silver])

    def read_if_plain(self, cutout: Cutout) -> FaceReading | None:
        """A face beyond doubt, which needs no evidence from the rim or the colour."""
        relief = relief_of(cv2.cvtColor(cutout.bgr, cv2.COLOR_BGR2GRAY))
        best, clear = self._refined(relief, self._own.crisp.at_pose(relief, cutout.rim))
        return FaceReading(best, self._face(best)) if clear else None

    def read(self, cutout: Cutout, *, rimless: bool = False) -> FaceReading:
        """A `rimless` thing was found by other means, and is searched in full however little rim it shows."""
        grey = cv2.cvtColor(cutout.bgr, cv2.COLOR_BGR2GRAY)
        reading = self._read(cutout, relief_of(grey), rimless)
        if reading.face or reading.silver or reading.mirrored:
            return reading
        if self._is_likely(cutout) and quality.sharpness(cutout) > quality.BLURRED:
            calmed = self._read(cutout, relief_of(grey, CALM), rimless)
            enough = ENOUGH if is_seated(calmed.match.pose, cutout.rim) else ENOUGH_IF_CALMED
            if calmed.face and calmed.match.score > enough:
                return calmed
        if not glare.has_lost_its_red(cutout):
            return reading
        in_blue = self._read(cutout, relief_of(glare.blue_of(cutout)), rimless)
        return in_blue if in_blue.face else reading

    def read_closely(self, bgr: Pixels, cutout: Cutout, usual: FaceReading) -> FaceReading:
        """Better the `usual` reading of a coin that was too faint for it, from the picture that holds it."""
        if usual.face or usual.silver or usual.mirrored or not cutout.is_round:
            return usual
        if quality.sharpness(cutout) < quality.BLURRED or not self._close:
            return usual
        enough, enough_alone = CLOSELY_IF_TAUGHT if self._taught else CLOSELY
        if not (match := self._close.match(bgr, cutout, enough)):
            return usual
        if match.design < len(self._sides):
            is_borne_out = is_seated(match.pose, cutout.rim) and (self._taught or self._is_likely(cutout))
            is_sure = is_borne_out or match.score > enough_alone
            return FaceReading(match, self._face(match)) if is_sure else usual
        if quality.is_burnt_out(cutout) or glare.has_lost_its_red(cutout):
            return usual  # What glare leaves of a penny can score 9.9 as a nickel.
        if quality.is_copper(cutout) and match.score < BEYOND_DOUBT:
            return usual  # To take a penny for silver is to drop it.
        silver = self._close_silver[match.design - len(self._sides)]
        return FaceReading(usual.match, silver=_coin_of(silver))

    def read_part(self, cutout: Cutout, shown: Pixels, *, likely: bool) -> FaceReading:
        """Read a covered coin by the pixels at which `shown` is 1. Its rim must be well fitted.

        It is `likely` to be of the set if it has the set's colour and lies under a coin that was read.
        """
        enough_if_likely = ENOUGH_IF_TAUGHT if self._taught else ENOUGH_IF_COVERED
        enough = enough_if_likely if likely else ENOUGH_IF_UNLIKELY
        relief = relief_of(cv2.cvtColor(cutout.bgr, cv2.COLOR_BGR2GRAY)) * shown[..., None]
        ranked = self._own.crisp.near_pose(relief, cutout.rim)
        best = ranked[0]
        clear = best.score > enough and best.score > self._rival(best, ranked).score + MIN_MARGIN
        return FaceReading(best, self._face(best) if clear else None)

    def settled(self, cutout: Cutout, reading: FaceReading) -> FaceReading:
        """The same face at its exact pose. A reading stops as soon as the face is plain, a little off it."""
        relief = relief_of(cv2.cvtColor(cutout.bgr, cv2.COLOR_BGR2GRAY))
        match = self._own.crisp.refine(relief, reading.match._replace(spectrum=None), steps=MORE_STEPS)
        return replace(reading, match=match) if match.score > reading.match.score else reading

    def lead_over(self, cutout: Cutout, silver: str) -> float:
        """By how much the set's best design outscores this silver coin's, in soft focus."""
        relief = relief_of(cv2.cvtColor(cutout.bgr, cv2.COLOR_BGR2GRAY))
        strangers = self._strangers.soft.near_pose(relief, cutout.rim)
        rival = next(m for m in strangers if self._strangers.list[m.design].name.startswith(silver))
        return self._own.soft.near_pose(relief, cutout.rim)[0].score - rival.score

    def _read(self, cutout: Cutout, relief: Pixels, rimless: bool) -> FaceReading:
        at_rim = self._own.crisp.at_pose(relief, cutout.rim)
        best, clear = self._refined(relief, at_rim)
        if clear:
            return FaceReading(best, self._face(best))
        if best.score < PROMISING and cutout.wholeness < HOPELESS_RIM and not rimless:
            return FaceReading(best)
        # Most pennies that are missed at the fitted rim only lie a little off it.
        nearby = self._own.crisp.search(relief, cutout.rim, SHORT_SEARCH)
        shifted, clear = self._refined(relief, nearby)
        if clear:
            return FaceReading(shifted, self._face(shifted))
        return self._in_doubt(cutout, relief, best, rimless or cutout.wholeness >= HOPELESS_RIM)

    def _refined(self, relief: Pixels, ranked: list[Match]) -> tuple[Match, bool]:
        """The first match, refined as far as need be, and whether it is clear enough to end the search."""
        best, matcher = ranked[0], self._own.crisp
        if best.score < PROMISING:
            return best, False
        if best.score < BEYOND_DOUBT:
            best = matcher.refine(relief, best, enough=BEYOND_DOUBT)
        return best, best.score >= BEYOND_DOUBT and self._rival(best, ranked).score < PROMISING

    def _in_doubt(self, cutout: Cutout, relief: Pixels, first: Match, may_be_coin: bool) -> FaceReading:
        """The full search, unless a silver coin or a mirror image fits better."""
        if not may_be_coin:
            return self._full_search(cutout, relief, first, quality.sharpness(cutout))
        at_rim = self._strangers.crisp.at_pose(relief, cutout.rim)[0]
        if at_rim.score >= BEYOND_DOUBT and (silver := self._silver(at_rim)):
            return FaceReading(first, silver=silver)
        sharpness = quality.sharpness(cutout)
        reading = self._full_search(cutout, relief, first, sharpness)
        if reading.face and reading.match.score >= BEYOND_DOUBT:
            return reading
        if not (stranger := self._stranger(cutout, relief, sharpness)):
            return reading
        if silver := self._silver(stranger):
            return reading if reading.match.score > stranger.score else FaceReading(first, silver=silver)
        if stranger.design >= len(self._own.list):
            return reading if reading.match.score > stranger.score else FaceReading(first)
        # Some tails are nearly their own mirror image.
        agrees = (
            reading.face == self._face(stranger) == "tails"
            or reading.match.score > stranger.score + MIN_MARGIN
        )
        mirrored = stranger.score > ENOUGH_IF_INDISTINCT
        return replace(reading, face=reading.face if agrees else None, resembles=True, mirrored=mirrored)

    def _silver(self, stranger: Match) -> str | None:
        """Name the silver coin that this match shows, if it shows one.

        Under a warm lamp a taught set can pass for copper, and another country's head for a dime's.
        """
        if self._taught and stranger.score < BEYOND_DOUBT:
            return None
        is_silver = stranger.design >= len(self._own.list)
        return _coin_of(self._strangers.list[stranger.design]) if is_silver else None

    def _stranger(self, cutout: Cutout, relief: Pixels, sharpness: float) -> Match | None:
        matcher, other = self._strangers.likelier_first(_is_soft(cutout, sharpness))
        best = matcher.refine(relief, matcher.search(relief, cutout.rim)[0], enough=BEYOND_DOUBT)
        if PROMISING < best.score < BEYOND_DOUBT:
            best = max(best, other.refine(relief, best), key=lambda match: match.score)
        blurred = sharpness < quality.BLURRED
        if not cutout.is_round:
            enough = ENOUGH_IF_INDISTINCT if blurred else ENOUGH_IF_UNLIKELY
        elif blurred and (quality.is_copper(cutout) or not self._silver(best)):
            enough = ENOUGH_IF_INDISTINCT
        else:
            enough = STRANGER_IF_SEATED if is_seated(best.pose, cutout.rim) else STRANGER
        return best if best.score > enough and matcher.detail(relief, best) > MIN_DETAIL else None

    def _full_search(self, cutout: Cutout, relief: Pixels, first: Match, sharpness: float) -> FaceReading:
        matcher, other = self._own.likelier_first(_is_soft(cutout, sharpness))
        starts = matcher.search(relief, cutout.rim)
        matches = [matcher.refine(relief, starts[0])]
        if max(first.score, matches[0].score) < PROMISING and not self._is_likely(cutout):
            return FaceReading(first)
        matches += [matcher.refine(relief, start) for start in (first, self._rival(starts[0], starts))]
        matches.sort(key=lambda match: -match.score)
        best = matches[0]
        if best.score > PROMISING:
            # A faint face can take more steps to settle.
            again = [(each.refine(relief, best, steps=MORE_STEPS), each) for each in (matcher, other)]
            best, matcher = max(again, key=lambda pair: pair[0].score)
        if best.score < ENOUGH_IF_SEATED or matcher.detail(relief, best) < MIN_DETAIL:
            return FaceReading(best)
        if not cutout.is_round and outline_of(cutout).squareness > SQUARE:
            return FaceReading(best)  # A printed marker can score 11.
        margin = best.score - self._rival(best, matches).score
        if margin > MIN_MARGIN and best.score > self._enough(cutout, best, sharpness):
            return FaceReading(best, self._face(best))
        beats_chance = sharpness > SMEARED or best.score > ENOUGH
        fits = best.score > ENOUGH or is_seated(best.pose, cutout.rim)
        return FaceReading(
            best,
            resembles=cutout.wholeness >= FAINT_RIM and beats_chance,
            nearly=fits and sharpness > quality.A_LITTLE_BLURRED and cutout.wholeness >= HOPELESS_RIM,
        )

    def _face(self, match: Match) -> Side:
        return self._sides[match.design]

    def _rival(self, match: Match, ranked: list[Match]) -> Match:
        return rival_of(match, ranked, self._sides)

    def _is_likely(self, cutout: Cutout) -> bool:
        """Round, and of the set's metal."""
        return cutout.is_round and (quality.is_copper(cutout) or glare.is_stained(cutout)) == self.copper

    def _enough(self, cutout: Cutout, match: Match, sharpness: float) -> float:
        if sharpness < SMEARED:
            return ENOUGH_IF_INDISTINCT
        if (
            self.copper
            and glare.is_stained(cutout)
            and glare.is_white_on_white(cutout)
            and not cutout.is_round
        ):
            return ENOUGH if cutout.wholeness >= FAINT_RIM else ENOUGH_IF_UNLIKELY  # Glare broke the rim.
        if cutout.wholeness < FAINT_RIM:
            return ENOUGH_IF_INDISTINCT
        if sharpness < quality.A_LITTLE_BLURRED and not cutout.is_round and not quality.is_copper(cutout):
            return ENOUGH_IF_INDISTINCT  # Two soft pips on a die can score 9.4 as Lincoln's head and chest.
        if not quality.is_metal(cutout):
            return ENOUGH_IF_GAUDY
        if not self._is_likely(cutout):
            return ENOUGH_IF_UNLIKELY
        if not is_seated(match.pose, cutout.rim):
            return ENOUGH_IF_ADRIFT
        # A silver coin has too many silver neighbours for its colour to vouch for it.
        return ENOUGH_IF_SEATED if self.copper else ENOUGH


def _coin_of(silver: Design) -> str:
    """Such as `dime`, for `dime heads`."""
    return silver.name.split()[0]


def _is_soft(cutout: Cutout, sharpness: float) -> bool:
    """Glare, like soft focus, leaves one line for a pair of edges."""
    return sharpness < SOFT or quality.is_burnt_out(cutout)


def is_seated(pose: Pixels, rim: Pixels) -> bool:
    """Whether the design lies where the rim says it should. A chance fit has mostly wandered off."""
    stretches = np.linalg.svd(np.linalg.pinv(rim[:, :2]) @ pose[:, :2], compute_uv=False)
    shift = np.abs(pose[:, 2] - rim[:, 2]).max() / RIM_PX
    return bool(shift < SEATED_SHIFT and np.abs(stretches - 1).max() < SEATED_STRETCH)
