"""Windows on scenes, each with the answer that the network should give."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from dice_training import paint
from dice_training.scenes import SIZE, Scene
from threepenny_vision.pixels import Pixels
from threepenny_vision.reading.dice.network import HIDDEN, NO_DIE, Window, cut_out
from threepenny_vision.reading.dice.pips import PIPS_ACROSS, Pyramid, find_pips

Answer = tuple[int, float, float, float, float]  # The class, then across, down, growth and lean.
NOTHING: Answer = (NO_DIE, 0, 0, 0, 0)


@dataclass(frozen=True)
class Source:
    """A scene, and x, y and side of each window that the reader would open on it."""

    scene: Scene
    leads: Pixels

    @classmethod
    def of(cls, scene: Scene) -> "Source":
        return cls(scene, find_pips(Pyramid(scene.bgr), 3, 32)[:40, :3] * (1, 1, PIPS_ACROSS))


@dataclass(frozen=True)
class Stretched(Window):
    """A window on a picture whose pixels are not square."""

    stretch: float = 1.0

    @property
    def axes(self) -> Pixels:
        return super().axes * ((self.stretch,), (1 / self.stretch,))


Place = tuple[Scene, Window]


def sample(rng: Generator, sources: list[Source], hard: list[Place]) -> tuple[Pixels, Answer, Place | None]:
    """Some samples are near `hard` places, where the network has lately missed or invented a die."""
    again = len(hard) > 200 and rng.random() < 0.15
    while True:
        if again:
            scene, was = hard[int(rng.random() * len(hard))]
            window = _near(rng, was.x, was.y, was.side, 0.05, 0.08)
        else:
            source = sources[int(rng.random() * len(sources))]
            scene, window = source.scene, _window(rng, source)
        if window and (answer := _answer(scene, window)):
            break
    bgr = _as_if_cropped(rng, scene.bgr, window) if rng.random() < 0.15 else scene.bgr
    patch = cut_out(Pyramid(bgr), window)
    if (recolour := rng.random()) < 0.1:
        patch = cv2.cvtColor(cv2.cvtColor(patch, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    return (
        patch[..., rng.permutation(3)] if recolour > 0.7 else patch,
        answer,
        None if again else (scene, window),
    )


def _window(rng: Generator, source: Source) -> Window | None:
    kind, scene = rng.random(), source.scene
    if kind < 0.45:
        places, shift, zoom = scene.dice, 0.05, 0.1
    elif kind < 0.53:
        places, shift, zoom = scene.dice, 0.2, 0.3
    elif kind < 0.7:
        places, shift, zoom = scene.strangers * (1, 1, paint.log_uniform(rng, 0.65, 1.1)), 0.08, 0.15
    else:
        places, shift, zoom = source.leads, 0.03, 0.15
    if not len(places):
        return None
    return _near(rng, *places[int(rng.random() * len(places)), :3].tolist(), shift, zoom)


def _near(rng: Generator, x: float, y: float, side: float, shift: float, zoom: float) -> Window | None:
    across, down, growth, stretch = rng.standard_normal(4).tolist()
    x, y = x + across * shift * side, y + down * shift * side
    if not (0 <= x < SIZE and 0 <= y < SIZE):
        return None
    turn, mirrored = rng.random() * 2 * math.pi, rng.random() < 0.5
    return Stretched(x, y, side * math.exp(growth * zoom), turn, mirrored, math.exp(0.05 * stretch))


def _answer(scene: Scene, window: Window) -> Answer | None:
    """None where a die is neither clearly in the window nor clearly out of it."""
    near = [(math.hypot(die[0] - window.x, die[1] - window.y) / die[2], die) for die in scene.dice.tolist()]
    if not near:
        return NOTHING
    away, (x, y, side, value, lean, in_view) = min(near)
    if away > 0.55 or not 0.3 < side / window.side < 3:
        return NOTHING
    if away > 0.49 or not 0.4 < side / window.side < 2.2 or in_view < 0.5:
        return None
    across, down = np.linalg.solve(window.axes, (x - window.x, y - window.y))
    return int(value) if in_view == 1 else HIDDEN, across, down, math.log(side / window.side), lean


def _as_if_cropped(rng: Generator, bgr: Pixels, window: Window) -> Pixels:
    """The watcher passes small crops, whose edges the reader stretches outwards."""
    reach = int(window.side * rng.uniform(0.6, 1))
    top, left = (max(0, int(middle) - reach) for middle in (window.y, window.x))
    crop = bgr[top : int(window.y) + reach + 1, left : int(window.x) + reach + 1]
    bottom, right = SIZE - top - crop.shape[0], SIZE - left - crop.shape[1]
    return cv2.copyMakeBorder(crop, top, bottom, left, right, cv2.BORDER_REPLICATE)
