"""What a bad camera or lamp does to a picture. Each takes BGR pixels and the time in seconds."""

import math
from collections.abc import Callable

import cv2
import numpy as np

from threepenny_vision.pixels import Pixels


def dropped_frames(bgr: Pixels, at: float) -> Pixels:
    """Black for an eighth of a second in each 0.9."""
    return np.zeros_like(bgr) if at % 0.9 < 0.125 else bgr


def hunting_focus(bgr: Pixels, at: float) -> Pixels:
    """Out of focus and back in half a second of each 1.7."""
    blur = round(16 * max(0, 1 - abs(at % 1.7 - 0.25) / 0.25))
    return cv2.blur(bgr, (blur, blur)) if blur > 1 else bgr


def rolling_bands(bgr: Pixels, at: float) -> Pixels:
    """A dimmed LED lamp under a rolling shutter: four bands, a tenth deep."""
    rows = np.linspace(0, 4 * math.tau, len(bgr), dtype=np.float32)
    light = cv2.resize(1 + 0.1 * np.cos(rows - np.float32(8 * at % math.tau)), bgr.shape[1::-1])
    return cv2.multiply(bgr, cv2.merge([light] * 3), dtype=cv2.CV_8U)


def swaying_stand(bgr: Pixels, at: float) -> Pixels:
    shift = np.array([[1, 0, 3.5 * math.cos(4.3 * at)], [0, 1, 2.5 * math.sin(6.1 * at)]])
    return cv2.warpAffine(bgr, shift, bgr.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)


FAULTS: tuple[Callable[[Pixels, float], Pixels], ...] = (
    dropped_frames,
    hunting_focus,
    rolling_bands,
    swaying_stand,
)
