"""Measurements of one picture, for camera set-up: how sharp, how bright, and where the tray is."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from threepenny_vision.media.frame import Frame
from threepenny_vision.penny import Penny
from threepenny_vision.pixels import Pixels

WHOLE_FRAME = (0.0, 0.0, 1.0, 1.0)

FINE, COARSE = 1.0, 3.0  # the two blurs that an edge's steepness is compared at, in pixels
PATCH_PX = 160
FAINTEST_EDGE = 6.0  # Sobel's measure after the coarse blur; below it there is only noise or felt

SMALL_PENNY_PX = 16  # the tray is looked for in a copy this small
SMALLEST_TRAY = (7.8, 5.85)  # in pennies: 160 by 120 mm, less 7%
TRAY_MARGIN = 1.5  # pennies: that 7%, and the printed tray's bank
TRAY_EDGE = 28  # Sobel's measure: a step of about 12 levels in any colour


def sharpness(frame: Frame) -> float:
    """From 0 to 100, at the strongest edges near the middle. Cheap enough to show live."""
    height, width = frame.grey.shape
    middle = frame.grey[height // 5 : height - height // 5, width // 5 : width - width // 5]
    slopes = _slopes(cv2.resize(middle, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA), FINE)
    x, y = cv2.minMaxLoc(cv2.blur(slopes, (PATCH_PX // 8, PATCH_PX // 8)))[3]
    return _steepness(_around(middle, 4 * x, 4 * y, PATCH_PX / 2))


def sharpness_of(pennies: Sequence[Penny], grey: Pixels) -> float:
    """The same score on these pennies, which leaves out the tray's rim: that is nearer the lens."""
    return float(np.mean([_steepness(_around(grey, penny.x, penny.y, 1.3 * penny.r)) for penny in pennies]))


def face_greys(penny: Penny, grey: Pixels) -> Pixels:
    """The grey levels inside a penny's rim."""
    inside = np.zeros_like(grey)
    cv2.circle(inside, (round(penny.x), round(penny.y)), round(0.85 * penny.r), (1,), cv2.FILLED)
    greys: Pixels = grey[inside > 0]
    return greys


def tray_area(bgr: Pixels, pennies: Sequence[Penny], penny_px: float) -> tuple[float, float, float, float]:
    """The unbroken floor that the pennies lie on, with a margin, as fractions of the frame.

    Too small an area would lose pennies, so without a floor of a tray's size and shape it is the whole frame.
    """
    scale = SMALL_PENNY_PX / penny_px
    small = cv2.GaussianBlur(
        cv2.resize(bgr, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), (3, 3), 0
    )
    slopes = np.hypot(cv2.Sobel(small, cv2.CV_32F, 1, 0), cv2.Sobel(small, cv2.CV_32F, 0, 1)).max(axis=2)
    plain = (slopes < TRAY_EDGE).astype(np.uint8)
    spots = [(int(penny.x * scale), int(penny.y * scale)) for penny in pennies]
    for spot in spots:
        cv2.circle(plain, spot, round(0.8 * SMALL_PENNY_PX), (1,), cv2.FILLED)
    _, regions, stats, _ = cv2.connectedComponentsWithStats(plain, connectivity=4)
    floor, *others = {regions[y, x] for x, y in spots}
    left, top, width, height, filled = stats[floor].tolist()
    long, short = (side / SMALL_PENNY_PX for side in sorted((width, height), reverse=True))
    if others or long < SMALLEST_TRAY[0] or short < SMALLEST_TRAY[1] or filled < 0.7 * width * height:
        return WHOLE_FRAME
    margin, (rows, columns) = TRAY_MARGIN * SMALL_PENNY_PX, plain.shape
    edges = (
        (left - margin) / columns,
        (top - margin) / rows,
        (left + width + margin) / columns,
        (top + height + margin) / rows,
    )
    left, top, right, bottom = (round(min(max(edge, 0.0), 1.0), 3) for edge in edges)
    return left, top, right, bottom


def _around(grey: Pixels, x: float, y: float, reach: float) -> Pixels:
    return grey[max(0, int(y - reach)) : int(y + reach), max(0, int(x - reach)) : int(x + reach)]


def _slopes(grey: Pixels, blur: float) -> Pixels:
    smooth = cv2.GaussianBlur(grey.astype(np.float32), (0, 0), blur)
    return cv2.magnitude(cv2.Sobel(smooth, cv2.CV_32F, 1, 0), cv2.Sobel(smooth, cv2.CV_32F, 0, 1))


def _steepness(grey: Pixels) -> float:
    """More blur flattens a crisp edge a lot and a soft one little, whatever their contrast."""
    fine, coarse = (float(np.percentile(_slopes(grey, blur), 99.5)) for blur in (FINE, COARSE))
    if coarse < FAINTEST_EDGE:
        return 0.0
    return min(max(100 * math.log(fine / coarse, COARSE / FINE), 0.0), 100.0)
