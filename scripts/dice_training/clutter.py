"""Grounds, and things that are no dice. A sprite is BGR multiplied by its cover, then that cover."""

import csv
import json
import string
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import skimage.data
from numpy.random import Generator

from dice_training import paint
from dice_training.cubes import LAYOUTS
from threepenny_vision.pixels import Pixels

SIZE = 64
# Public-domain and CC0 photos that come with scikit-image, for the look of real things.
SUNDRIES = ("astronaut", "brick", "camera", "chelsea", "coffee", "grass", "gravel", "rocket", "text")
_DOWN, _ACROSS = (np.mgrid[:SIZE, :SIZE].astype(np.float32) + 0.5) * 2 / SIZE - 1
_RADIUS = np.hypot(_ACROSS, _DOWN)


@dataclass(frozen=True)
class Photos:
    """Real coins, cut to their rims, and real scenes that hold no die."""

    coins: list[Pixels]
    scenes: list[Pixels]

    @classmethod
    def load(cls, pennies: Path) -> "Photos":
        with (pennies / "faces.csv").open(encoding="utf-8", newline="") as file:
            faces = [cv2.imread(str(pennies / row["file"])) for row in csv.DictReader(file)]
        coins, scenes = [face[20:-20, 20:-20] for face in faces], []
        for label in map(json.loads, (pennies / "learn/labels.jsonl").read_text().splitlines()):
            scenes.append(cv2.imread(str(pennies / "learn" / label["file"])))
            for coin in label["coins"]:
                coins.append(cv2.getRectSubPix(scenes[-1], (int(2 * coin["r"]),) * 2, (coin["x"], coin["y"])))
        scenes += [cv2.imread(str(file)) for file in sorted((pennies / "foreign").glob("*.jpg"))]
        for photo in (getattr(skimage.data, name)() for name in SUNDRIES):
            scenes += [cv2.cvtColor(photo, cv2.COLOR_RGB2BGR if photo.ndim == 3 else cv2.COLOR_GRAY2BGR)] * 3
        scenes += faces[::60]
        return cls([cv2.resize(coin, (SIZE, SIZE), interpolation=cv2.INTER_AREA) for coin in coins], scenes)

    def tile(self, rng: Generator, size: int) -> Pixels:
        """A square from a scene, at any zoom."""
        scene = self.scenes[rng.integers(len(self.scenes))]
        shorter = min(scene.shape[:2])
        width = min(shorter, int(paint.log_uniform(rng, 120, 1.4 * shorter)))
        top, left = (rng.integers(extent - width + 1) for extent in scene.shape[:2])
        window = scene[top : top + width, left : left + width]
        return cv2.resize(window, (size, size), interpolation=cv2.INTER_AREA)


def ground(rng: Generator, size: int, photos: Photos) -> Pixels:
    base, kind = paint.colour(rng), rng.random()
    if kind < 0.1:
        return photos.tile(rng, size) / np.float32(255)
    grain = paint.clouds(rng, size, int(paint.log_uniform(rng, 8, size))) * paint.log_uniform(rng, 0.005, 0.2)
    if kind < 0.28:  # Wood or cloth.
        grain += paint.clouds(rng, size, rng.integers(2, 12), rng.integers(20, 120)) * rng.uniform(0.03, 0.2)
    marks = np.zeros((size, size), np.uint8)
    if kind > 0.65:
        (_print, _ruling, _dots, _shapes, _shapes)[rng.integers(5)](rng, marks)
    plain = base * (1 + grain[..., None])
    marked = paint.blend(plain, paint.colour(rng), marks * np.float32(rng.uniform(0.3, 1) / 255))
    return paint.turned(marked, rng.uniform(0, 360))


def _print(rng: Generator, mask: Pixels) -> None:
    scale, letters = paint.log_uniform(rng, 0.3, 2), list(string.ascii_letters + string.digits + "...::  oO0")
    for y in range(10, len(mask) + 20, int(scale * rng.uniform(28, 60))):
        text, font = "".join(rng.choice(letters, 30)), int(rng.choice(paint.FONTS))
        cv2.putText(mask, text, (0, y), font, scale, 255, int(rng.integers(1, 3)), cv2.LINE_AA)


def _ruling(rng: Generator, mask: Pixels) -> None:
    lines = np.arange(len(mask)) % rng.integers(6, 50) < rng.integers(1, 4)
    mask[lines] = mask[:, lines] = 255


def _dots(rng: Generator, mask: Pixels) -> None:
    """Polka dots and perforations, or spots that lie as pips do, with no die under them."""
    radius = int(rng.integers(2, 6))
    pitch = radius * rng.uniform(2.4, 6)
    if rng.random() < 0.4:
        steps = np.arange(0, len(mask), pitch)
        spots = np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2)
    else:
        spots = np.vstack([np.array(LAYOUTS[v]) * pitch + rng.uniform(0, len(mask), 2) for v in LAYOUTS])
    for x, y in spots:
        cv2.circle(mask, (int(x), int(y)), radius, 255, cv2.FILLED, cv2.LINE_AA)


