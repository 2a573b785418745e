"""Which cells have changed. This is all that a still tray costs."""

import math

import cv2
import numpy as np

from threepenny_vision.pixels import Pixels
from threepenny_vision.watching.cells.detail import detail_of, without_bands
from threepenny_vision.watching.cells.grid import as_mask, middle, spread, steepness
from threepenny_vision.watching.thresholds import Change

BORDER_CELLS = 2  # what a sway brings in here was never seen


class Motion:
    """Compares fine detail only, so that a change of light is no movement, and nor is a swaying camera.

    Frames are compared with the last that changed, so that a slow creep adds up.
    """

    def __init__(self, colour: Pixels) -> None:
        self.changed_at = -math.inf
        self.changed = np.zeros(colour.shape[:2], np.uint8)  # at that time
        self._swayed_at = -math.inf
        self._colour = colour  # as last compared
        self._remember(detail_of(colour)[0])

    def sways(self, at: float) -> bool:
        return at - self._swayed_at < Change.SWAY_MEMORY_S

    def see(self, colour: Pixels, at: float, hand: Pixels) -> bool:
        """Take in the next frame, and say whether anything moved. A `hand` says nothing about sway."""
        if cv2.norm(colour, self._colour, cv2.NORM_INF) <= Change.UNSEEN_LEVELS:
            return False
        self._colour, (detail, brightness) = colour, detail_of(colour)
        difference = without_bands(detail - self._before)
        changed = self._changed(difference, brightness)
        if cv2.countNonZero(changed) < Change.FEWEST_CELLS:
            return False
        beside_hand = ~spread(hand, 1 + Change.DETAIL_CELLS // 2)
        unexplained = cv2.bitwise_and(changed, beside_hand)
        if (shifted := self._shifted_to(detail, difference, unexplained)) is not None:
            left = self._changed(without_bands(detail - shifted) / Change.SWAY_SLACK_TIMES, brightness)
            if np.count_nonzero(left & beside_hand) < cv2.countNonZero(unexplained) / 3:
                changed, self._swayed_at = left, at
        if cv2.countNonZero(changed) < Change.FEWEST_CELLS:
            return False
        self.changed_at, self.changed = at, changed
        self._remember(detail)
        return True

    def _remember(self, detail: Pixels) -> None:
        self._before = detail
        slack = self._slack = Change.FLOOR_SHARE + Change.EDGE_SHARE * steepness(detail)
        slack[:BORDER_CELLS] = slack[-BORDER_CELLS:] = slack[:, :BORDER_CELLS] = slack[:, -BORDER_CELLS:] = (
            math.inf
        )

    def _changed(self, difference: Pixels, brightness: Pixels) -> Pixels:
        change = np.abs(difference)
        noise = middle(change[::5, ::5] * brightness[::5, ::5])
        excess = cv2.max(*cv2.split((change - self._slack) * brightness)[:2])
        changed = as_mask(excess > Change.FLOOR_LEVELS + Change.NOISE_TIMES * noise)
        crowded = cv2.blur(changed, (5, 5)) > 255 * (Change.FEWEST_CELLS - 0.5) / 25
        return cv2.bitwise_and(changed, as_mask(crowded))

    def _shifted_to(self, detail: Pixels, difference: Pixels, changed: Pixels) -> Pixels | None:
        """The remembered detail, moved as a whole, if that explains these cells. After Lucas and Kanade."""
        cells = np.flatnonzero(spread(changed, 1))
        if not len(cells):
            return None
        cells, width = cells[:: 1 + len(cells) // 400], detail.shape[1]
        both = self._before + detail
        slopes = np.array([(_at(both, cells + step) - _at(both, cells - step)) / 4 for step in (1, width)])
        normal, residue = slopes @ slopes.T + 1e-4 * np.eye(2), -_at(difference, cells)
        shift = np.linalg.solve(normal, slopes @ residue)
        if shift @ slopes @ residue < Change.SWAY_EXPLAINS_SHARE * (residue @ residue):
            return None
        shift += 0.7 * np.linalg.solve(normal, slopes @ _at(_moved(self._before, shift) - detail, cells))
        return _moved(self._before, shift) if np.abs(shift).max() < Change.SWAY_CELLS else None


def _at(detail: Pixels, cells: Pixels) -> Pixels:
    """Both planes' values in the cells with these flat indices."""
    return detail.reshape(-1, 2).take(cells, axis=0).ravel()


def _moved(picture: Pixels, shift: Pixels) -> Pixels:
    warp = np.array([[1, 0, shift[0]], [0, 1, shift[1]]])
    return cv2.warpAffine(picture, warp, picture.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
