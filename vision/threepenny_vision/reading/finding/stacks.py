"""Part two coins that lie so nearly on top of each other that neither was seen as a whole coin."""

from collections.abc import Iterator

import numpy as np

from threepenny_vision.pixels import Pixels
from threepenny_vision.reading.finding.behind import Crescent, Footprint, crescent_at, crescents_behind
from threepenny_vision.reading.finding.circles import Circle
from threepenny_vision.reading.finding.search import Thing

LEAST_STRENGTH, LEAST_WHOLENESS = 0.35, 0.6  # of the ring and the rim that a stack shows

# In a penny's radii.
ONE_COIN = 0.92, 1.08
OVAL_WIDTH = 0.9, 1.15
LEAST_OVAL = 0.07  # half its length less half its width
MOST_SIZE = 1.05  # of the two rims; the ends of a tilted nickel are wider
APART = 0.2, 0.9  # between the two centres


def stacks_at(bgr: Pixels, thing: Thing, radius: float) -> Iterator[tuple[Crescent, Crescent]]:
    """Pairs of rims of this radius that make up an unread thing, each as far as it shows beside the other."""
    if thing.circle.strength < LEAST_STRENGTH or thing.cutout.wholeness < LEAST_WHOLENESS:
        return
    for one, other in _rough_pairs(bgr, thing, radius):
        first = crescent_at(bgr, one, [_footprint(other)])
        second = first and crescent_at(bgr, other, [_footprint(first.circle)])
        if not (first and second) or first.circle.r + second.circle.r > 2 * MOST_SIZE * radius:
            continue
        if APART[0] < first.circle.gap(second.circle) / radius < APART[1]:
            yield first, second


def _rough_pairs(bgr: Pixels, thing: Thing, radius: float) -> Iterator[tuple[Circle, Circle]]:
    """The thing's rim has followed either the oval that both coins make, or one of them."""
    circle = thing.circle
    axes, (long, short), _ = np.linalg.svd(thing.pose[:, :2] / radius)
    if OVAL_WIDTH[0] < short < OVAL_WIDTH[1] and long > max(ONE_COIN[1], short + LEAST_OVAL):
        x, y = (axes[:, 0] * (long - 1) * radius).tolist()
        yield Circle(circle.x + x, circle.y + y, radius), Circle(circle.x - x, circle.y - y, radius)
    elif ONE_COIN[0] < circle.r / radius < ONE_COIN[1] and not thing.cutout.is_round:
        for crescent in crescents_behind(bgr, circle, radius, [_footprint(circle)]):
            yield circle, crescent.circle


def _footprint(circle: Circle) -> Footprint:
    return Footprint(np.array([[circle.r, 0, circle.x], [0, circle.r, circle.y]]))
