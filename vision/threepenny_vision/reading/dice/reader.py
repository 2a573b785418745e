"""Read dice by fitting the six layouts of pips, on a plain face with an outline."""

from collections.abc import Iterator

import cv2
import numpy as np

from threepenny_vision.die import Die
from threepenny_vision.pixels import Pixels
from threepenny_vision.reading.dice.pips import Pyramid, find_pips

PENNY_MM = 19.05
PIP_MM = (2.4, 5.0)
CLEAREST = 30  # Grey levels of contrast that a pip needs.
MOST_PIPS = 60
LEAST_FIT = 0.78  # Correlation of a face with its layout.
LEAST_OUTLINE = 14  # Grey levels between the face and what lies outside its weakest side.
PATCH_PX, PITCH_PX = 41, 7  # A face is resampled so that its pips lie this far apart.
TWO, FOUR = [(-1, -1), (1, 1)], [(-1, -1), (1, 1), (1, -1), (-1, 1)]
LAYOUTS = [[(0, 0)], TWO, [*TWO, (0, 0)], FOUR, [*FOUR, (0, 0)], [*FOUR, (0, 1), (0, -1)]]
LAYOUTS.append([*FOUR, (1, 0), (-1, 0)])
FACE = slice(10, 31)


def _drawn(layout: list[tuple[int, int]]) -> Pixels:
    y, x = np.mgrid[-10:11, -10:11]
    pips = sum(np.clip(3.2 - np.hypot(x - PITCH_PX * u, y - PITCH_PX * v), 0, 1) for u, v in layout)
    return _unit(np.asarray(pips))


def _unit(face: Pixels) -> Pixels:
    flat = face.ravel() - face.mean()
    unit: Pixels = flat / (np.linalg.norm(flat) + 1e-6)
    return unit


TEMPLATES = np.array([_drawn(layout) for layout in LAYOUTS])


def read_dice(bgr: Pixels, penny_px: float | None = None) -> list[Die]:
    """The dice in a BGR picture, from the left. `penny_px` is a penny's width there, if known."""
    pyramid = Pyramid(bgr)
    if penny_px:
        narrowest, widest = (mm * penny_px / PENNY_MM for mm in PIP_MM)
    else:
        narrowest, widest = max(bgr.shape) / 250, min(bgr.shape[:2]) / 8
    pips: list[tuple[complex, float]] = []
    for x, y, width, contrast in find_pips(pyramid, narrowest, widest)[: 3 * MOST_PIPS]:
        if contrast >= CLEAREST and all(abs(complex(x, y) - at) > 0.6 * width for at, _ in pips):
            pips.append((complex(x, y), width))
    fits = [fit for centre, step in _grids(pips[:MOST_PIPS]) if (fit := _fit(pyramid, centre, step))]
    dice: list[Die] = []
    for _, die in sorted(fits, key=lambda fit: -fit[0]):
        if all(np.hypot(die.x - other.x, die.y - other.y) > 0.8 * (die.r + other.r) for other in dice):
            dice.append(die)
    return sorted(dice, key=lambda die: (round(die.x), die.y))


def _grids(pips: list[tuple[complex, float]]) -> Iterator[tuple[complex, complex]]:
    """The centre and the step of each grid that has a pip in its middle, or two in opposite corners."""
    for number, (at, width) in enumerate(pips):
        for turn in range(4):
            yield from ((at, k * width * np.exp(1j * np.pi / 8 * turn)) for k in (0.8, 1.0, 1.25))
        for other, other_width in pips[:number]:
            if 0.6 < width / other_width < 1.6 and 2.2 < abs(at - other) / width < 6:
                yield (at + other) / 2, (at - other) / (2 + 2j)


def _fit(pyramid: Pyramid, centre: complex, step: complex) -> tuple[float, Die] | None:
    copy, shrunk = pyramid.at(abs(step) / PITCH_PX)
    unit = step / PITCH_PX / shrunk
    corner = (centre + 0.5 + 0.5j) / shrunk - (0.5 + 0.5j) - unit * (20 + 20j)
    to_copy = np.array([[unit.real, -unit.imag, corner.real], [unit.imag, unit.real, corner.imag]])
    flags = cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR
    patch = cv2.warpAffine(copy, to_copy, (PATCH_PX, PATCH_PX), flags=flags).astype(np.float32)
    fits = np.abs(TEMPLATES @ _unit(patch[FACE, FACE, 1]))
    if fits.max() < LEAST_FIT:
        return None
    colour = np.median(patch[FACE, FACE], axis=(0, 1))
    unlike = np.abs(patch - colour).max(axis=2)
    if min(np.median(np.rot90(unlike, turn)[:9, FACE].max(axis=0)) for turn in range(4)) < LEAST_OUTLINE:
        return None
    value = len(LAYOUTS[fits.argmax()])
    return fits.max() + value / 10, Die(float(centre.real), float(centre.imag), float(1.8 * abs(step)), value)
