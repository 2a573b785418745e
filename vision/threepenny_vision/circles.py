"""Where a coin might lie: rings of edges in a much smaller copy of the picture."""

import math
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from threepenny_vision.pixels import Pixels

RING_PX = 10.0  # a coin's radius in the small copy
RING_WIDTH_PX = 0.9
MIN_STRENGTH = 0.2
# Blue, green and red to brightness and two tints. Tints count extra: a shadow has none.
OPPONENTS = np.array([[0.2, 0.5, 0.3], [0, -1.5, 1.5], [-0.8, 0.4, 0.4]], np.float32)


@dataclass(frozen=True)
class Circle:
    """In the picture's pixels. `strength` is about 1 for a whole, clean ring."""

    x: float
    y: float
    r: float
    strength: float = 1.0

    def gap(self, other: "Circle") -> float:
        """The distance between the centres."""
        return math.hypot(self.x - other.x, self.y - other.y)


def resized(picture: Pixels, scale: float) -> Pixels:
    """Halving and then interpolating is several times quicker than one area resize."""
    height, width = picture.shape[:2]
    size = max(1, round(width * scale)), max(1, round(height * scale))
    halvings = max(0, math.ceil(math.log2(1 / scale) - 0.6))
    picture = cv2.resize(picture, (size[0] << halvings, size[1] << halvings))
    for _ in range(halvings):
        picture = cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return picture


def circles_of_size(bgr: Pixels, radius: float) -> list[Circle]:
    """Circles within about a tenth of this radius, strongest first."""
    return _rings(resized(bgr, RING_PX / radius), bgr)


def circles_of_any_size(bgr: Pixels, smallest_radius: float) -> list[Circle]:
    """Strongest first. One coin may give several, of neighbouring sizes."""
    found: list[Circle] = []
    level = resized(bgr, RING_PX / smallest_radius)
    while min(level.shape[:2]) >= 1.8 * RING_PX:
        found += _rings(level, bgr)
        level = cv2.resize(level, None, fx=1 / 1.15, fy=1 / 1.15, interpolation=cv2.INTER_AREA)
    return sorted(found, key=lambda circle: -circle.strength)


def _rings(small: Pixels, whole: Pixels) -> list[Circle]:
    height, width = small.shape[:2]
    votes = _votes(_edges(small))
    peaks = (votes >= cv2.dilate(votes, np.ones((5, 5), np.uint8))) & (votes > MIN_STRENGTH)
    across, down = whole.shape[1] / width, whole.shape[0] / height
    found = []
    for index in np.flatnonzero(peaks).tolist():
        y, x = divmod(index, width)
        radius = RING_PX * (across + down) / 2
        found.append(Circle((x + 0.5) * across - 0.5, (y + 0.5) * down - 0.5, radius, float(votes[y, x])))
    return sorted(found, key=lambda circle: -circle.strength)


def _edges(small: Pixels) -> Pixels:
    """Each pixel's doubled edge angle, near full length where the edge stands out from those around."""
    colours = cv2.transform(cv2.sqrt(small.astype(np.float32)), OPPONENTS)
    gx, gy = cv2.Sobel(colours, cv2.CV_32F, 1, 0), cv2.Sobel(colours, cv2.CV_32F, 0, 1)
    total = np.ones((1, 3), np.float32)
    xx, yy, xy = (cv2.transform(product, total) for product in (gx * gx, gy * gy, gx * gy))
    energy = xx + yy
    norm = energy + 0.5 * cv2.blur(energy, (7, 7)) + 0.5
    return cv2.merge([(xx - yy) / norm, 2 * xy / norm])


def _votes(edges: Pixels) -> Pixels:
    height, width = edges.shape[:2]
    rows, columns = (cv2.getOptimalDFTSize(side + 2 * int(RING_PX) + 8) for side in (height, width))
    padded = cv2.copyMakeBorder(edges, 0, rows - height, 0, columns - width, cv2.BORDER_CONSTANT)
    product = cv2.mulSpectrums(cv2.dft(padded), _ring_spectrum(rows, columns), 0, conjB=True)
    return np.ascontiguousarray(cv2.idft(product)[:height, :width, 0])


@lru_cache(maxsize=2)
def _ring_spectrum(rows: int, columns: int) -> Pixels:
    offsets = np.arange(-int(RING_PX) - 3, int(RING_PX) + 4)
    place = offsets + 1j * offsets[:, None]
    weight = np.exp(-0.5 * ((np.abs(place) - RING_PX) / RING_WIDTH_PX) ** 2)
    kernel = np.zeros((rows, columns), np.complex64)
    kernel[np.ix_(offsets, offsets)] = weight * np.exp(2j * np.angle(place)) / (weight.sum() * kernel.size)
    return cv2.dft(kernel.view(np.float32).reshape(rows, columns, 2))
