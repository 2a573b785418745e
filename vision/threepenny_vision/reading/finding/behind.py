"""Find a coin that lies under another, by the part of its rim that shows.

A coin's shadow makes a crescent too, and so does its own edge when it is seen from the side. A shadow
keeps the ground's hue, and an edge is no wider than the coin is thick.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from threepenny_vision.pixels import Pixels
from threepenny_vision.reading.faces.relief import NO_MAP, RIM_PX
from threepenny_vision.reading.finding.circles import Circle, edges_of, opponent_colours, square_of
from threepenny_vision.reading.finding.rims import ANGLES, REACH, Cutout, taken_as_round

# The rough search, in a small copy of the upper coin's surroundings.
COIN_PX = 16  # a coin's radius in that copy
SIDE_PX = 100
LARGE, LARGE_SIDE_PX = 1.2, 144  # for an upper coin that is so many times wider than the lower
RING_WIDTH_PX = 0.9
RIM_MARGIN = 1.08  # radii; the upper coin's own rim makes edges this far out
LEAST_VOTES = 0.38  # along the part of a ring that shows
MOST_TRIES = 3

# What must show, as shares of the rim.
LEAST_SHOWN = 0.2
LEAST_EDGED = 0.75  # of what is not hidden

# The fit of the rim, in radii.
STEPS = np.linspace(0.84, 1.16, 17)
AROUND = np.exp(1j * ANGLES)
TERMS = np.column_stack([np.ones(len(ANGLES)), AROUND.real, AROUND.imag])
STIFFNESS = np.diag([1.5, 0.05, 0.05])  # A short arc says little about size, and the coins are alike.
ON_THE_RIM = 0.03

FURTHEST = 1.9  # radii between centres; a coin that is further off is found in the open

LEAST_REDNESS = 1.04  # red over green

# How far a shadow's hue strays from the ground's, in the logarithms of the colours' ratios.
LEAST_HUE_CHANGE = 0.1  # red over green
MOST_YELLOWING = 0.45  # green over blue


@dataclass(frozen=True)
class Footprint:
    """Where a coin lies in the picture: a 2x3 matrix that takes the unit disc to it."""

    pose: Pixels

    def radii_at(self, points: Pixels) -> Pixels:
        """How far each point, given as x + iy, is from the coin's middle, in its radii."""
        (a, b, x), (c, d, y) = cv2.invertAffineTransform(self.pose).tolist()
        radii: Pixels = np.hypot(a * points.real + b * points.imag + x, c * points.real + d * points.imag + y)
        return radii


@dataclass(frozen=True)
class Crescent:
    """The part of a coin that others leave in view."""

    circle: Circle
    cutout: Cutout
    shown: Pixels  # 1 where the cut-out's pixel is under no other coin, and 0 elsewhere
    colour: Pixels  # blue, green and red, just inside the rim
    ground: Pixels  # the same just outside it

    @property
    def is_red(self) -> bool:
        _, green, red = self.colour + 4
        return bool(red >= LEAST_REDNESS * green)

    @property
    def has_its_own_colour(self) -> bool:
        """Whether it is no mere shade of the ground. A second lamp tints shadows yellow or blue."""
        blue, green, red = change = np.log((self.colour + 4) / (self.ground + 4))
        darkening = -float(change.mean())
        reddened = abs(red - green) > LEAST_HUE_CHANGE * (1 + abs(darkening))
        return bool(reddened or abs(green - blue) > MOST_YELLOWING or darkening < -LEAST_HUE_CHANGE)

    @property
    def detail(self) -> tuple[float, float]:
        """How much fine detail it has: times that of the ground beside it, and of the coin on top."""
        light = np.log(cv2.cvtColor(self.cutout.bgr, cv2.COLOR_BGR2GRAY) + np.float32(8))
        fine = np.abs(cv2.GaussianBlur(light, (0, 0), 0.8) - cv2.GaussianBlur(light, (0, 0), 2))
        radii, shown = Footprint(self.cutout.rim).radii_at(_points(len(light))), self.shown > 0
        own, ground, upper = (
            cv2.mean(fine, part.view(np.uint8))[0] + 1e-4
            for part in (shown & (radii < 1.02), shown & (radii > 1.1), ~shown)
        )
        return own / ground, own / upper


