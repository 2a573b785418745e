"""One look at a settled tray: which pennies lie there, reading only the parts that have changed."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Protocol

import cv2
import numpy as np

from threepenny_vision.penny import Penny
from threepenny_vision.pixels import Pixels
from threepenny_vision.watching.backdrop import (
    SPECK,
    Backdrop,
    View,
    blobs,
    edge_contact,
    likeness,
    outline,
    was_there,
)
from threepenny_vision.watching.motion import Box, Grid, spread
from threepenny_vision.watching.throws import apart

WITH_SHADOW = 1.35  # radii
SAME_PLACE = 0.15  # diameters
PIP = 5  # cells; with no scale yet, something round and smaller than this is a spot on a die
SIZES_TO_LEARN = 9  # the first penny gives a scale, and the median of this many settles it


class PennyReader(Protocol):
    def read(self, bgr: Pixels, penny_px: float | None = None, /) -> list[Penny]: ...


@dataclass(frozen=True)
class Survey:
    pennies: tuple[Penny, ...]
    fresh: tuple[Penny, ...]  # those that this look read
    hand: bool  # something reaches in, and may hide more
    uncovered: bool  # a fresh penny did not land: it lay unseen under something


def read_box(reader: PennyReader, crop: Pixels, box: Box, penny_px: float | None) -> list[Penny]:
    """Read a crop, and give the pennies in the whole frame's pixels."""
    found = reader.read(np.ascontiguousarray(crop), penny_px)
    return [replace(penny, x=penny.x + box[1].start, y=penny.y + box[0].start) for penny in found]


def read_photo(reader: PennyReader, bgr: Pixels, penny_px: float | None) -> list[Penny]:
    """A photo may be at the tray's scale or at any other: take the reading that makes out more faces."""
    readings = [reader.read(bgr, scale) for scale in dict.fromkeys((penny_px, None))]
    return max(readings, key=lambda pennies: sum(penny.face != "unsure" for penny in pennies))


