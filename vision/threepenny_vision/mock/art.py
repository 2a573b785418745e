"""Pictures of felt, a penny, a die and a hand. The light comes from the upper left."""

from dataclasses import dataclass

import cv2
import numpy as np

from threepenny_vision.pixels import Pixels

Colour = tuple[int, int, int]  # blue, green, red

NEW_COPPER, OLD_COPPER = np.array([96, 142, 218]), np.array([58, 92, 150])

# The hand, in pennies' diameters from the middle of the palm: knuckle, tip and width of each digit.
DIGITS = (
    ((-1.2, 0.9), (-2.85, -0.75), 0.98),
    ((-1.15, -1.0), (-1.5, -3.75), 0.84),
    ((-0.3, -1.1), (-0.38, -4.15), 0.86),
    ((0.52, -1.0), (0.72, -3.85), 0.82),
    ((1.25, -0.7), (1.75, -2.95), 0.72),
)
PALM = ((-1.5, -1.3), (-0.3, -1.6), (1.55, -1.1), (1.75, 0.4), (1.2, 2.1), (1.3, 4), (-1.2, 4), (-1.1, 2.1),
        (-1.9, 0.9))  # fmt: skip
HAND_REACH = 4.9  # from the middle of the palm to beyond the fingertips and their shadow


@dataclass(frozen=True)
class Sprite:
    """Colour to add, and how much of what lies beneath shows through, shadow included."""

    colour: Pixels
    through: Pixels
    centre: tuple[int, int]

    @classmethod
    def of(cls, bgr: Pixels, cover: Pixels, centre: tuple[int, int], height: float) -> "Sprite":
        """`cover` runs from 0 to 1; the shadow falls `height` pixels away."""
        shift = np.array([[1, 0, 0.7 * height], [0, 1, height]], np.float32)
        soft = (2 * round(0.6 * height) + 3,) * 2
        shadow = cv2.blur(cv2.blur(cv2.warpAffine(cover, shift, cover.shape[::-1]), soft), soft)
        through = cv2.convertScaleAbs((1 - cover) * (1 - 0.5 * shadow), alpha=255)
        colour = cv2.multiply(bgr, cv2.merge([cover] * 3), dtype=cv2.CV_8U)
        return cls(colour, cv2.merge([through] * 3), centre)

    def paste(self, scene: Pixels, x: float, y: float) -> None:
        left, top = round(x) - self.centre[0], round(y) - self.centre[1]
        place = scene[
            max(0, top) : max(0, top + self.colour.shape[0]),
            max(0, left) : max(0, left + self.colour.shape[1]),
        ]
        if place.size:
            row, column = max(0, -top), max(0, -left)
            part = np.s_[row : row + place.shape[0], column : column + place.shape[1]]
            place[:] = cv2.add(cv2.multiply(place, self.through[part], scale=1 / 255), self.colour[part])


def _grain(rng: np.random.Generator, size: tuple[int, int], across: float, down: float) -> Pixels:
    coarse = rng.standard_normal((int(size[1] / down) + 2, int(size[0] / across) + 2), np.float32)
    return cv2.resize(coarse, size, interpolation=cv2.INTER_CUBIC)


def felt(rng: np.random.Generator, size: tuple[int, int], colour: Colour, wood: bool) -> Pixels:
    """The tray's floor, brightest under the lamp and shaded along its walls."""
    x = np.linspace(-1, 1, size[0], dtype=np.float32)
    y = np.linspace(-1, 1, size[1], dtype=np.float32)[:, None]
    light = 1.08 - 0.11 * ((x + 0.2) ** 2 + (y + 0.25) ** 2)
    to_wall = np.minimum((1 - abs(x)) * size[0], (1 - abs(y)) * size[1]) / min(size)
    light *= 1 - 0.35 * np.exp(-to_wall / 0.05)
    light *= 1 + 0.022 * _grain(rng, size, 1.6, 1.6) + 0.008 * _grain(rng, size, 14, 14)
    if wood:
        light *= 1 + 0.09 * _grain(rng, size, 300, 9)
    floor: Pixels = cv2.merge([cv2.convertScaleAbs(light, alpha=channel) for channel in colour])
    return floor


def copper(portrait: Pixels, age: float) -> Pixels:
    """An averaged face in metal, from new (0) to brown (1)."""
    grey = portrait.astype(np.float32)
    side = len(grey)
    relief = grey - cv2.GaussianBlur(grey, (0, 0), side / 10)
    inner = relief[side // 5 : -side // 5, side // 5 : -side // 5]
    shade = np.clip(relief / (inner.std() + 1e-3), -2.5, 3)[..., None]
    tint = NEW_COPPER + age * (OLD_COPPER - NEW_COPPER)
    glint = 14 * np.maximum(shade - 0.8, 0)
    metal: Pixels = np.clip(tint * (0.92 + 0.15 * shade) + glint, 0, 255).astype(np.uint8)
    return metal


def coin(metal: Pixels, diameter: float, turn: float, tilt: float, axis: float, lift: float) -> Sprite:
    """A penny turned by `turn`, tipped by `tilt` about `axis` (all radians), and `lift` diameters up."""
    diameter *= 1 + 0.16 * lift
    height = diameter * (0.035 + 0.16 * lift + 0.1 * abs(np.sin(tilt)))
    half = round(diameter / 2 + 2.4 * height + 4)
    squash = max(abs(np.cos(tilt)), 0.08)
    pose = _turned(axis) @ np.diag([1, squash]) @ _turned(turn - axis)

    def placed(picture: Pixels, border: int) -> Pixels:
        scaled = pose * diameter / len(picture)
        offset = half - scaled @ np.full(2, (len(picture) - 1) / 2)
        return cv2.warpAffine(picture, np.column_stack([scaled, offset]), (2 * half,) * 2, borderMode=border)

    side = round(diameter)
    span = np.arange(side, dtype=np.float32) - (side - 1) / 2
    disc = np.clip(side / 2 - np.hypot(span, span[:, None]), 0, 1)
    face = placed(cv2.resize(metal, (side, side), interpolation=cv2.INTER_AREA), cv2.BORDER_REPLICATE)
    across = (np.arange(2 * half, dtype=np.float32) - half) / diameter
    sheen = 1 - 0.26 * (across + across[:, None]) + np.float32(0.35 * np.sin(2 * tilt))
    lit = cv2.multiply(face, cv2.merge([sheen] * 3), dtype=cv2.CV_8U)
    return Sprite.of(lit, placed(disc, cv2.BORDER_CONSTANT), (half, half), height)


def _turned(angle: float) -> Pixels:
    return np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])


