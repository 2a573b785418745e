"""The bare tray as last seen, and what stands out from it. No colour of tray or hand is assumed."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from threepenny_vision.penny import Penny
from threepenny_vision.pixels import Pixels
from threepenny_vision.watching.motion import NEIGHBOURS, Grid, middle, noise_in, steepness

SPECK = 0.08  # of a penny's area; anything smaller is noise
HAND = 6.5  # pennies' areas: more than four pennies and their shadows
CAST = 0.16  # a change in one colour's share of the light, beyond which it is no lamp that changed
FEATURELESS = 24  # levels between neighbouring cells


@dataclass(frozen=True)
class View:
    """One frame against the backdrop, cell by cell."""

    colour: Pixels
    bare: Pixels  # the backdrop in this frame's light
    things: Pixels  # all that stands out
    reaching: Pixels  # the things that may be a hand, or a finger: large, or at the tray's edge
    hand: Pixels  # the things too large to be pennies
    gain: Pixels  # of blue, green and red since the backdrop was learnt
    cast: bool  # the hue has changed beyond all lamps

    @property
    def lens_covered(self) -> bool:
        """A blur that is not the tray fills the frame, as when light comes through a finger on the lens."""
        not_tray = self.cast or np.count_nonzero(self.hand) > 0.85 * self.hand.size
        return bool(not_tray and steepness(self.colour).max() < FEATURELESS)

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


def _shaded(bare: Pixels, colour: Pixels, marked: Pixels, least: float) -> Pixels:
    """The backdrop under uneven light, such as a player's shadow or a lamp at one side.

    Shade keeps the tray's hue, and fades into the rest of the tray with no sharp edge. A hand does not.
    """
    now: Pixels = cv2.cvtColor(colour, cv2.COLOR_BGR2GRAY).astype(np.float32) + 2
    before: Pixels = cv2.cvtColor(bare, cv2.COLOR_BGR2GRAY).astype(np.float32) + 2
    ratio = now / before

    def lit(by: Pixels) -> Pixels:
        return cv2.multiply(bare, cv2.merge([by] * 3), dtype=cv2.CV_8U)

    same_hue = _strongest(cv2.absdiff(colour, lit(ratio))) < 4 + 0.07 * now
    soft = same_hue & (steepness(ratio) * before < 3 + 0.08 * now)
    count, labels = cv2.connectedComponents(soft.view(np.uint8), connectivity=4)
    joins_bare_tray = np.bincount(labels[soft & (marked == 0)], minlength=count) > least
    weight: Pixels = joins_bare_tray.astype(np.float32).take(np.asarray(labels, np.int32))

    def nearby(values: Pixels) -> Pixels:
        """Mostly the next cells; under a penny the wider neighbourhood, and under a hand no change."""
        mean: Pixels = cv2.blur(values, (5, 5)) + 0.02 * cv2.blur(values, (25, 25)) + 1e-4
        return mean

    return lit(nearby(ratio * weight) / nearby(weight))


class Backdrop:
    """Dice and other things that stay become part of it. Pennies never do."""

    def __init__(self, grid: Grid, colour: Pixels) -> None:
        self._grid = grid
        self._set(colour)

    def view(self, colour: Pixels) -> View:
        gain = self._light_in(colour)
        before = self._sample.mean(axis=1)
        cast = bool(np.abs(before * gain / (before @ gain) - before / before.sum()).max() > CAST)
        if not cast:
            self._gain = gain
        bare = cv2.transform(self._bare, np.diag(gain))
        grid, marked = self._grid, self._standing_out(colour, bare)
        if cv2.countNonZero(marked) > HAND * grid.penny_area:
            bare = _shaded(bare, colour, marked, grid.penny_area)
            marked = self._standing_out(colour, bare)

        things, reaching, hand = grid.blank(), grid.blank(), grid.blank()
        for blob, (*_, area) in blobs(marked, SPECK * grid.penny_area):
            pennies, contact = area / grid.penny_area, edge_contact(blob) / grid.penny
            things |= blob
            if pennies > HAND or contact:
                reaching |= blob
            if pennies > HAND or (pennies > 1.5 and contact > 1.5):
                hand |= blob
        return View(colour, bare, things, reaching, hand, gain, cast)

    def learn(self, view: View, hidden: Pixels, unknown: Pixels) -> None:
        """Take this frame as the bare tray, but keep what is `hidden` and paint over what is `unknown`."""
        bare = view.colour.copy()
        cv2.copyTo(view.bare, hidden, bare)
        self._set(cv2.inpaint(bare, unknown, 2, cv2.INPAINT_TELEA) if unknown.any() else bare)

    def _standing_out(self, colour: Pixels, bare: Pixels) -> Pixels:
        change = cv2.absdiff(colour, bare)
        excess = _strongest(cv2.subtract(change, cv2.addWeighted(bare, 0.07, self._edges, 0.3, 4)))
        _, marked = cv2.threshold(excess, 4 * noise_in(change), 255, cv2.THRESH_BINARY)
        return cv2.morphologyEx(marked, cv2.MORPH_CLOSE, NEIGHBOURS)

    def _set(self, bare: Pixels) -> None:
        self._bare = bare
        self._edges = steepness(bare)
        self._sample = self._sampled(bare)
        self._gain = np.ones(3, np.float32)

    @staticmethod
    def _sampled(colour: Pixels) -> Pixels:
        sample: Pixels = colour[2::5, 2::5].reshape(-1, 3).T.astype(np.float32, order="C") + 0.5
        return sample

    def _light_in(self, colour: Pixels) -> Pixels:
        """Keep to the last gain while some of the tray agrees with it: an arm may fill most of the frame."""
        sample = self._sampled(colour)
        for gain in self._gains_to_try(sample):
            expected = self._sample * gain[:, None]
            agree = (np.abs(sample - expected) < 3 + 0.07 * expected).all(axis=0).astype(np.float32)
            if agree.mean() > 0.12:
                gain = (sample @ agree) / (self._sample @ agree)
                break
        return gain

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
