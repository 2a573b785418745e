"""Tell an unread coin from other roundish things, such as a fingertip or a die with rounded corners."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from threepenny_vision.pixels import Pixels
from threepenny_vision.reading.faces.relief import NO_MAP, RIM_PX, upright
from threepenny_vision.reading.finding.circles import opponent_colours
from threepenny_vision.reading.finding.rims import Cutout

AROUND = np.exp(2j * np.pi * np.arange(96) / 96)
RIM_BAND = np.outer(np.linspace(0.96, 1.04, 5), AROUND)  # in radii

# What counts as square. A perfect square measures 1 and 0.64, and a coin under 0.2 for the first.
SQUARE, FOUR_SIDED = 0.5, 0.3

# What counts as a pip.
FACE = 0.85  # radii; the shading of a die's edge lies further out
LEAST_CONTRAST = 18  # grey levels
PIP_AREAS = (0.008, 0.14)  # of the face
PIP_FILL = 0.93  # of the ellipse with its moments; a blotch or a glint is ragged
PIP_ASPECT = 1.8  # on a face seen at a slant
LONE_PIP_OFFSET = 0.35  # radii from the middle
# What counts as a die.
PIP_SHARE = 0.8  # of all that stands out inside the face, unless three or more are alike
MOST_TEXTURE = 0.16  # of the pips' contrast; plastic is plain


@dataclass(frozen=True)
class Outline:
    """How the edges near a rim run. Each measure is 1 at most, and 0 by chance."""

    all_round: float  # along the rim
    worst_quarter: float  # the same; a fingertip is open on one side
    squareness: float  # in just two directions at right angles, as on a die or a printed card

    @property
    def is_square(self) -> bool:
        """Wood grain runs one way too, but does not close."""
        return self.squareness > SQUARE and self.worst_quarter > FOUR_SIDED


def outline_of(cutout: Cutout) -> Outline:
    colours = cv2.GaussianBlur(opponent_colours(cutout.bgr), (0, 0), 1)
    band = cv2.transform(np.dstack([RIM_BAND.real, RIM_BAND.imag]).astype(np.float32), cutout.rim)
    gx, gy = (
        cv2.remap(cv2.Sobel(colours, cv2.CV_32F, *order), band, NO_MAP, cv2.INTER_LINEAR)
        for order in ((1, 0), (0, 1))
    )
    doubled = np.square(gx + 1j * gy).sum(axis=(0, 2))
    energy = (gx * gx + gy * gy).sum(axis=(0, 2))
    doubled /= energy + 0.1 * np.median(energy) + 0.5
    along = (doubled / AROUND**2).real
    squareness = abs(np.square(doubled).sum()) / (np.square(np.abs(doubled)).sum() + 1e-6)
    quarter = len(AROUND) // 4
    quarters = np.convolve(np.tile(along, 2), np.ones(quarter) / quarter, "valid")
    return Outline(float(along.mean()), float(quarters.min()), float(squareness))


def has_pips(cutout: Cutout) -> bool:
    """Whether the face is plain but for a few round spots."""
    side = round(2 * RIM_PX)
    face = cv2.blur(upright(cutout.bgr, cutout.rim, side), (3, 3))
    offsets = (np.arange(side) - (side - 1) / 2) / RIM_PX
    radius = np.hypot(offsets, offsets[:, None])
    inside = radius < FACE
    unlike = np.abs(face - np.median(face[inside], axis=0)).max(axis=2)
    contrast = np.percentile(unlike[radius < 0.8 * FACE], 99)
    if contrast < LEAST_CONTRAST or np.percentile(unlike[inside], 35) > MOST_TEXTURE * contrast:
        return False
    count, labels = cv2.connectedComponents((unlike > 0.6 * contrast).astype(np.uint8))
    blobs = [blob for label in range(1, count) if radius[blob := labels == label].mean() < 0.9 * FACE]
    pips = [blob for blob in blobs if _is_pip(blob, int(inside.sum()))]
    if not pips or (len(pips) == 1 and radius[pips[0]].mean() > LONE_PIP_OFFSET):
        return False
    areas = [int(pip.sum()) for pip in pips]
    return (len(pips) > 2 and max(areas) < 2 * min(areas)) or bool(sum(areas) > PIP_SHARE * np.sum(blobs))


def _is_pip(blob: Pixels, face_area: int) -> bool:
    area = np.count_nonzero(blob)
    if not PIP_AREAS[0] < area / face_area < PIP_AREAS[1]:
        return False
    short, long = 2 * np.sqrt(np.linalg.eigvalsh(np.cov(np.nonzero(blob))).clip(0))
    return bool(long < PIP_ASPECT * short and area > PIP_FILL * math.pi * short * long)