def _rounded(mask: Pixels, colour: Pixels, depth: float) -> Pixels:
    """Shade a flat shape as if it curved away over `depth` pixels at its edges."""
    inset = np.minimum(cv2.distanceTransform(mask, cv2.DIST_L2, 5) / depth, 1)
    height = cv2.GaussianBlur(np.sqrt(1 - (1 - inset) ** 2), (0, 0), depth / 7)
    down, across = np.gradient(height)
    light = 0.62 + 0.38 * height + 0.1 * depth * (across + down)
    return cv2.multiply(colour, cv2.merge([light.astype(np.float32)] * 3), dtype=cv2.CV_8U)


def die(side: float, colour: Colour, pips: int, turn: float) -> Sprite:
    half = round(side)

    def at(x: float, y: float) -> tuple[int, int]:
        column, row = half + _turned(turn) @ (x, y) * side
        return round(column), round(row)

    mask = np.zeros((2 * half, 2 * half), np.uint8)
    corners = np.array([at(x, y) for x, y in ((-0.38, -0.38), (0.38, -0.38), (0.38, 0.38), (-0.38, 0.38))])
    cv2.fillConvexPoly(mask, corners, (255,))
    cv2.polylines(mask, [corners], True, (255,), round(0.24 * side), cv2.LINE_AA)
    bgr = _rounded(mask, np.full((*mask.shape, 3), colour, np.uint8), side / 8)
    pairs = ((0.25, 0.25), (0.25, -0.25), (0.25, 0.0))[: pips // 2]
    ink = (30, 30, 30) if sum(colour) > 450 else (240, 240, 240)
    for x, y in (*pairs, *((-x, -y) for x, y in pairs), *[(0.0, 0.0)] * (pips % 2)):
        cv2.circle(bgr, at(x, y), round(0.085 * side), ink, -1, cv2.LINE_AA)
    return Sprite.of(bgr, mask / np.float32(255), (half, half), side / 10)


def hand(penny_px: float, arm: float, skin: Colour, sleeve: Colour, quarter_turns: int) -> Sprite:
    """The back of a hand, on an arm `arm` pixels long, that reaches up before it is turned anticlockwise."""
    unit = penny_px / 2  # drawn at half size: it is nearer than the lens's focus
    wide, reach = round(4 * unit), round(HAND_REACH * unit)
    mask: Pixels = np.zeros((reach + round(max(arm / 2, 5 * unit)), 2 * wide), np.uint8)
    paint = np.full((*mask.shape, 3), skin, np.uint8)

    def at(x: float, y: float) -> tuple[int, int]:
        return round(wide + x * unit), round(reach + y * unit)

    cv2.fillPoly(mask, [np.array([at(*point) for point in PALM])], (255,))
    nail, crease = [0.8 * value + 52 for value in skin], [0.86 * value for value in skin]
    for knuckle, tip, width in DIGITS:
        along = np.subtract(tip, knuckle)
        for part in np.linspace(0, 1, 24):
            radius = round(unit * width * (0.53 - 0.1 * part))
            cv2.circle(mask, at(*(knuckle + part * along)), radius, (255,), -1)
        slant = float(np.degrees(np.arctan2(along[1], along[0])))
        axes = round(0.29 * unit), round(0.24 * unit * width)
        cv2.ellipse(paint, at(*(knuckle + 0.99 * along)), axes, slant, 0, 360, nail, -1, cv2.LINE_AA)
        for part in (0.44, 0.48, 0.73):
            axes = round(0.07 * unit), round(0.24 * unit * width)
            cv2.ellipse(paint, at(*(knuckle + part * along)), axes, slant, -90, 90, crease, 1, cv2.LINE_AA)
    end = len(mask) / unit
    cuff = np.array([at(-1.45, 3.1), at(0, 2.95), at(1.55, 3.1), at(2.1, end), at(-1.9, end)])
    cv2.fillPoly(mask, [cuff], (255,))
    cv2.fillPoly(paint, [cuff], sleeve, cv2.LINE_AA)
    mask = cv2.inRange(cv2.GaussianBlur(mask, (0, 0), unit / 16), np.array(128), np.array(255))

    bgr = _rounded(mask, cv2.GaussianBlur(paint, (0, 0), 0.8), 0.55 * unit)
    cover = cv2.GaussianBlur(mask, (0, 0), 1) / np.float32(255)
    bgr, cover = (np.ascontiguousarray(np.rot90(picture, quarter_turns)) for picture in (bgr, cover))
    back = len(mask) - reach
    x, y = ((wide, reach), (reach, wide), (wide, back), (back, wide))[quarter_turns]
    small = Sprite.of(bgr, cover, (x, y), 0.2 * unit)
    colour, through = (cv2.resize(picture, None, fx=2, fy=2) for picture in (small.colour, small.through))
    return Sprite(colour, through, (2 * x, 2 * y))