def _shapes(rng: Generator, mask: Pixels) -> None:
    """The edges of trays and sheets, cables, stains and crumbs."""
    for _ in range(int(paint.log_uniform(rng, 1, 40))):
        (a, b), level = rng.integers(-40, len(mask) + 40, (2, 2)).tolist(), int(rng.integers(256))
        kind = rng.random()
        if kind < 0.25:
            cv2.rectangle(mask, a, b, level, cv2.FILLED)
        elif kind < 0.5:
            cv2.line(mask, a, b, level, int(paint.log_uniform(rng, 1, 30)), cv2.LINE_AA)
        else:
            axes = (paint.log_uniform(rng, 2, 14) * rng.uniform(0.6, 1, 2)).astype(int).tolist()
            cv2.ellipse(mask, a, axes, rng.uniform(0, 180), 0, 360, level, cv2.FILLED, cv2.LINE_AA)


def thing(rng: Generator, photos: Photos) -> tuple[Pixels, float]:
    """A sprite, and its width in dice."""
    kind = rng.random()
    if kind < 0.4:
        return _sprite(_coin(rng, photos), _disc(0.98)), rng.uniform(0.9, 1.8)
    if kind < 0.46:  # Coins in a square tray or on a sheet, or one in a holder.
        card = np.full((SIZE, SIZE, 3), paint.colour(rng))
        card = cv2.resize(card, None, fx=2, fy=2)
        count, width = (1, rng.uniform(70, 100)) if kind < 0.415 else (rng.integers(1, 7), rng.uniform(7, 16))
        for at in rng.normal(SIZE, 4 if width > 30 else 24, (count, 2)):
            place(card, _sprite(_coin(rng, photos), _disc(0.98)), at, width, 0)
        return _sprite(card, np.ones((2 * SIZE, 2 * SIZE), np.float32)), rng.uniform(1.2, 3)
    return (_washer, _washer, _button, _marker, _bead, _tile, _keys)[rng.integers(7)](rng), rng.uniform(
        0.7, 2
    )


def _disc(radius: float, x: float = 0, y: float = 0) -> Pixels:
    return np.clip((radius - np.hypot(_ACROSS - x, _DOWN - y)) * SIZE / 2 + 0.5, 0, 1).astype(np.float32)


def _sprite(bgr: Pixels, cover: Pixels) -> Pixels:
    return np.dstack([bgr * cover[..., None], cover]).astype(np.float32)


def _coin(rng: Generator, photos: Photos) -> Pixels:
    coin = photos.coins[rng.integers(len(photos.coins))] / np.float32(255)
    if rng.random() < 0.3:
        coin = coin.mean(axis=2, keepdims=True) * np.float32((rng.uniform(0.5, 1.05), rng.uniform(0.9, 1), 1))
    if rng.random() < 0.15:  # A spot of corrosion.
        spot = paint.blur(_disc(rng.uniform(0.1, 0.3), *rng.normal(0, 0.25, 2)), rng.uniform(0.5, 2))
        coin = paint.blend(coin, paint.black(rng), spot * rng.uniform(0.5, 1))
    return (coin + (coin - coin.mean()) * rng.uniform(-0.3, 0.8)).clip(0) * rng.uniform(0.5, 1.5)


def _metal(rng: Generator) -> Pixels:
    sheen = paint.clouds(rng, SIZE, rng.integers(2, 14)) * rng.uniform(0, 0.2)
    ridges = np.sin(_RADIUS * rng.uniform(4, 20)) * rng.uniform(0, 0.15) * rng.integers(2)
    base = paint.colour(rng) if rng.random() < 0.4 else np.full(3, rng.uniform(0.3, 0.9))
    return base * (1 + sheen + ridges)[..., None]


def _washer(rng: Generator) -> Pixels:
    """Also nuts, and coins with a hole or of two metals."""
    rim = paint.polygon(np.zeros((SIZE, SIZE), np.uint8), 31, 6) / 255 if rng.random() < 0.25 else _disc(0.98)
    hole = _disc(rng.uniform(0.22, 0.7))
    if rng.random() < 0.2:
        return _sprite(paint.blend(_metal(rng), _metal(rng), hole), rim)
    return _sprite(_metal(rng), rim * (1 - hole))


def _button(rng: Generator) -> Pixels:
    pitch, radius = rng.uniform(0.14, 0.26), rng.uniform(0.07, 0.13)
    holes = sum(_disc(radius, u * pitch, v * pitch) for u, v in LAYOUTS[rng.choice((2, 4))])
    return _sprite(_metal(rng), _disc(0.98) * (1 - holes).clip(0))


