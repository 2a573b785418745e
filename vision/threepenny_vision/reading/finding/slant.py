"""A camera that looks at the table from the side, and the picture as it would be from straight above."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from threepenny_vision.pixels import Pixels
from threepenny_vision.reading.finding.circles import RING_PX, circles_of_width, plainest_circles, resized

BARE_LEVELS = 14  # If no edge is this steep, the picture holds only a bare tray and noise.
STEEP_STRETCHES = (1.9, 2.8)  # 58 and 69 degrees; rings alone find coins at up to 50
STEEP_STRENGTH = 0.4  # of a ring, once the slant is undone
STEEP_GAIN = 1.25  # times the strength of the best ring in the picture as it is
ANY_SIZE_PIXELS = 400_000  # With no scale, steep coins are sought in a copy of this size.
ANY_SIZE_TRIES = 4  # rings that are measured, for each slant
MOST_PIXELS = 60_000_000  # A picture that would grow past this is read as it is.
LONGEST_SIDE_PX = 32_000  # the most that OpenCV warps


@dataclass(frozen=True)
class Slant:
    """A foreshortening: a coin looks `stretch` times too short in `direction`, in radians from the x axis."""

    stretch: float = 1.0
    direction: float = 0.0

    @classmethod
    def of(cls, pose: Pixels) -> "Slant":
        """Of a coin, from the matrix that takes the unit disc to it."""
        (a, b), (c, d) = pose[:, :2].tolist()
        turning, mirroring = complex(a + d, c - b), complex(a - d, c + b)
        long, short = abs(turning) + abs(mirroring), abs(abs(turning) - abs(mirroring))
        return cls(long / max(short, 1e-6), (cmath.phase(turning * mirroring) + math.pi) / 2)

    @classmethod
    def shared_by(cls, poses: Sequence[Pixels]) -> "Slant":
        """The median slant of these coins, which passes over one that leans on something."""
        slants = [cls.of(pose) for pose in poses]
        points = np.array([cmath.rect(math.log(each.stretch), 2 * each.direction) for each in slants])
        size, angle = cmath.polar(complex(np.median(points.real), np.median(points.imag)))
        return cls(math.exp(size), angle / 2)

    @property
    def degrees(self) -> float:
        """The angle from straight above."""
        return math.degrees(math.acos(1 / self.stretch))

    @property
    def matrix(self) -> Pixels:
        """The 2x2 matrix that undoes it."""
        short = np.array([math.cos(self.direction), math.sin(self.direction)])
        matrix: Pixels = np.eye(2) + (self.stretch - 1) * np.outer(short, short)
        return matrix

    def stretch_beyond(self, other: "Slant") -> float:
        """The stretch that is left of this slant once the other is undone."""
        return Slant.of(other.matrix @ np.linalg.inv(self.matrix)).stretch


def steep_slant(bgr: Pixels, penny_px: float | None) -> Slant:
    """The slant that makes something round, in a picture with no known coin. No slant if none does.

    A camera that leans is seldom rolled as well, so only the picture's own two directions are tried.
    """
    if penny_px:
        scale = min(1, 2 * RING_PX * STEEP_STRETCHES[-1] / penny_px)
    else:
        scale = min(1, math.sqrt(ANY_SIZE_PIXELS / (bgr.shape[0] * bgr.shape[1])))
    small = resized(bgr, scale, stride=3)
    if cv2.morphologyEx(small, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)).max() < BARE_LEVELS:
        return Slant()

    def strength(slant: Slant) -> float:
        height, width = small.shape[:2]
        # Narrowing a coin's long side is cheaper than stretching its short one.
        size = (width / slant.stretch, height) if slant.direction else (width, height / slant.stretch)
        narrowed = cv2.resize(small, [max(1, round(side)) for side in size], interpolation=cv2.INTER_AREA)
        if penny_px:
            rings = circles_of_width(narrowed, penny_px * scale / slant.stretch)
        else:
            rings = plainest_circles(narrowed, 1.7 * RING_PX / slant.stretch, math.inf, ANY_SIZE_TRIES)
        return rings[0].strength if rings else 0.0

    trials = [Slant(stretch, direction) for stretch in STEEP_STRETCHES for direction in (math.pi / 2, 0)]
    best, slant = max(((strength(slant), slant) for slant in trials), key=lambda trial: trial[0])
    return slant if best > STEEP_STRENGTH and best > STEEP_GAIN * strength(Slant()) else Slant()


class Straightened:
    """A picture that is stretched until a slant is undone. A coin keeps its longer width."""

    def __init__(self, bgr: Pixels, slant: Slant | None) -> None:
        self.bgr = bgr
        self._back: Pixels | None = None
        if slant:
            height, width = bgr.shape[:2]
            corners = np.array([(0, 0), (width, 0), (0, height), (width, height)]) @ slant.matrix
            warp = np.column_stack([slant.matrix, -corners.min(axis=0)])
            size = np.ceil(np.ptp(corners, axis=0)).astype(int).tolist()
            if size[0] * size[1] <= MOST_PIXELS and max(size) <= LONGEST_SIDE_PX:
                self.bgr = cv2.warpAffine(
                    bgr, warp, size, flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE
                )
                self._back = cv2.invertAffineTransform(warp)

    def in_original(self, pose: Pixels) -> Pixels:
        """Take a pose in the straightened picture back to the one that the camera took."""
        return pose if self._back is None else self._back @ np.vstack([pose, (0, 0, 1)])

    def place_in_original(self, x: float, y: float) -> tuple[float, float]:
        if self._back is not None:
            x, y = (self._back @ (x, y, 1)).tolist()
        return x, y
