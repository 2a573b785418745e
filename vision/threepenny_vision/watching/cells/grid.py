"""A coarse grid over the tray, and masks on it."""

import math
from collections.abc import Iterable, Iterator

import cv2
import numpy as np

from threepenny_vision.pixels import Pixels
from threepenny_vision.watching.landed.pieces import Piece, with_shadow
from threepenny_vision.watching.landed.view import View
from threepenny_vision.watching.thresholds import Standing

Area = tuple[float, float, float, float]  # left, top, right, bottom, as fractions of the frame
Box = tuple[slice, slice]  # rows, columns

CELLS = 144 * 81
PENNY_CELLS = 14  # across a penny in a usual tray, until the scale is known
FEWEST_PENNY_CELLS = 8
NEIGHBOURS = np.ones((3, 3), np.uint8)


class Grid:
    """The tray's part of a frame, cut into cells. Masks on it are 255 or 0."""

    def __init__(self, shape: tuple[int, ...], area: Area | None, view: View) -> None:
        self.frame_shape, self.view = shape, view
        left, top, right, bottom = area or (0, 0, 1, 1)
        self._left, self._top = int(left * shape[1]), int(top * shape[0])
        width = max(1, round(right * shape[1]) - self._left)
        height = max(1, round(bottom * shape[0]) - self._top)
        self.tray: Box = np.s_[self._top : self._top + height, self._left : self._left + width]
        step = math.sqrt(width * height / CELLS)
        if view.penny_px:
            step = max(step / 2, min(step, view.penny_px / FEWEST_PENNY_CELLS))
        self.size = max(8, round(width / step)), max(8, round(height / step))
        self._steps = width / self.size[0], height / self.size[1]

    @property
    def penny_px(self) -> float | None:
        return self.view.penny_px

    @property
    def cell_px(self) -> float:
        return self._steps[0]

    @property
    def penny(self) -> float:
        """A penny's diameter in cells."""
        return self.penny_px / self.cell_px if self.penny_px else PENNY_CELLS

    @property
    def penny_area(self) -> float:
        return math.pi / 4 * self.penny**2

    @property
    def speck(self) -> float:
        """The area in cells below which a thing is noise."""
        return Standing.SPECK_PENNIES * self.penny_area if self.penny_px else Standing.SPECK_CELLS

    def pennies_in(self, mask: Pixels) -> float:
        """A mask's area, in pennies."""
        return cv2.countNonZero(mask) / self.penny_area

    def shrink(self, picture: Pixels) -> Pixels:
        """Average sixteen pixels of each cell, so that the cost does not grow with the frame."""
        width, height = self.size
        scale = len(picture) / self.frame_shape[0]
        rows, columns = (slice(int(side.start * scale), math.ceil(side.stop * scale)) for side in self.tray)
        sampled = cv2.resize(picture[rows, columns], (2 * width, 2 * height), interpolation=cv2.INTER_LINEAR)
        return cv2.resize(sampled, self.size, interpolation=cv2.INTER_AREA)

    def blank(self) -> Pixels:
        return np.zeros(self.size[::-1], np.uint8)

    def discs(self, pieces: Iterable[Piece], radii: float | None = None, more: float = 0.0) -> Pixels:
        """Where these lie: with their shadows, unless `radii` says how far, and `more` radii beyond."""
        mask = self.blank()
        for piece in pieces:
            x, y, r = self.in_cells(piece)
            cv2.circle(mask, (int(x), int(y)), round(r * ((radii or with_shadow(piece)) + more)), (255,), -1)
        return mask

    def share(self, mask: Pixels, piece: Piece) -> float:
        """How much of a piece's place a mask covers."""
        return float(cv2.mean(mask, self.discs([piece], 0.85))[0] / 255)

    def share_around(self, mask: Pixels, piece: Piece) -> float:
        """How much of the ground just around a piece a mask covers."""
        return float(
            cv2.mean(mask, cv2.subtract(self.discs([piece], more=0.4), self.discs([piece])))[0] / 255
        )

    def around(self, piece: Piece, margin: float = 0.0) -> Box:
        """The cells of a piece and its rim, and `margin` more."""
        x, y, r = self.in_cells(piece)
        r = r * with_shadow(piece) / 1.35 + 0.5 + margin
        return np.s_[max(0, int(y - r)) : int(y + r) + 1, max(0, int(x - r)) : int(x + r) + 1]

    def in_pixels(self, left: int, top: int, width: int, height: int) -> Box:
        """A box of cells in the whole frame's pixels."""
        across, down = self._steps
        return np.s_[
            self._top + round(top * down) : self._top + round((top + height) * down),
            self._left + round(left * across) : self._left + round((left + width) * across),
        ]

    def in_cells(self, piece: Piece) -> tuple[float, float, float]:
        across, down = self._steps
        return (piece.x - self._left) / across, (piece.y - self._top) / down, piece.r / across


def blobs(mask: Pixels, least: float) -> Iterator[tuple[Pixels, Pixels]]:
    """Each connected part of at least `least` cells: its mask, and its left, top, width, height and area."""
    if cv2.countNonZero(mask) < max(least, 1):
        return
    # OpenCV's own statistics take ten times as long as its labels.
    labels = np.asarray(cv2.connectedComponents(mask)[1], np.int32)
    areas = np.bincount(labels[mask > 0])
    for label in np.flatnonzero(areas >= max(least, 1)).tolist():
        blob = as_mask(labels == label)
        yield blob, np.array([*cv2.boundingRect(blob), areas[label]])


def as_mask(true: Pixels) -> Pixels:
    mask: Pixels = true.view(np.uint8) * np.uint8(255)
    return mask


def edge_contacts(mask: Pixels) -> list[int]:
    """How many of a mask's cells lie on each of the tray's four edges."""
    return [int(np.count_nonzero(side)) for side in (mask[0], mask[-1], mask[:, 0], mask[:, -1])]


def spread(mask: Pixels, cells: int = 1) -> Pixels:
    return cv2.dilate(mask, NEIGHBOURS, iterations=cells)


def shrunk(mask: Pixels, cells: int = 1) -> Pixels:
    return cv2.erode(mask, NEIGHBOURS, iterations=cells, borderValue=(0,))


def steepness(picture: Pixels) -> Pixels:
    """The range of values around each cell."""
    return cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, NEIGHBOURS)


def strongest(colour: Pixels) -> Pixels:
    """Each cell's largest channel."""
    blue, green, red = cv2.split(colour)
    return cv2.max(cv2.max(blue, green), red)


def middle(values: Pixels) -> float:
    """The median, at a fraction of `np.median`'s cost on small arrays."""
    flat = values.ravel()
    return float(np.partition(flat, flat.size // 2)[flat.size // 2])
