"""Random colours, patterns and marks. Pictures are float32 BGR, from 0 to about 1."""

import string

import cv2
import numpy as np
from numpy.random import Generator

from threepenny_vision.pixels import Pixels

FONTS = (cv2.FONT_HERSHEY_SIMPLEX, cv2.FONT_HERSHEY_DUPLEX, cv2.FONT_HERSHEY_TRIPLEX)


def log_uniform(rng: Generator, low: float, high: float) -> float:
    return float(low * (high / low) ** rng.random())


def colour(rng: Generator) -> Pixels:
    kind = rng.random()
    if kind < 0.27:
        return white(rng)
    if kind < 0.4:
        return black(rng)
    if kind < 0.48:
        return np.float32(rng.uniform(0.2, 0.8) + rng.normal(0, 0.03, 3))
    hsv = np.float32([[[rng.uniform(0, 360), rng.uniform(0.25, 1), rng.uniform(0.25, 1)]]])
    return cv2.cvtColor(hsv, cv2.COLOR_HSV2BGR)[0, 0]


def white(rng: Generator) -> Pixels:
    return np.float32(rng.uniform(0.8, 1) - rng.exponential(0.05) * np.array([1, 0.3, 0]))


def black(rng: Generator) -> Pixels:
    return np.float32(rng.uniform(0.02, 0.18) + rng.uniform(0, 0.03, 3))


def ink_for(rng: Generator, body: Pixels) -> Pixels:
    """A colour that a maker would choose to be legible on `body`."""
    while True:
        ink = (white, black, colour)[rng.choice(3, p=(0.42, 0.38, 0.2))](rng)
        if abs((ink - body) @ (0.11, 0.59, 0.3)) > rng.uniform(0.12, 0.45):
            return ink


def clouds(rng: Generator, size: int, cells: int, cells_down: int | None = None) -> Pixels:
    """Smooth noise with a deviation of about 1."""
    seeds = rng.standard_normal((cells_down or cells, cells), np.float32)
    return cv2.resize(seeds, (size, size), interpolation=cv2.INTER_CUBIC)


def blend(under: Pixels, over: Pixels, cover: Pixels) -> Pixels:
    return under + (over - under) * cover[..., None]


def blur(picture: Pixels, sigma: float) -> Pixels:
    return cv2.GaussianBlur(picture, (0, 0), sigma)


def turned(picture: Pixels, degrees: float) -> Pixels:
    size = picture.shape[0]
    turn = cv2.getRotationMatrix2D(((size - 1) / 2, (size - 1) / 2), degrees, 1)
    return cv2.warpAffine(picture, turn, (size, size), borderMode=cv2.BORDER_REFLECT)


def polygon(mask: Pixels, radius: float | Pixels, sides: int, turn: float = 0, level: int = 255) -> Pixels:
    """Fill a polygon about the middle of a square uint8 mask."""
    angles = turn + np.arange(sides) * 2 * np.pi / sides
    corners = (len(mask) - 1) / 2 + np.stack([radius * np.cos(angles), radius * np.sin(angles)], axis=1)
    return cv2.fillPoly(mask, [np.int32(corners * 8)], level, cv2.LINE_AA, 3)


def glyph(rng: Generator, size: int) -> Pixels:
    """A mask of a numeral, a letter or a symbol, as on dice that have no pips."""
    mask, kind = np.zeros((64, 64), np.uint8), rng.random()
    if kind < 0.6:
        text = str(rng.choice(list("1234566890" * 4 + string.ascii_uppercase + "?+#&%@x")))
        text += str(rng.choice(["", "", "", "", "", "0", "2", "."]))
        font, weight = int(rng.choice(FONTS)), int(rng.integers(1, 4))
        (width, height), _ = cv2.getTextSize(text, font, scale := rng.uniform(0.9, 1.7), weight)
        cv2.putText(mask, text, (32 - width // 2, 32 + height // 2), font, scale, 255, weight, cv2.LINE_AA)
        mask = cv2.dilate(mask, np.ones((int(rng.integers(1, 4)),) * 2, np.uint8))
    elif kind < 0.7:  # A plus or a minus.
        arm, half = int(rng.integers(13, 25)), int(rng.integers(3, 9))
        mask[32 - half : 32 + half, 32 - arm : 32 + arm] = 255
        mask = mask | mask.T if rng.random() < 0.7 else mask
    elif kind < 0.82:
        points, reach = int(rng.integers(3, 7)), rng.uniform(15, 26)
        polygon(mask, np.tile([reach, reach * rng.uniform(0.3, 0.5)], points), 2 * points, rng.uniform(0, 6))
    else:
        strokes = rng.integers(12, 52, (rng.integers(3, 8), 2), np.int32)
        cv2.polylines(mask, [strokes], bool(rng.integers(2)), 255, int(rng.integers(2, 7)), cv2.LINE_AA)
    return cv2.resize(mask, (size, size), interpolation=cv2.INTER_AREA).astype(np.float32) / 255