def crispness(cutout: Cutout) -> float:
    """How abrupt a rim is: the change of colour across 2 px of it, as a share of that across 8 px."""
    radius = float(np.sqrt(abs(np.linalg.det(cutout.rim[:, :2]))))
    spokes = complex(*cutout.rim[:, 2]) + (radius + np.arange(-9, 10)[:, None]) * AROUND[cutout.edged]
    colours = cv2.blur(_sampled(opponent_colours(cutout.bgr).astype(np.float32), spokes), (3, 1))

    def steepest(span: int) -> Pixels:
        change = np.linalg.norm(colours[span:] - colours[:-span], axis=2)
        near_the_rim: Pixels = change[len(change) // 2 - 2 : len(change) // 2 + 3].max(axis=0)
        return near_the_rim

    return float(np.median(steepest(2) / (steepest(8) + 1e-6)))


def crescents_behind(bgr: Pixels, upper: Circle, radius: float, coins: Sequence[Footprint]) -> list[Crescent]:
    """Rims of this radius that run in under the upper coin, likeliest first. `coins` includes that coin."""
    fitted = (crescent_at(bgr, circle, coins) for circle in _partial_rings(bgr, upper, radius, coins))
    return [crescent for crescent in fitted if crescent]


def _partial_rings(bgr: Pixels, upper: Circle, radius: float, coins: Sequence[Footprint]) -> list[Circle]:
    side_px = SIDE_PX if upper.r < LARGE * radius else LARGE_SIDE_PX
    side = round(side_px * radius / COIN_PX)
    left, top = round(upper.x - (side - 1) / 2), round(upper.y - (side - 1) / 2)
    steps = (np.arange(side_px, dtype=np.float32) + 0.5) * side / side_px - 0.5
    points = (left + steps) + 1j * (top + steps[:, None])
    shown = (_radii_from_nearest(points, coins) > RIM_MARGIN).astype(np.float32)
    edges = edges_of(square_of(bgr, left, top, side, side_px / side)) * shown[..., None]
    directions, weights = _ring_spectra(side_px)
    votes = cv2.idft(cv2.mulSpectrums(cv2.dft(edges), directions, 0, conjB=True))[..., 0]
    share = cv2.idft(cv2.mulSpectrums(cv2.dft(shown), weights, 0, conjB=True))
    votes = votes / (np.maximum(share, LEAST_SHOWN) + 0.05)
    votes[np.abs(points - complex(upper.x, upper.y)) > (FURTHEST - 1) * radius + max(radius, upper.r)] = 0
    peaks = np.flatnonzero((votes >= cv2.dilate(votes, np.ones((5, 5), np.uint8))) & (votes > LEAST_VOTES))
    best = sorted(peaks.tolist(), key=lambda index: -votes.flat[index])[:MOST_TRIES]
    return [
        Circle(float(points.flat[i].real), float(points.flat[i].imag), radius, float(votes.flat[i]))
        for i in best
    ]


@cache
def _ring_spectra(side_px: int) -> tuple[Pixels, Pixels]:
    """Of a ring's doubled edge angles, and of the plain ring."""
    offsets = np.fft.fftfreq(side_px, 1 / side_px)
    place = offsets + 1j * offsets[:, None]
    weight = np.exp(-0.5 * ((np.abs(place) - COIN_PX) / RING_WIDTH_PX) ** 2)
    weight /= weight.sum() * weight.size
    directions = (weight * np.exp(2j * np.angle(place))).astype(np.complex64)
    return cv2.dft(directions.view(np.float32).reshape(side_px, side_px, 2)), cv2.dft(
        weight.astype(np.float32)
    )


def _radii_from_nearest(points: Pixels, coins: Sequence[Footprint]) -> Pixels:
    radii: Pixels = np.min([coin.radii_at(points) for coin in coins], axis=0)
    return radii


def crescent_at(bgr: Pixels, circle: Circle, coins: Sequence[Footprint]) -> Crescent | None:
    """Fit a circle to the rim that shows near this one. None unless that is edged nearly all along."""
    patch = taken_as_round(bgr, circle, REACH)
    origin, middle = complex(patch.left, patch.top), complex(*patch.rim[:, 2])
    smooth = cv2.blur(patch.bgr, (3, 3))
    spokes = middle + RIM_PX * STEPS[:, None] * AROUND
    in_view = _radii_from_nearest(origin + patch.zoom * spokes, coins) > RIM_MARGIN
    change = cv2.Sobel(opponent_colours(_sampled(smooth, spokes)), cv2.CV_32F, 0, 1, ksize=1)
    edge = np.linalg.norm(change, axis=2) * in_view

    fit = np.array([1.0, 0, 0])
    for tolerance in (0.08, 0.04, 0.03):
        near = edge * np.exp(-0.5 * ((STEPS[:, None] - TERMS @ fit) / tolerance) ** 2)
        crossing = STEPS[near.argmax(axis=0)]
        weighted = TERMS.T * np.minimum(near.max(axis=0) / (0.5 * near.max() + 1e-6), 1)
        fit = np.linalg.solve(weighted @ TERMS + STIFFNESS, weighted @ crossing + STIFFNESS[0])
    size, centre = float(fit[0]) * RIM_PX, middle + RIM_PX * complex(fit[1], fit[2])
    shows = _radii_from_nearest(origin + patch.zoom * (centre + size * AROUND), coins) > RIM_MARGIN
    # The raised rim has an inner edge too, so the strongest edge need not be the outer one.
    on_rim = (edge * (np.abs(STEPS[:, None] - TERMS @ fit) < ON_THE_RIM)).max(axis=0)
    edged = shows & (on_rim > 0.6 * edge.max(axis=0))
    if shows.mean() < LEAST_SHOWN or edged.sum() < LEAST_EDGED * shows.sum():
        return None

    rim = np.array([[size, 0, centre.real], [0, size, centre.imag]])
    cutout = Cutout(patch.bgr, patch.left, patch.top, patch.zoom, rim, edged)
    shown = _radii_from_nearest(origin + patch.zoom * _points(len(patch.bgr)), coins) > RIM_MARGIN
    colour, ground = (
        np.median(_sampled(smooth, centre + size * np.outer(radii, AROUND[shows])).reshape(-1, 3), axis=0)
        for radii in ((0.92, 0.95), (1.08, 1.12))
    )
    return Crescent(cutout.circle(rim, circle.strength), cutout, shown.astype(np.float32), colour, ground)


def _points(side: int) -> Pixels:
    """The place of each pixel in a square, as x + iy."""
    steps = np.arange(side, dtype=np.float32)
    return steps + 1j * steps[:, None]


def _sampled(picture: Pixels, points: Pixels) -> Pixels:
    grid = np.dstack([points.real, points.imag]).astype(np.float32)
    return cv2.remap(picture, grid, NO_MAP, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
