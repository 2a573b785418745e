"""A picture's fine detail, which a change of light leaves alone."""

import cv2
import numpy as np

from threepenny_vision.pixels import Pixels
from threepenny_vision.watching.cells.grid import NEIGHBOURS, as_mask, middle, steepness
from threepenny_vision.watching.thresholds import Change, Standing

# Red, and the rest: skin or copper may be exactly as bright as the felt, but then not as red.
PLANES = np.array([[0, 0, 1], [0.4, 0.6, 0]], np.float32)
PEDESTAL_LEVELS = 24  # keeps the noise of a black tray from counting as detail
BAND_SHARE = 0.08  # the most of a lamp's band that is left in the detail


def detail_of(colour: Pixels) -> tuple[Pixels, Pixels]:
    """Each cell over the brightness around it, and that brightness."""
    planes = np.add(cv2.transform(colour, PLANES), PEDESTAL_LEVELS, dtype=np.float32)
    brightness = cv2.blur(planes, (Change.DETAIL_CELLS,) * 2)
    return cv2.GaussianBlur(planes, (3, 3), 0.55) / brightness, brightness


def without_bands(difference: Pixels) -> Pixels:
    """Takes out what whole rows or columns share, as under a flickering lamp and a rolling shutter."""
    # As complex numbers, a cell's two planes are one value, which numpy handles several times as fast.
    faint = difference.clip(-BAND_SHARE, BAND_SHARE).view(np.complex64)
    even: Pixels = difference.view(np.complex64) - faint.mean(axis=1, keepdims=True) - faint.mean(axis=0)
    return even.view(np.float32)


def faint_edges(colour: Pixels, bare: Pixels) -> Pixels:
    """Detail that the bare tray lacks: all that shows of a glove or a penny of the tray's own colour."""
    (now, brightness), (before, _) = detail_of(colour), detail_of(bare)
    change = np.abs(without_bands(now - before))
    allowed = Standing.FAINT_SHARE + Standing.FAINT_EDGE_SHARE * steepness(before)
    floor = Standing.FAINT_LEVELS + Change.NOISE_TIMES * middle(change[::5, ::5] * brightness[::5, ::5])
    new = ((change - allowed) * brightness > floor) & (np.abs(now - 1) > np.abs(before - 1))
    return cv2.morphologyEx(as_mask(new[..., 0] | new[..., 1]), cv2.MORPH_CLOSE, NEIGHBOURS)
