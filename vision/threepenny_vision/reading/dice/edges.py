"""A face's outline, which tells a die from a washer, and from spots in a mottled ground."""

from dataclasses import dataclass

import cv2
import numpy as np

from threepenny_vision.pixels import Pixels
from threepenny_vision.reading.dice.network import INPUT_PX, SIDES_ACROSS, Window, cut_out
from threepenny_vision.reading.dice.pips import Pyramid

SIDE_PX = INPUT_PX / SIDES_ACROSS
HALF_SIDES = np.linspace(0.44, 0.66, 8)  # The outlines tried, in sides from the middle.
NORMALS = np.exp(2j * np.pi * np.arange(48) / 48)  # Four of these, a quarter turn apart, make one outline.
ALONG = np.linspace(-0.65, 0.65, 9)  # In half sides. Corners may be rounded.
STRAIGHTER = 1.05  # The square's edges over the best circle's.
LEAST_ALIGNED = 0.88  # The share of the slope along an edge that is straight across it.


@dataclass(frozen=True)
class Edges:
    closed: bool  # three sides or more show
    square: bool  # and they are straight


def edges_of(pyramid: Pyramid, face: Window) -> Edges:
    patch = cut_out(pyramid, face)
    dx, dy = (cv2.Sobel(patch, cv2.CV_32F, *order) for order in ((1, 0), (0, 1)))
    # Pips would outweigh the faint outline of a die that has the tray's colour.
    steepness = np.sqrt((dx * dx + dy * dy).sum(axis=2, keepdims=True))
    slopes = [slope / (steepness + np.median(steepness) + 1e-3) for slope in (dx, dy)]
    straight, aligned = _best_outline(slopes, 1 + 1j * ALONG, np.ones(len(ALONG)))
    arc = np.exp(1j * ALONG)
    closed = aligned > LEAST_ALIGNED
    return Edges(closed, closed and straight > STRAIGHTER * _best_outline(slopes, arc, arc)[0])


def _best_outline(slopes: list[Pixels], edge: Pixels, outwards: Pixels) -> tuple[float, float]:
    """The strength of the best four edges of this shape, and how well the second worst is aligned."""
    places = (INPUT_PX - 1) / 2 * (1 + 1j) + SIDE_PX * HALF_SIDES[:, None, None] * NORMALS[:, None] * edge
    x, y = (part.reshape(-1, len(edge)).astype(np.float32) for part in (places.real, places.imag))
    dx, dy = (cv2.remap(slope, x, y, cv2.INTER_LINEAR).reshape(*places.shape, 3) for slope in slopes)
    normals = (NORMALS[:, None] * outwards)[..., None]
    across = np.linalg.norm((dx * normals.real + dy * normals.imag).mean(axis=2), axis=2)
    share = across / (np.sqrt((dx * dx + dy * dy).sum(axis=3)).mean(axis=2) + 1e-3)
    # Each edge takes its own distance, since a face seen at a slant is no true square.
    best = across.argmax(axis=0), np.arange(len(NORMALS))
    strengths = np.sqrt(across[best]).reshape(4, -1).mean(axis=0) ** 2
    turn = strengths.argmax()
    return float(strengths[turn]), float(np.sort(share[best].reshape(4, -1)[:, turn])[1])