class Surveyor:
    """Keeps the backdrop, and how each penny looked when it was last surveyed."""

    def __init__(self, reader: PennyReader, grid: Grid, colour: Pixels) -> None:
        self.backdrop = Backdrop(grid, colour)
        self._reader = reader
        self._grid = grid
        self._sizes: list[float] | None = None if grid.penny_px else []
        self._portraits: dict[tuple[float, float], tuple[Box, Pixels]] = {}

    def remember(self, view: View, pennies: Sequence[Penny]) -> None:
        """Note how these look, so that they need not be read again."""
        boxes = {(penny.x, penny.y): self._grid.around(penny) for penny in pennies}
        self._portraits = {place: (box, view.colour[box]) for place, box in boxes.items()}

    def unmoved(self, view: View, pennies: Sequence[Penny]) -> list[Penny]:
        """Those that still look as they were remembered."""
        portraits = [
            (penny, *self._portraits[penny.x, penny.y])
            for penny in pennies
            if (penny.x, penny.y) in self._portraits
        ]
        return [penny for penny, box, portrait in portraits if likeness(view.colour[box], portrait) > 0.9]

    def hands(self, view: View) -> Pixels:
        """The large things that have an outline; the others are light and shade."""
        hands = self._grid.blank()
        for blob, (*_, area) in blobs(view.hand, 1):
            span = min(2.5 * self._grid.penny, np.sqrt(area))
            if outline(view.colour, view.bare, spread(blob)) > span:
                hands |= blob
        return hands

    def first(self, bgr: Pixels, view: View) -> list[Penny]:
        """Read the whole tray, with no trust in the backdrop, and learn it afresh."""
        grid = self._grid
        pennies = self._read(bgr, grid.tray)
        self.backdrop.learn(view, hidden=grid.blank(), unknown=grid.discs(pennies, WITH_SHADOW))
        return pennies

    def survey(self, bgr: Pixels, view: View, kept: Sequence[Penny], skip: Pixels, scenery: float) -> Survey:
        """Read what stands out, apart from the `kept` pennies and the cells to `skip`.

        What reaches in is taken for part of the tray if it is smaller than `scenery` pennies.
        """
        grid = self._grid
        unread = view.things & ~skip & ~grid.discs(kept, WITH_SHADOW)
        fresh: list[Penny] = []
        for penny in (penny for box in self._boxes(unread) for penny in self._read_around(bgr, box)):
            known = any(apart(penny, other) < SAME_PLACE for other in (*kept, *fresh))
            stands_out = penny.face != "unsure" or grid.share(unread, penny) > 0.1
            if stands_out and not known and grid.share(skip, penny) < 0.5:
                fresh.append(penny)

        hand, gone, shade = self._sort_out(view, grid.discs((*kept, *fresh), WITH_SHADOW))
        # A fingertip is round, and can be the size and colour of a penny.
        fresh = [penny for penny in fresh if penny.face != "unsure" or self._ringing(hand, penny) < 0.1]
        pennies = (*kept, *fresh)
        if np.count_nonzero(hand) < scenery * grid.penny_area:
            hand = grid.blank()

        lain = [penny for penny in fresh if was_there(grid, view, penny)]
        uncovered = bool(lain) or any(self._ringing(gone, penny) > 0.5 for penny in fresh)
        relit = [penny for penny in pennies if self._ringing(gone | shade, penny) > 0.3]
        hidden = grid.discs(pennies, WITH_SHADOW) | spread(hand | skip, 2)
        self.backdrop.learn(view, hidden, unknown=grid.discs([*lain, *relit], WITH_SHADOW))
        return Survey(pennies, tuple(fresh), bool(hand.any() or skip.any()), uncovered)

    def _ringing(self, mask: Pixels, penny: Penny) -> float:
        """How much of the ground just around a penny a mask covers."""
        ring: Pixels = self._grid.discs([penny], WITH_SHADOW + 0.4) & ~self._grid.discs([penny], WITH_SHADOW)
        return float(cv2.mean(mask, ring)[0] / 255)

    def _sort_out(self, view: View, discs: Pixels) -> tuple[Pixels, Pixels, Pixels]:
        """What reaches in besides pennies: a hand, the place where one was, or a change of light."""
        grid = self._grid
        hand, gone, shade = grid.blank(), grid.blank(), grid.blank()
        for blob, (*_, area) in blobs(view.reaching & ~discs, 0.4 * grid.penny_area):
            within = spread(blob) & ~discs
            now, before = outline(view.colour, view.bare, within), outline(view.bare, view.colour, within)
            span = min(2 * grid.penny, 0.7 * np.sqrt(area))
            if now > max(span, before / 2) and (edge_contact(blob) or area > 3 * grid.penny_area):
                hand |= blob
            elif before > span:
                gone |= blob
            else:
                shade |= blob
        return hand, gone, shade

    def _boxes(self, unread: Pixels) -> list[Box]:
        """Room for a whole penny around each thing, since only part of a dull one may stand out."""
        grid = self._grid
        boxes = grid.blank()
        for _, (left, top, width, height, _) in blobs(unread, SPECK * grid.penny_area):
            margin = round(0.3 * grid.penny + max(0, grid.penny - min(width, height)))
            rows = slice(max(0, top - margin), top + height + margin)
            boxes[rows, max(0, left - margin) : left + width + margin] = 255
        if not grid.penny_px and boxes.any():
            boxes = spread(boxes, round(grid.penny / 2))
        return [grid.in_pixels(*stats[:4]) for _, stats in blobs(boxes, 1)]

    def _read_around(self, bgr: Pixels, box: Box) -> list[Penny]:
        """On a tray of its own colour, a penny can be lost in a tight crop and found in a wider one."""
        if (pennies := self._read(bgr, box)) or not self._grid.penny_px:
            return pennies
        more = round(self._grid.penny_px / 2)
        rows, columns = (
            slice(max(tray.start, side.start - more), min(tray.stop, side.stop + more))
            for side, tray in zip(box, self._grid.tray, strict=True)
        )
        return self._read(bgr, (rows, columns))

    def _read(self, bgr: Pixels, box: Box) -> list[Penny]:
        pennies = read_box(self._reader, bgr[box], box, self._grid.penny_px)
        if self._sizes is not None and len(self._sizes) < SIZES_TO_LEARN:
            self._sizes += [2 * penny.r for penny in pennies if penny.face != "unsure"]
            self._grid.penny_px = statistics.median(self._sizes) if self._sizes else None
        if not self._grid.penny_px:
            return [penny for penny in pennies if self._grid.cells_across(penny) > PIP]
        return pennies


class SecondLook:
    """Further looks at an unsure penny, each at the mean of its frames so far, which has less noise."""

    def __init__(self, reader: PennyReader, penny: Penny, bgr: Pixels) -> None:
        self.penny = penny
        self._reader = reader
        x, y, reach = round(penny.x), round(penny.y), round(1.7 * penny.r)
        self._box: Box = np.s_[max(0, y - reach) : y + reach, max(0, x - reach) : x + reach]
        self._crops = [bgr[self._box].copy()]

    def look(self, bgr: Pixels, penny_px: float | None) -> Penny | None:
        """The penny, once its face is made out."""
        self._crops.append(bgr[self._box].copy())
        mean = cv2.convertScaleAbs(np.mean(self._crops, axis=0, dtype=np.float32))
        for penny in read_box(self._reader, mean, self._box, penny_px or 2 * self.penny.r):
            if penny.face != "unsure" and apart(penny, self.penny) < SAME_PLACE:
                return penny
        return None
