"""What lies in the mock tray at one moment, and how a camera would see it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

import cv2
import numpy as np

from threepenny_vision.media.frame import Frame
from threepenny_vision.mock import art
from threepenny_vision.pixels import Pixels

Edge = Literal["bottom", "right", "top", "left"]
EDGES: tuple[Edge, ...] = ("bottom", "right", "top", "left")
STILL_FRAMES = 2  # a still tray repeats this many, which differ only in their noise


@dataclass(frozen=True)
class Style:
    """Colours are blue, green, red. `noise` is the sensor's, in grey levels."""

    size: tuple[int, int] = (1152, 648)
    penny_px: float = 112
    felt: art.Colour = (66, 98, 34)
    wood: bool = False
    skin: art.Colour = (132, 164, 216)
    sleeve: art.Colour = (104, 66, 52)
    edge: Edge = "bottom"  # where the hand comes from
    noise: float = 1.5
    drift: float = 0.0  # how far an automatic exposure wanders, as a fraction


@dataclass(eq=False)
class Coin:
    """`place` is x + yj in pixels; see `art.coin` for the pose."""

    up: Pixels
    down: Pixels
    place: complex
    turn: float
    tilt: float = 0.0
    axis: float = 0.0
    lift: float = 0.0

    @property
    def pose(self) -> tuple[float, float, float, float]:
        return self.turn, self.tilt, self.axis, self.lift


@dataclass(eq=False)
class Prop:
    """Anything else that lies in the tray."""

    sprite: art.Sprite
    place: complex


class Stage:
    def __init__(self, style: Style, rng: np.random.Generator) -> None:
        self.coins: list[Coin] = []  # the last lies on top
        self.dice: list[Prop] = []
        self.cards: dict[int, Prop] = {}  # by their markers
        self.hand: complex | None = None
        self.in_palm: list[Coin] = []  # their places are from the middle of the palm
        self.fault: Callable[[Pixels, float], Pixels] | None = None
        self.light = 1.0
        self._style, self._rng = style, rng
        self._felt = art.felt(rng, style.size, style.felt, style.wood)
        arm = style.size[style.edge in ("top", "bottom")]
        self._hand = art.hand(style.penny_px, arm, style.skin, style.sleeve, EDGES.index(style.edge))
        self._noise = np.empty((style.size[1] + 64, style.size[0], 3), np.uint8)
        for row in self._noise:
            row[:] = np.clip(rng.normal(128.5, style.noise, row.shape), 0, 255)
        self._sprites: dict[tuple[Coin, tuple[float, ...]], art.Sprite] = {}
        self._drawn: object = None
        self._scene = self._felt
        self._frames: list[Frame] = []

    def frame(self, at: float) -> Frame:
        light = self.light * (1 + self._style.drift * np.sin(1.3 * at))
        poses = [(coin, coin.place, coin.pose) for coin in self.coins + self.in_palm]
        drawn = poses, [(prop, prop.place) for prop in (*self.cards.values(), *self.dice)], self.hand, light
        if drawn != self._drawn:
            self._frames = []
            self._drawn, self._scene = drawn, self._draw()
        if len(self._frames) < STILL_FRAMES:
            noise = self._noise[self._rng.integers(64) :][: len(self._scene)]
            self._frames.append(Frame.of(cv2.addWeighted(self._scene, light, noise, 1, -128), at))
        else:
            self._frames.append(self._frames.pop(0))
        if self.fault:
            return Frame.of(self.fault(self._frames[-1].colour(), at), at)
        return replace(self._frames[-1], at=at)

    def _draw(self) -> Pixels:
        scene = self._felt.copy()
        self._sprites = {(coin, coin.pose): self._sprite(coin) for coin in self.coins + self.in_palm}
        layers = [(prop.sprite, prop.place) for prop in (*self.cards.values(), *self.dice)]
        layers += [(self._sprite(coin), coin.place) for coin in self.coins]
        if self.hand is not None:
            layers.append((self._hand, self.hand))
            layers += [(self._sprite(coin), self.hand + coin.place) for coin in self.in_palm]
        for sprite, place in layers:
            sprite.paste(scene, place.real, place.imag)
        return scene

    def _sprite(self, coin: Coin) -> art.Sprite:
        metal = coin.up if np.cos(coin.tilt) > 0 else coin.down
        return self._sprites.get((coin, coin.pose)) or art.coin(metal, self._style.penny_px, *coin.pose)
