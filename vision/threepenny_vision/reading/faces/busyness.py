"""Where a face is busy and where it is bare.

Flat light and JPEG scramble the edges of fine lettering, but leave it busier than the field round it.
A relief may carry this as a third channel.
"""

import cmath
import math
from collections.abc import Sequence
from functools import cached_property

import cv2
import numpy as np

from threepenny_vision.pixels import Pixels
from threepenny_vision.reading.faces.relief import CONCENTRIC, LOGARITHM, Polar, angle_of, fourier

DETAIL_PX, PATCH_PX, SURROUND_PX = 1.5, 1.3, 12.0  # blurs
HALF_BUSY = 2.0  # times the face's usual energy; a glint counts for little more than a letter
SPREAD = 0.16  # over a face, which sets its weight beside the edges
BROAD_WAVES = 14  # per turn of the rim
LAMP_WAVES = 2  # A lamp at one side makes so many, or fewer, round any ring.


def with_busyness(relief: Pixels, grey: Pixels) -> Pixels:
    """The relief of this grey picture of a coin, with a third channel that is high where the face is busy."""
    light = cv2.LUT(grey, LOGARITHM)
    energy = _blurred(np.square(light - _blurred(light, DETAIL_PX)), PATCH_PX)
    middle = np.s_[len(grey) // 4 : -len(grey) // 4]
    busy = energy / (energy + HALF_BUSY * float(np.median(energy[middle, middle])) + 1e-9)
    busy -= _blurred(busy, SURROUND_PX)
    return np.dstack([relief, busy * (SPREAD / (float(busy[middle, middle].std()) + 1e-9))])


def _blurred(picture: Pixels, sigma: float) -> Pixels:
    return cv2.GaussianBlur(picture, (0, 0), sigma)


class BusyPolar(Polar):
    """A grid for a relief with busyness, whose spectra have each ring twice: by edges, and by busyness."""

    def spectra(self, relief: Pixels, poses: Sequence[Pixels]) -> Pixels:
        rings = self._sampled(relief, poses)
        edges = np.ascontiguousarray(rings[..., :2]).view(np.complex64)[..., 0]
        # Busyness is given the doubled angle of its ring, so that a turn changes it just as it does an edge.
        turns = np.array([cmath.exp(2j * angle_of(pose)) for pose in poses], np.complex64)
        busy = rings[..., 2] * (turns[:, None, None] * np.square(self._around, dtype=np.complex64))
        return np.concatenate([fourier(edges) * self._weights, fourier(busy) * self._busy_weights], axis=1)

    @cached_property
    def _busy_weights(self) -> Pixels:
        """Busyness is a real number, so its positive waves stand for the negative ones too."""
        waves = self._waves - CONCENTRIC
        weights: Pixels = math.sqrt(2) * self._favouring_detail(waves, BROAD_WAVES) * (waves > LAMP_WAVES)
        return weights
