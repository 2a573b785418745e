"""A second look at an unread coin: a third larger, so that its lettering counts, and with its busyness."""

from collections.abc import Sequence
from functools import cached_property

import cv2
import numpy as np

from threepenny_vision.pixels import Pixels
from threepenny_vision.reading.faces.busyness import BusyPolar, with_busyness
from threepenny_vision.reading.faces.matching import Match, Matcher, Scale, rival_of
from threepenny_vision.reading.faces.relief import moved, relief_of
from threepenny_vision.reading.finding.crops import CROP_PX, CROP_RIM_PX, crop_of
from threepenny_vision.reading.finding.rims import Cutout

CLOSE_RIM_PX = 64
CLOSE_PX = CROP_PX * CLOSE_RIM_PX // CROP_RIM_PX  # the side of a relief, a coin's or a design's
MIDDLE = (CLOSE_PX - 1) / 2
CENTRED = np.array([[CLOSE_RIM_PX, 0, MIDDLE], [0, CLOSE_RIM_PX, MIDDLE]])
REACH = 0.87  # in radii; the grids keep off the rim, which a shadow may have moved
BROAD_WAVES = 6
RING_WAVES = 2  # The seam of a two-metal coin is on both of its faces.
CLOSE = Scale(
    CENTRED,
    BusyPolar(40, 192, REACH, BROAD_WAVES, RING_WAVES),
    BusyPolar(24, 108, REACH, BROAD_WAVES, RING_WAVES),
)

PROMISING = 5.0  # a score in the first, rough search; half of all strangers stay below it
STEPS = 8  # of refinement
MOST_FOLLOWED = 3  # designs, from each start
MIN_MARGIN = 2.5  # over the best design of another kind
MIN_DETAIL = 5.5  # without the design's straight lines


def at_close_size(crop: Pixels) -> Pixels:
    return cv2.resize(crop, (CLOSE_PX, CLOSE_PX), interpolation=cv2.INTER_AREA)


def close_view_of(grey: Pixels) -> Pixels:
    """What is compared with the designs, for a crop at the close size."""
    return with_busyness(relief_of(grey), grey)


class CloseLook:
    """Compares a coin with close reliefs. Those of one kind, such as `tails`, are not each other's rivals."""

    def __init__(self, reliefs: Sequence[Pixels], kinds: Sequence[str]) -> None:
        self._reliefs, self._kinds = reliefs, kinds

    @cached_property
    def _matcher(self) -> Matcher:
        return Matcher(self._reliefs, CLOSE)

    def match(self, bgr: Pixels, cutout: Cutout, enough: float) -> Match | None:
        """The design that clearly fits best, if it scores enough, with its pose on the cut-out."""
        relief = close_view_of(at_close_size(crop_of(bgr, cutout)))
        rough = self._matcher.search(relief, CENTRED)
        if rough[0].score < PROMISING:
            return None
        best, rival = self._best_and_rival(relief, rough)
        if best.score < max(enough, rival.score + MIN_MARGIN):
            return None
        if self._matcher.detail(relief, best) < MIN_DETAIL:
            return None
        on_the_rim = moved(cv2.invertAffineTransform(CENTRED), best.pose)
        return Match(best.design, best.score, moved(cutout.rim, on_the_rim))

    def _best_and_rival(self, relief: Pixels, rough: list[Match]) -> tuple[Match, Match]:
        """Rough designs cannot be ranked until they are refined from two starts."""
        matcher = self._matcher
        starts = [*self._followed(rough), *self._followed(matcher.near_pose(relief, CENTRED))]
        matches = sorted((matcher.refine(relief, start, STEPS) for start in starts), key=lambda m: -m.score)
        return matches[0], rival_of(matches[0], matches, self._kinds)

    def _followed(self, ranked: list[Match]) -> list[Match]:
        """The first few, and the best of another kind if it is not among them."""
        rival = rival_of(ranked[0], ranked, self._kinds)
        return [match for place, match in enumerate(ranked) if place < MOST_FOLLOWED or match is rival]
