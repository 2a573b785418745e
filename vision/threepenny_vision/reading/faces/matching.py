"""Register a coin's relief with each design, and score the fit.

A score is a correlation divided by the spread that chance would give it, so it counts standard
deviations. A bare correlation flatters a blurred or plain thing, which has few details to get wrong.
"""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from threepenny_vision.pixels import Pixels
from threepenny_vision.reading.faces.relief import CENTRED, Polar, angle_of, fourier, moved, smoothed, turned


@dataclass(frozen=True, eq=False)
class Scale:
    """The size at which reliefs are compared: where a design lies in its square, and the grids laid on it."""

    centred: Pixels
    fine: Polar
    coarse: Polar  # for a search among many poses

    def upright_spectrum(self, relief: Pixels, pose: Pixels) -> Pixels:
        # Turning a coin by some angle turns its doubled edge angles by twice as much.
        spectrum: Pixels = self.fine.spectra(relief, [pose])[0] * cmath.exp(-2j * angle_of(pose))
        return spectrum


USUAL = Scale(CENTRED, Polar(28, 128), Polar(18, 80))

STILL = np.eye(2, 3)
NUDGE = 0.02  # in radii
NUDGES = NUDGE * np.eye(6).reshape(6, 2, 3)
SHIFTS = [(0.05 * x, 0.05 * y) for x in range(-2, 3) for y in range(-2, 3) if x * x + y * y < 8]
SEARCH = [np.array([[size, 0, x], [0, size, y]]) for size in (0.9, 0.95, 1, 1.06) for x, y in SHIFTS]
SHORT_SEARCH = [np.array([[1, 0, x], [0, 1, y]]) for x in (-0.06, 0, 0.06) for y in (-0.06, 0, 0.06)]
CLOSE_SEARCH = [
    np.array([[size, 0, x], [0, size, y]])
    for size in (0.94, 0.97, 1, 1.03, 1.06)
    for x in (-0.03, 0, 0.03)
    for y in (-0.03, 0, 0.03)
]


class Match(NamedTuple):
    """How well the design with this index fits, and the pose at which it does."""

    design: int
    score: float
    start: Pixels
    turn: float = 0.0
    spectrum: Pixels | None = None  # of the relief at `start`, where that is to hand

    @property
    def pose(self) -> Pixels:
        return turned(self.start, self.turn) if self.turn else self.start


def rival_of(match: Match, ranked: Sequence[Match], kinds: Sequence[str]) -> Match:
    """The first of the ranked matches whose design is of another kind, such as the other face."""
    return next(other for other in ranked if kinds[other.design] != kinds[match.design])


class Matcher:
    """Compares reliefs with a fixed list of designs."""

    def __init__(self, designs: Sequence[Pixels], scale: Scale = USUAL) -> None:
        self._scale, centred = scale, scale.centred
        self._fine = _Bank(scale.fine, centred, designs)
        self._coarse = _Bank(scale.coarse, centred, [_softened(smoothed(design)) for design in designs])
        self._details = [scale.upright_spectrum(_without_lines(design), centred).conj() for design in designs]
        self._solver = cache(lambda design: _solver(smoothed(designs[design]), scale))

    def at_pose(self, relief: Pixels, pose: Pixels) -> list[Match]:
        """Every design at its best turn of this one pose, best first."""
        return self._fine.match(relief, [pose], keep_spectra=True)

    def near_pose(self, relief: Pixels, rim: Pixels) -> list[Match]:
        """Every design at its best turn and place within a well-fitted rim, best first."""
        return self._fine.match(relief, [moved(rim, move) for move in CLOSE_SEARCH])

    def search(self, relief: Pixels, rim: Pixels, moves: Sequence[Pixels] = SEARCH) -> list[Match]:
        """Every design at its best pose near a rim that a shadow may have misled, best first."""
        return self._coarse.match(_softened(relief), [moved(rim, move) for move in moves])

    def refine(self, relief: Pixels, start: Match, steps: int = 5, enough: float = math.inf) -> Match:
        """Slide, turn, scale and slant the pose towards a better fit, by Gauss-Newton steps."""
        design, pose = start.design, start.pose
        best = Match(design, -math.inf, pose)
        for taken in range(steps):
            if taken or start.spectrum is None:
                spectrum = self._scale.upright_spectrum(relief, pose)
            else:
                spectrum = _turned_upright(start.spectrum, start)
            score = _score(spectrum * self._fine.conjugates[design])
            if score > best.score:
                best = Match(design, score, pose)
            if score > enough:
                break
            parts = self._solver(design) @ spectrum.view(np.float32).ravel()
            if parts[0] <= 0:
                break
            step = (parts[1:] / parts[0]).clip(-1.2, 1.2)
            pose = moved(pose, STILL - NUDGE * step.reshape(2, 3))
        return best

    def detail(self, relief: Pixels, match: Match) -> float:
        """The score without the design's long straight lines, which print and wood grain have too."""
        return _score(self._scale.upright_spectrum(relief, match.pose) * self._details[match.design])


