"""A face's relief as edge directions, which stay put when the light moves.

A relief is a two-channel picture: the cosine and sine of twice each edge's angle. Doubling makes a
bright-to-dark edge and a dark-to-bright one the same.
"""

import math

import cv2
import numpy as np

from threepenny_vision.pixels import Pixels

RIM_PX = 48.0  # every coin is scaled to about this radius
SIDE_PX = 104  # of a design's relief
CENTRED = np.array([[RIM_PX, 0, (SIDE_PX - 1) / 2], [0, RIM_PX, (SIDE_PX - 1) / 2]])

LOGARITHM = np.log(np.arange(256, dtype=np.float32) + 8)


def relief_of(grey: Pixels) -> Pixels:
    """For a picture with a coin of radius `RIM_PX` near its middle."""
    smooth = cv2.GaussianBlur(cv2.LUT(grey, LOGARITHM), (3, 3), 0.6)
    gx, gy = cv2.Scharr(smooth, cv2.CV_32F, 1, 0), cv2.Scharr(smooth, cv2.CV_32F, 0, 1)
    xx, yy = gx * gx, gy * gy
    energy = xx + yy
    norm = energy + 0.3 * cv2.blur(energy, (9, 9)) + 0.01
    return cv2.GaussianBlur(cv2.merge([(xx - yy) / norm, 2 * gx * gy / norm]), (3, 3), 0.7)


def upright(grey: Pixels, pose: Pixels, side: int = SIDE_PX, rim_px: float = RIM_PX) -> Pixels:
    """The coin at this pose, turned upright in the middle of a square."""
    middle = (side - 1) / 2 / rim_px
    warp = moved(pose, np.array([[1 / rim_px, 0, -middle], [0, 1 / rim_px, -middle]]))
    how = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(grey, warp, (side, side), flags=how, borderMode=cv2.BORDER_REPLICATE)


def moved(pose: Pixels, move: Pixels) -> Pixels:
    """The pose after a 2x3 move that is given in the coin's own frame."""
    after: Pixels = pose[:, :2] @ move
    after[:, 2] += pose[:, 2]
    return after


def turned(pose: Pixels, angle: float) -> Pixels:
    cos, sin = math.cos(angle), math.sin(angle)
    return moved(pose, np.array([[cos, -sin, 0], [sin, cos, 0]]))


def angle_of(pose: Pixels) -> float:
    return math.atan2(pose[1, 0] - pose[0, 1], pose[0, 0] + pose[1, 1])


class Polar:
    """A grid of rings on which turning a coin only shifts each row."""

    def __init__(self, rings: int, angles: int) -> None:
        self.angles = angles
        radii = np.linspace(0.1, 0.9, rings)[:, None]
        around = np.exp(2j * np.pi * np.arange(angles) / angles)
        self._grid = np.dstack([radii * around.real, radii * around.imag]).astype(np.float32)
        # Measures each direction from its own spoke, and weights each ring by its area.
        self._to_spokes = (np.sqrt(radii) / around**2).astype(np.complex64)

    def unwrap(self, relief: Pixels, pose: Pixels) -> Pixels:
        """Complex, by ring and angle."""
        grid = cv2.transform(self._grid, pose)
        rings = cv2.remap(relief, grid, None, cv2.INTER_LINEAR).view(np.complex64)[..., 0]  # type: ignore
        rings *= self._to_spokes
        twice = 2 * angle_of(pose)
        rings *= complex(math.cos(twice), -math.sin(twice))
        return rings

    def spectrum(self, relief: Pixels, pose: Pixels) -> Pixels:
        """Each ring's Fourier transform, of unit length overall."""
        spectrum = fourier(self.unwrap(relief, pose))
        spectrum[:, 0] = 0  # Concentric circles are common to every coin.
        spectrum *= 1 / (math.sqrt(np.vdot(spectrum, spectrum).real) + 1e-9)
        return spectrum


def fourier(rows: Pixels, flags: int = 0) -> Pixels:
    """Along the last axis, in single precision, which numpy 1 lacks."""
    pairs = np.ascontiguousarray(rows).view(np.float32).reshape(-1, rows.shape[-1], 2)
    return cv2.dft(pairs, flags=cv2.DFT_ROWS | flags).view(np.complex64).reshape(rows.shape)
