"""A face's relief as edge directions, which stay put when the light moves.

A relief is a two-channel picture: the cosine and sine of twice each edge's angle. Doubling makes a
bright-to-dark edge and a dark-to-bright one the same.
"""

import math
from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np

from threepenny_vision.pixels import Pixels

RIM_PX = 48.0  # every coin is scaled to about this radius
SIDE_PX = 104  # of a design's relief
CENTRED = np.array([[RIM_PX, 0, (SIDE_PX - 1) / 2], [0, RIM_PX, (SIDE_PX - 1) / 2]])

BROAD_WAVES = 10  # per turn of the rim
CONCENTRIC = 2  # the wave of circles about the middle, whose doubled angle turns twice; every coin has them
NO_MAP: Any = None  # cv2.remap takes this for a map of pairs, though its type stubs do not
NUMPY_2 = not np.__version__.startswith("1.")
LOGARITHM = np.log(np.arange(256, dtype=np.float32) + 8)


def relief_of(grey: Pixels, calm: float = 0.0) -> Pixels:
    """For a picture with a coin of radius `RIM_PX` near its middle. `calm` is that of `raw_relief_of`."""
    return smoothed(raw_relief_of(grey, calm))


def smoothed(relief: Pixels) -> Pixels:
    return cv2.GaussianBlur(relief, (3, 3), 0.7)


def raw_relief_of(grey: Pixels, calm: float = 0.0) -> Pixels:
    """Unsmoothed, for a design: averaging over many coins takes its noise away.

    `calm` plays down edges that are faint for this coin, such as scratches and the ripples of JPEG.
    """
    light = cv2.LUT(grey, LOGARITHM)
    gx, gy = cv2.Scharr(light, cv2.CV_32F, 1, 0), cv2.Scharr(light, cv2.CV_32F, 0, 1)
    xx, yy = gx * gx, gy * gy
    energy = xx + yy
    # An edge counts in full once it stands out from its neighbours, however dull the coin.
    floor = 0.02 + (calm * float(energy[22:-22, 22:-22].mean()) if calm else 0)
    norm = cv2.addWeighted(energy, 1, cv2.blur(energy, (9, 9)), 1, floor)
    return cv2.merge([cv2.divide(xx - yy, norm), cv2.divide(gx * gy, norm, scale=2)])


def upright(grey: Pixels, pose: Pixels, side: int = SIDE_PX, rim_px: float = RIM_PX) -> Pixels:
    """The coin at this pose, turned upright in the middle of a square."""
    middle = (side - 1) / 2 / rim_px
    warp = moved(pose, np.array([[1 / rim_px, 0, -middle], [0, 1 / rim_px, -middle]]))
    how = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(grey, warp, (side, side), flags=how, borderMode=cv2.BORDER_REPLICATE)


def moved(pose: Pixels, move: Pixels) -> Pixels:
    """The pose after a 2x3 move that is given in the coin's own frame."""
    (a, b, x), (c, d, y) = pose.tolist()  # Plain floats are several times quicker at this size.
    (e, f, u), (g, h, v) = move.tolist()
    return np.array(
        [[a * e + b * g, a * f + b * h, a * u + b * v + x], [c * e + d * g, c * f + d * h, c * u + d * v + y]]
    )


def turned(pose: Pixels, angle: float) -> Pixels:
    cos, sin = math.cos(angle), math.sin(angle)
    return moved(pose, np.array([[cos, -sin, 0], [sin, cos, 0]]))


def angle_of(pose: Pixels) -> float:
    return math.atan2(pose[1, 0] - pose[0, 1], pose[0, 0] + pose[1, 1])


class Polar:
    """A grid of rings, on which turning a coin only shifts each row.

    Waves within `ring_waves` of a circle's are ignored too. A circle has them if it is lit from one side.
    """

    def __init__(
        self, rings: int, angles: int, reach: float = 0.9, broad_waves: int = BROAD_WAVES, ring_waves: int = 0
    ) -> None:
        self.angles = angles
        self._radii = np.linspace(0.12, reach, rings)[:, None]
        self._around = np.exp(2j * np.pi * np.arange(angles) / angles)
        places = self._radii * self._around
        self._grid = np.dstack([places.real, places.imag]).astype(np.float32)
        self._waves = np.fft.fftfreq(angles, 1 / angles)
        is_design = np.abs(self._waves - CONCENTRIC) > ring_waves + 0.5
        self._weights = self._favouring_detail(self._waves, broad_waves) * is_design

    def spectra(self, relief: Pixels, poses: Sequence[Pixels]) -> Pixels:
        """By pose, ring and frequency: the rings' weighted Fourier transforms."""
        spectra: Pixels = fourier(self._sampled(relief, poses).view(np.complex64)[..., 0]) * self._weights
        return spectra

    def _sampled(self, relief: Pixels, poses: Sequence[Pixels]) -> Pixels:
        """By pose, ring, angle and channel."""
        grids = [cv2.transform(self._grid, pose) for pose in poses]
        grid = np.concatenate(grids) if len(grids) > 1 else grids[0]
        rings = cv2.remap(relief, grid, NO_MAP, cv2.INTER_LINEAR)
        return rings.reshape(len(poses), len(self._radii), self.angles, -1)

    def _favouring_detail(self, waves: Pixels, broad_waves: int) -> Pixels:
        """Lines that run one way across the whole face are in wood, print and many coins: they count less."""
        fineness = (waves / self._radii) ** 2
        weights = np.sqrt(self._radii * (0.05 + fineness / (fineness + broad_waves**2)))
        scaled: Pixels = (self.angles * weights).astype(np.complex64)
        return scaled


def fourier(rows: Pixels, inverse: bool = False) -> Pixels:
    """Along the last axis, in single precision, which numpy 1 lacks. The forward one is scaled down."""
    if NUMPY_2:  # twice as quick as OpenCV's
        return (np.fft.ifft if inverse else np.fft.fft)(rows, norm="forward")
    pairs = np.ascontiguousarray(rows).view(np.float32).reshape(-1, rows.shape[-1], 2)
    return (
        cv2.dft(pairs, flags=cv2.DFT_ROWS | (cv2.DFT_INVERSE if inverse else cv2.DFT_SCALE))
        .view(np.complex64)
        .reshape(rows.shape)
    )
