"""A printed token as it lies in the mock tray."""

import cv2
import numpy as np

from threepenny_vision.mock.art import Sprite
from threepenny_vision.pixels import Pixels

CARD_PENNIES = 27 / 19.05  # its width
PAPER, INK = 228, 34  # grey levels under the lamp


def card(printed: Pixels, penny_px: float, turn: float) -> Sprite:
    """`printed` is the whole card in grey, and `turn` is in radians."""
    scale = CARD_PENNIES * penny_px / printed.shape[1]
    small = cv2.resize(printed, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    half = round(0.75 * max(small.shape))
    pose = cv2.getRotationMatrix2D((small.shape[1] / 2, small.shape[0] / 2), float(np.degrees(turn)), 1)
    pose[:, 2] += (half - small.shape[1] / 2, half - small.shape[0] / 2)
    grey = cv2.warpAffine(
        cv2.convertScaleAbs(small, alpha=(PAPER - INK) / 255, beta=INK),
        pose,
        (2 * half,) * 2,
        borderValue=(PAPER,),
    )
    cover = cv2.warpAffine(np.ones(small.shape, np.float32), pose, (2 * half,) * 2)
    return Sprite.of(cv2.cvtColor(grey, cv2.COLOR_GRAY2BGR), cover, (half, half), penny_px / 60)