class _Bank:
    """Designs on one polar grid, laid out so that all poses and designs share a matrix product."""

    def __init__(self, grid: Polar, centred: Pixels, designs: Sequence[Pixels]) -> None:
        self._grid = grid
        self.conjugates = np.array([grid.spectra(design, [centred])[0].conj() for design in designs])
        self._by_frequency = np.ascontiguousarray(self.conjugates.transpose(2, 1, 0))
        self._powers = _powers(self.conjugates)
        self._unturn = np.exp(-4j * np.pi * np.arange(grid.angles) / grid.angles).astype(np.complex64)

    def match(self, relief: Pixels, poses: Sequence[Pixels], keep_spectra: bool = False) -> list[Match]:
        """For poses that are not turned yet."""
        spectra = self._grid.spectra(relief, poses)
        product = np.ascontiguousarray(spectra.transpose(2, 0, 1)) @ self._by_frequency
        by_turn = (fourier(product.transpose(2, 1, 0), inverse=True) * self._unturn).real
        chance = np.sqrt(self._powers @ _powers(spectra).T) + 1e-9
        scores = (by_turn / chance[..., None]).reshape(len(chance), -1)
        poses_and_turns = [divmod(best, self._grid.angles) for best in scores.argmax(axis=1).tolist()]
        matches = [
            Match(
                design,
                score,
                poses[pose],
                2 * math.pi * turn / self._grid.angles,
                spectra[pose] if keep_spectra else None,
            )
            for design, (score, (pose, turn)) in enumerate(
                zip(scores.max(axis=1).tolist(), poses_and_turns, strict=True)
            )
        ]
        return sorted(matches, key=lambda match: -match.score)


def _turned_upright(spectrum: Pixels, match: Match) -> Pixels:
    """This saves sampling the relief again: a turn only shifts each phase."""
    phases = np.exp(1j * (match.turn * np.arange(spectrum.shape[-1]) - 2 * angle_of(match.pose)))
    upright: Pixels = spectrum * phases.astype(np.complex64)
    return upright


def _score(agreement: Pixels) -> float:
    return float(agreement.sum().real) / (math.sqrt(np.vdot(agreement, agreement).real) + 1e-9)


def _without_lines(design: Pixels) -> Pixels:
    """For a design that stands upright, so that its lines are level or plumb."""
    lineless = design
    for line in (21, 1), (1, 21):
        lineless = lineless - cv2.blur(lineless, line)
    lineless[..., 1] = design[..., 1]  # Diagonal edges make no such line.
    return lineless


def _powers(spectra: Pixels) -> Pixels:
    powers: Pixels = np.square(np.abs(spectra)).reshape(len(spectra), -1)
    return powers


def _softened(relief: Pixels) -> Pixels:
    return cv2.GaussianBlur(relief, (5, 5), 0.9)


def _solver(design: Pixels, scale: Scale) -> Pixels:
    """The matrix that splits a spectrum into so much of the design, and so much of each nudge to it."""
    moves = [STILL, *(STILL + NUDGES), *(STILL - NUDGES)]
    spectra = np.array([scale.upright_spectrum(design, moved(scale.centred, move)) for move in moves])
    seen = spectra.view(np.float32).reshape(len(moves), -1)
    basis = np.vstack([seen[:1], (seen[1:7] - seen[7:]) / 2])
    solver: Pixels = np.linalg.pinv(basis @ basis.T) @ basis
    return solver
