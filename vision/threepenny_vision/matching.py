"""Register a coin's relief with each design, and score the fit."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from threepenny_vision.pixels import Pixels
from threepenny_vision.relief import CENTRED, Polar, fourier, moved, turned

FINE = Polar(32, 160)
STILL = np.eye(2, 3)
NUDGES = 0.02 * np.eye(6).reshape(6, 2, 3)
SHIFTS = [(x, y) for x in range(-2, 3) for y in range(-2, 3) if x * x + y * y < 8]
WIDE_SEARCH = [np.array([[s, 0, 0.045 * x], [0, s, 0.045 * y]]) for s in (0.92, 0.96, 1, 1.05) for x, y in SHIFTS]


@dataclass(frozen=True)
class Match:
    design: int
    score: float
    pose: Pixels


class Matcher:
    def __init__(self, reliefs: Sequence[Pixels]) -> None:
        spectra = np.array([FINE.spectrum(relief, CENTRED) for relief in reliefs])
        self._spectra = spectra
        self._by_frequency = np.ascontiguousarray(spectra.conj().transpose(2, 1, 0))
        self._solvers = [_solver(relief) for relief in reliefs]

    def at_poses(self, relief: Pixels, poses: Sequence[Pixels]) -> list[Match]:
        """Each design's best turn and pose, best design first."""
        spectra = np.array([FINE.spectrum(relief, pose) for pose in poses])
        product = np.ascontiguousarray(spectra.transpose(2, 0, 1)) @ self._by_frequency
        scores = fourier(product.transpose(2, 1, 0), cv2.DFT_INVERSE).real.reshape(len(self._spectra), -1)
        matches = []
        for design, best in enumerate(scores.argmax(axis=1).tolist()):
            pose, turn = divmod(best, FINE.angles)
            angle = 2 * math.pi * turn / FINE.angles
            matches.append(Match(design, float(scores[design, best]), turned(poses[pose], angle)))
        return sorted(matches, key=lambda match: -match.score)

    def search(self, relief: Pixels, rim: Pixels) -> list[Match]:
        return self.at_poses(relief, [moved(rim, move) for move in WIDE_SEARCH])

    def refine(self, relief: Pixels, match: Match, steps: int = 4) -> Match:
        pose = match.pose
        for _ in range(steps):
            spectrum = FINE.spectrum(relief, pose)
            score = float(np.vdot(self._spectra[match.design], spectrum).real)
            if score > match.score:
                match = Match(match.design, score, pose)
            parts = self._solvers[match.design] @ spectrum.view(np.float32).ravel()
            step = (parts[1:] / max(parts[0], 0.05)).clip(-1.5, 1.5)
            pose = moved(pose, STILL - 0.02 * step.reshape(2, 3))
        return match


def _solver(relief: Pixels) -> Pixels:
    def seen(move: Pixels) -> Pixels:
        return FINE.spectrum(relief, moved(CENTRED, move)).view(np.float32).ravel()

    basis = np.array([seen(STILL), *((seen(STILL + n) - seen(STILL - n)) / 2 for n in NUDGES)])
    solver: Pixels = np.linalg.inv(basis @ basis.T + 1e-6 * np.eye(7, dtype=np.float32)) @ basis
    return solver