def _marker(rng: Generator) -> Pixels:
    """A card with a square marker, of the tokens' family or a coarser one."""
    cells = np.pad(rng.random((rng.choice((4, 6, 6, 6)),) * 2) < 0.5, 1)
    card = np.pad(cells, rng.integers(1, 3), constant_values=True).astype(np.float32)
    card = cv2.resize(card, (SIZE, SIZE), interpolation=cv2.INTER_AREA)
    return _sprite(paint.blend(paint.black(rng), paint.white(rng), card), np.ones_like(card))


def _bead(rng: Generator) -> Pixels:
    """A glass counter or a sweet, with the lamps' reflections."""
    bead = paint.colour(rng) * (1 - rng.uniform(0, 0.6) * _RADIUS**2)[..., None]
    for _ in range(rng.integers(1, 4)):
        glint = _disc(rng.uniform(0.04, 0.18), *rng.normal(0, 0.3, 2))
        bead = bead + paint.blur(glint, rng.uniform(0.5, 3))[..., None]
    return _sprite(bead, _disc(0.98))


def _tile(rng: Generator) -> Pixels:
    """A key, a lettered tile, or a die with other than six sides."""
    body, sides = paint.colour(rng), int(rng.choice((3, 4, 4, 5, 6, 10)))
    outline = paint.polygon(np.zeros((SIZE, SIZE), np.uint8), 31, sides, np.pi / sides) / 255
    facet = paint.polygon(np.zeros((SIZE, SIZE), np.uint8), 24, int(rng.choice((3, 5, sides)))) / 255
    mark = np.pad(paint.glyph(rng, SIZE - 2 * (margin := int(rng.integers(8, 20)))), margin)
    shaded = body * (1 - rng.uniform(0, 0.4) * (1 - facet))[..., None]
    return _sprite(paint.blend(shaded, paint.ink_for(rng, body), mark), outline)


def _keys(rng: Generator) -> Pixels:
    """Part of a keyboard or a grille."""
    body, count = paint.colour(rng), int(rng.integers(2, 5))
    width = SIZE // count
    inside = np.pad(np.ones((width - 4, width - 4), np.float32), 2)
    marks = np.block([[paint.glyph(rng, width) for _ in range(count)] for _ in range(count)])
    keys = paint.blend(paint.colour(rng), body, np.tile(inside, (count, count)))
    return _sprite(paint.blend(keys, paint.ink_for(rng, body), marks * rng.random()), np.ones_like(marks))


def fingers(rng: Generator) -> Pixels:
    """One to four fingertips with nails, in a sprite that is about five dice wide."""
    size = 2 * SIZE
    cover, nails = np.zeros((2, size, size), np.uint8)
    for number in range(rng.integers(1, 5)):
        x, tip = 22 + 28 * number, int(rng.integers(16, 60))
        cv2.line(cover, (x + int(rng.integers(-6, 7)), tip), (x, size), 255, 24, cv2.LINE_AA)
        cv2.ellipse(nails, (x, tip + 2), (7, 9), 0, 0, 360, 255, cv2.FILLED, cv2.LINE_AA)
    skin = np.float32((rng.uniform(0.5, 0.75), rng.uniform(0.68, 0.8), 1)) * rng.uniform(0.25, 0.95)
    creases = 1 + 0.05 * paint.clouds(rng, size, 10, 40)
    hand = skin * (creases * paint.blur(cover / np.float32(255), 5))[..., None]
    nail = paint.colour(rng) if rng.random() < 0.3 else skin * 1.15
    return _sprite(paint.blend(hand, nail, nails / 255 * rng.integers(2)), cover / 255)


def place(
    scene: Pixels, sprite: Pixels, at: Pixels, width: float, degrees: float, shadow: Pixels | None = None
) -> Pixels:
    """Draw a sprite, and return its cover. `shadow` is x and y of its throw, its blur and its depth."""
    size, scale = len(sprite), width / len(sprite)
    if scale < 0.6:
        sprite = paint.blur(sprite, 0.4 / scale)
    move = cv2.getRotationMatrix2D(((size - 1) / 2, (size - 1) / 2), degrees, scale)
    move[:, 2] += at - (size - 1) / 2
    drawn = cv2.warpAffine(sprite, move, scene.shape[:2])
    cover = np.ascontiguousarray(drawn[..., 3])
    if shadow is not None and cover.any():
        outline = cv2.convexHull(cv2.findNonZero((cover >= cover.max() / 2).view(np.uint8)))
        swept = cv2.convexHull(np.concatenate([outline, outline + np.int32(shadow[:2])]))
        dark = paint.blur(cv2.fillConvexPoly(np.zeros_like(cover), swept, float(shadow[3])), shadow[2])
        scene *= cv2.merge([1 - dark] * 3)
    scene *= cv2.merge([1 - cover] * 3)
    scene += cv2.cvtColor(drawn, cv2.COLOR_BGRA2BGR)
    return cover
