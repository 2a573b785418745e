"""A coarse grid over the tray, and whether anything on it moves. This is all that a still tray costs."""

import math
from collections.abc import Iterable

import cv2
import numpy as np

from threepenny_vision.penny import Penny
from threepenny_vision.pixels import Pixels

Area = tuple[float, float, float, float]  # left, top, right, bottom, as fractions of the frame
Box = tuple[slice, slice]  # rows, columns

CELLS = 144 * 81
PENNY_CELLS = 14  # across a penny in a usual tray, until the scale is known
FEWEST_PENNY_CELLS = 8
NEIGHBOURS = np.ones((3, 3), np.uint8)


class Grid:
    """The tray's part of a frame, cut into cells. Masks on it are 255 or 0."""

    def __init__(self, shape: tuple[int, ...], area: Area | None, penny_px: float | None) -> None:
        self.frame_shape = shape
        left, top, right, bottom = area or (0, 0, 1, 1)
        self._left, self._top = int(left * shape[1]), int(top * shape[0])
        width = max(1, round(right * shape[1]) - self._left)
        height = max(1, round(bottom * shape[0]) - self._top)
        self.tray: Box = np.s_[self._top : self._top + height, self._left : self._left + width]
        step = math.sqrt(width * height / CELLS)
        if penny_px:
            step = max(step / 2, min(step, penny_px / FEWEST_PENNY_CELLS))
        self.size = max(8, round(width / step)), max(8, round(height / step))
        self._steps = width / self.size[0], height / self.size[1]
        self.penny_px = penny_px

    @property
    def penny(self) -> float:
        """A penny's diameter in cells."""
        return self.penny_px / self._steps[0] if self.penny_px else PENNY_CELLS

    @property
    def penny_area(self) -> float:
        return math.pi / 4 * self.penny**2

    def cells_across(self, penny: Penny) -> float:
        return 2 * penny.r / self._steps[0]

    def shrink(self, picture: Pixels) -> Pixels:
        """Average sixteen pixels of each cell, so that the cost does not grow with the frame."""
        width, height = self.size
        sampled = cv2.resize(picture[self.tray], (2 * width, 2 * height), interpolation=cv2.INTER_LINEAR)
        return cv2.resize(sampled, self.size, interpolation=cv2.INTER_AREA)

    def blank(self) -> Pixels:
        return np.zeros(self.size[::-1], np.uint8)

    def discs(self, pennies: Iterable[Penny], radii: float = 1.0) -> Pixels:
        mask = self.blank()
        for penny in pennies:
            x, y, r = self._in_cells(penny)
            cv2.circle(mask, (int(x), int(y)), round(r * radii), (255,), -1)
        return mask

    def share(self, mask: Pixels, penny: Penny) -> float:
        """How much of a penny's place a mask covers."""
        return float(cv2.mean(mask, self.discs([penny], 0.85))[0] / 255)

    def around(self, penny: Penny) -> Box:
        """The cells of a penny and its rim."""
        x, y, r = self._in_cells(penny)
        r += 0.5
        return np.s_[max(0, int(y - r)) : int(y + r) + 1, max(0, int(x - r)) : int(x + r) + 1]

    def in_pixels(self, left: int, top: int, width: int, height: int) -> Box:
        """A box of cells in the whole frame's pixels."""
        across, down = self._steps
        return np.s_[
            self._top + round(top * down) : self._top + round((top + height) * down),
            self._left + round(left * across) : self._left + round((left + width) * across),
        ]

    def _in_cells(self, penny: Penny) -> tuple[float, float, float]:
        across, down = self._steps
        return (penny.x - self._left) / across, (penny.y - self._top) / down, penny.r / across


def steepness(picture: Pixels) -> Pixels:
    """The range of values around each cell."""
    return cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, NEIGHBOURS)


def middle(values: Pixels) -> float:
    """The median, at a fraction of `np.median`'s cost on small arrays."""
    flat = values.ravel()
    return float(np.partition(flat, flat.size // 2)[flat.size // 2])


def noise_in(change: Pixels) -> float:
    """The usual step between neighbouring cells of a difference, to which a hand or a lamp adds little."""
    return middle(cv2.absdiff(change[::4, :-1:4], change[::4, 1::4]))


def spread(mask: Pixels, cells: int = 1) -> Pixels:
    return cv2.dilate(mask, NEIGHBOURS, iterations=cells)


class Stillness:
    """Since when the picture has stayed the same, exposure and noise aside.

    Frames are compared with the first of the still run, so that a slow creep adds up.
    """

    def __init__(self, grey: Pixels, at: float) -> None:
        self.restart(grey, at)

    def restart(self, grey: Pixels, at: float) -> None:
        self.since = at
        self._first = grey
        self._sample = grey[::4, ::4].astype(np.float32) + 0.5
        # The slack at edges lets the stand shake by a pixel or so.
        self._slack = cv2.addWeighted(grey, 0.03, steepness(grey), 0.3, 3)

    def moved(self, grey: Pixels, at: float, within: Pixels | None = None) -> bool:
        """Compare the next frame; a change, `within` a mask if given, starts a new run."""
        gain = middle((grey[::4, ::4] + np.float32(0.5)) / self._sample)
        change = cv2.absdiff(grey, cv2.convertScaleAbs(self._first, alpha=gain))
        changed = cv2.subtract(change, self._slack) > 6 * noise_in(change)
        if within is not None:
            changed &= within > 0
        if np.count_nonzero(changed) < 3 and 0.8 < gain < 1.25:
            return False
        self.restart(grey, at)
        return True
