"""The bare tray as last seen, and what stands out from it. No colour of tray or hand is assumed."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from threepenny_vision.motion import NEIGHBOURS, Grid, middle, steepness
from threepenny_vision.penny import Penny
from threepenny_vision.pixels import Pixels

SPECK = 0.08  # of a penny's area; anything smaller is noise
HAND = 6.5  # pennies' areas: more than four pennies and their shadows


@dataclass(frozen=True)
class View:
    """One frame against the backdrop, cell by cell."""

    colour: Pixels
    bare: Pixels  # the backdrop in this frame's light
    things: Pixels  # all that stands out
    reaching: Pixels  # the things that may be a hand, or a finger: large, or at the tray's edge
    hand: Pixels  # the things too large to be pennies

    @property
    def light(self) -> Pixels:
        """The bare tray's mean colour, in logarithms."""
        light: Pixels = np.log(np.add(cv2.mean(self.bare)[:3], 4))
        return light


def blobs(mask: Pixels, least: float) -> Iterator[tuple[Pixels, Pixels]]:
    """Each connected part of at least `least` cells: its mask, and its left, top, width, height and area."""
    if cv2.countNonZero(mask) < least:
        return
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask)
    for label in np.flatnonzero(stats[1:, cv2.CC_STAT_AREA] >= least) + 1:
        yield (labels == label).view(np.uint8) * np.uint8(255), stats[label]


def edge_contact(mask: Pixels) -> int:
    """How many of a mask's cells lie on the tray's edge."""
    return sum(int(np.count_nonzero(side)) for side in (mask[0], mask[-1], mask[:, 0], mask[:, -1]))


def likeness(one: Pixels, other: Pixels) -> float:
    """The correlation of two patches, which a change of light leaves alone. A flat patch is like nothing."""
    if not one.size:
        return 0.0
    first, second = ((patch - patch.mean(axis=(0, 1))).ravel() for patch in (one, other))
    floor = one.size  # a spread of one grey level
    return float(first @ second / np.sqrt((first @ first + floor) * (second @ second + floor)))


def _strongest(colour: Pixels) -> Pixels:
    blue, green, red = cv2.split(colour)
    return cv2.max(cv2.max(blue, green), red)


class Backdrop:
    """Dice and other things that stay become part of it. Pennies never do."""

    def __init__(self, grid: Grid, colour: Pixels) -> None:
        self._grid = grid
        self._set(colour)

    def view(self, colour: Pixels) -> View:
        self._follow_light(colour)
        bare = cv2.transform(self._bare, np.diag(self._gain))
        change = cv2.absdiff(colour, bare)
        excess = _strongest(cv2.subtract(change, cv2.addWeighted(bare, 0.07, self._edges, 0.3, 4)))
        noise = min(middle(change[::4, ::4]), 3)
        _, marked = cv2.threshold(excess, 3 * noise, 255, cv2.THRESH_BINARY)
        marked = cv2.morphologyEx(marked, cv2.MORPH_CLOSE, NEIGHBOURS)

        grid = self._grid
        things, reaching, hand = grid.blank(), grid.blank(), grid.blank()
        for blob, (*_, area) in blobs(marked, SPECK * grid.penny_area):
            pennies, contact = area / grid.penny_area, edge_contact(blob) / grid.penny
            things |= blob
            if pennies > HAND or contact:
                reaching |= blob
            if pennies > HAND or (pennies > 1.5 and contact > 1.5):
                hand |= blob
        return View(colour, bare, things, reaching, hand)

    def learn(self, view: View, hidden: Pixels, unknown: Pixels) -> None:
        """Take this frame as the bare tray, but keep what is `hidden` and paint over what is `unknown`."""
        bare = view.colour.copy()
        cv2.copyTo(view.bare, hidden, bare)
        self._set(cv2.inpaint(bare, unknown, 2, cv2.INPAINT_TELEA) if unknown.any() else bare)

    def _set(self, bare: Pixels) -> None:
        self._bare = bare
        self._edges = steepness(bare)
        self._sample = self._sampled(bare)
        self._gain = np.ones(3, np.float32)

    @staticmethod
    def _sampled(colour: Pixels) -> Pixels:
        sample: Pixels = colour[2::5, 2::5].reshape(-1, 3).T.astype(np.float32, order="C") + 0.5
        return sample

    def _follow_light(self, colour: Pixels) -> None:
        """Keep to the last gain while some of the tray agrees with it: an arm may fill most of the frame."""
        sample = self._sampled(colour)
        for gain in self._gains_to_try(sample):
            expected = self._sample * gain[:, None]
            agree = (np.abs(sample - expected) < 3 + 0.07 * expected).all(axis=0).astype(np.float32)
            if agree.mean() > 0.12:
                gain = (sample @ agree) / (self._sample @ agree)
                break
        self._gain = gain

    def _gains_to_try(self, sample: Pixels) -> Iterator[Pixels]:
        yield self._gain
        yield np.array([middle(channel) for channel in sample / self._sample], np.float32)


def outline(picture: Pixels, without: Pixels, within: Pixels) -> int:
    """The span in cells of the longest sharp edge that one picture has and another lacks.

    A hand has an outline. A shadow or a lamp's pool has none, nor has the place where a thing used to be.
    """
    allowed = cv2.addWeighted(steepness(without), 1.5, picture, 0.1, 5)
    sharp = (_strongest(cv2.subtract(steepness(picture), allowed)) > 0).view(np.uint8) & within
    return max((int(max(width, height)) for _, (_, _, width, height, _) in blobs(sharp, 4)), default=0)


def was_there(grid: Grid, view: View, penny: Penny) -> bool:
    """Whether the backdrop holds this penny already, because it could not be read then."""
    box = grid.around(penny)
    return likeness(view.colour[box], view.bare[box]) > 0.85 and grid.share(view.things, penny) < 0.6
