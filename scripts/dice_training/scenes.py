"""Dice and clutter on a ground, as a poor camera sees them."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from dice_training import clutter, cubes, paint
from threepenny_vision.pixels import Pixels

SIZE = 176
FACE_SITES = np.array([(u, v, 1) for v in np.linspace(-1, 1, 24) for u in np.linspace(-1, 1, 24)])
VALUES = (1, 1, 1, 2, 2, 3, 3, 4, 4, 5, 6, 6)  # A one is the hardest to tell from other things.
RIVAL_FACE = 0.8  # A side face this large beside the top one is also taught as a die, with no value.
PIP_SITES = np.array([(u, v, 2) for u in (-1, 0, 1) for v in (-1, 0, 1)]) / 2


@dataclass(frozen=True)
class Scene:
    """`dice` has a row for each: x, y and side of its top face, value, lean, and the share that can be seen.

    Lean is how large the next face looks beside the top one: 0 from straight above, 1 on an edge.
    `strangers` has x, y and width for each side face, and each thing that is no die with pips.
    """

    bgr: Pixels
    dice: Pixels
    strangers: Pixels


def random_scene(rng: Generator, photos: clutter.Photos) -> Scene:
    kind = rng.random()
    if kind < 0.3:
        tile = photos.tile(rng, SIZE)
        bgr = tile if kind < 0.24 else _photograph(rng, tile / np.float32(255))
        return Scene(bgr, np.empty((0, 6)), np.array([[*rng.uniform(0.3, 0.7, 2), 0.9]]) * SIZE)
    scene, side = clutter.ground(rng, SIZE, photos), rng.uniform(28, 42)
    light = cubes.random_light(rng)
    throw = -light.towards[:2] / light.towards[2] * side * 0.7
    shadow = np.array([*throw, paint.log_uniform(rng, 0.7, 5), (1 - light.ambient) * rng.uniform(0.4, 1.15)])
    strangers = []
    for _ in range(rng.integers(6)):
        (sprite, width), at = clutter.thing(rng, photos), rng.uniform(10, SIZE - 10, 2)
        clutter.place(scene, sprite, at, width * side, rng.uniform(0, 360), shadow * (0.12, 0.12, 0.5, 1))
        strangers.append((*at, width * side))
    dice, rivals, covers = [], [], []
    ground = scene.mean(axis=(0, 1))
    for make, at, pose, width in _arrange(rng, side, ground) if kind > 0.42 else ():
        value = int(rng.choice(VALUES))
        sprite = cubes.render(rng, make, value, pose, light, ground)
        covers.append(clutter.place(scene, sprite, at, width * cubes.REACH, 0, shadow))
        top = at + pose[:2, 2] * width / 2
        if make.pipped:
            row = [*top, width, value, np.abs(pose[2, :2]).max() / pose[2, 2]]
            pips, face = (at + sites @ pose[:2].T * width / 2 for sites in (PIP_SITES, FACE_SITES))
            dice.append((row, pips, len(covers), face, np.hsplit(make.faces[..., 3], 6)[value - 1]))
            for axis in pose.T[:2]:
                middle, share = at + axis[:2] * np.sign(axis[2]) * width / 2, abs(axis[2]) / pose[2, 2]
                if share > RIVAL_FACE:
                    rivals.append([*middle, width, 1, 1, 0.9])
                elif share > 0.3:
                    strangers += [(*middle, width), (*middle, 0.65 * width)]
            _glints(rng, scene, top, width)
        else:
            strangers.append((*top, width))
    if rng.random() < 0.1:
        hand = clutter.fingers(rng), rng.uniform(0, SIZE, 2), 5 * side, rng.uniform(0, 360)
        covers.append(clutter.place(scene, *hand))
    bgr = _photograph(rng, scene)
    rows = [
        [*row, _in_view(pips, covers[later:]) * _legible(bgr, face, ink)]
        for row, pips, later, face, ink in dice
    ]
    return Scene(bgr, np.reshape(rows + rivals, (-1, 6)), np.reshape(strangers, (-1, 3)))


def _turn(x: float, y: float, z: float) -> Pixels:
    return cv2.Rodrigues(np.array([x, y, z], float))[0]


def _tilt(rng: Generator, radians: float) -> Pixels:
    axis = rng.uniform(0, 2 * np.pi)
    return _turn(radians * np.cos(axis), radians * np.sin(axis), 0)


def _arrange(rng: Generator, side: float, ground: Pixels) -> list[tuple[cubes.Make, Pixels, Pixels, float]]:
    """Make, centre, pose and side of up to six dice, the farthest first. Many touch."""
    view = _tilt(rng, abs(rng.normal(0, 0.2)) if rng.random() < 0.65 else rng.uniform(0.25, 0.8))
    laid: list[tuple[cubes.Make, Pixels, float, float]] = []
    for _ in range(rng.integers(2, 9)):
        at, turn, width = rng.uniform(-0.43, 0.43, 2) * SIZE, rng.uniform(0, 2 * np.pi), side
        if laid and rng.random() < 0.45:
            _, beside, its_turn, _ = laid[-1]
            turn = its_turn + rng.normal(0, 0.1) if rng.random() < 0.6 else turn
            apart = side * (1 + abs(np.cos(turn - its_turn)) + abs(np.sin(turn - its_turn))) / 2
            facing = its_turn + rng.integers(4) * np.pi / 2
            at = beside + _turn(0, 0, facing)[:2, :2] @ (
                apart * rng.uniform(0.97, 1.08),
                rng.normal(0, side / 4),
            )
        elif rng.random() < 0.3:
            width *= rng.uniform(0.75, 1.25)
        gaps = [np.hypot(*(at - other)) / (width + its_width) * 2 for _, other, _, its_width in laid]
        if any(gap < 1.25 for gap in gaps[:-1]) or any(gap < 0.97 for gap in gaps[-1:]) or len(laid) == 6:
            continue
        make = laid[-1][0] if laid and rng.random() < 0.6 else cubes.random_make(rng, rng.random() < 0.83)
        if not laid and rng.random() < 0.15:  # A die of the ground's own colour.
            make = min(
                (cubes.random_make(rng, True) for _ in range(6)), key=lambda m: abs(m.body - ground).sum()
            )
        laid.append((make, at, turn, width))
    arranged = []
    for make, at, turn, width in sorted(laid, key=lambda die: view[2, :2] @ die[1]):
        pose = _tilt(rng, rng.uniform(0.4, 0.9) if rng.random() < 0.14 else 0.04) @ view @ _turn(0, 0, turn)
        up = np.abs(pose[2]).argmax()  # Whichever face looks most at the camera is the top one.
        pose = np.roll(pose, 2 - up, axis=1) * np.sign(pose[2, up])
        arranged.append((make, SIZE / 2 + view[:2, :2] @ at, pose, width))
    return arranged


def _glints(rng: Generator, scene: Pixels, top: Pixels, side: float) -> None:
    """Reflections of small lamps, which are smaller or softer than pips."""
    if rng.random() < 0.15:
        glints = np.zeros((SIZE, SIZE), np.float32)
        for x, y in (top + rng.uniform(-0.5, 0.5, (rng.integers(1, 4), 2)) * side).astype(int).tolist():
            cv2.ellipse(glints, (x, y), (int(rng.integers(4)), 1), rng.uniform(0, 180), 0, 360, 1, cv2.FILLED)
        spread = paint.log_uniform(rng, 0.5, 5)
        scene += paint.blur(glints, spread)[..., None] * rng.uniform(0.3, 1.2) * max(1, spread**1.5)


def _in_view(sites: Pixels, covers: list[Pixels]) -> float:
    x, y = np.rint(sites[((sites > 0) & (sites < SIZE - 1)).all(axis=1)]).astype(int).T
    return float(np.all([np.ones(len(x), bool), *(cover[y, x] < 0.5 for cover in covers)], axis=0).sum() / 9)


def _legible(bgr: Pixels, sites: Pixels, ink: Pixels) -> bool:
    """Whether any pips survived the camera. To teach a value that cannot be seen is to teach guessing."""
    seen = cv2.remap(
        bgr, np.float32(sites).reshape(24, 24, 2), None, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE
    )
    seen, ink = seen[3:-3, 3:-3].astype(float), cv2.resize(ink, (24, 24))[3:-3, 3:-3]
    plain = np.median(seen[ink < 0.3], axis=0)
    contrast = np.abs(seen[ink > 0.7 * ink.max()].mean(axis=0) - plain)
    return bool((contrast > 8 + 2 * np.median(np.abs(seen[ink < 0.3] - plain), axis=0)).any())


def _photograph(rng: Generator, scene: Pixels) -> Pixels:
    lighting = 1 + paint.clouds(rng, SIZE, 3) * rng.uniform(0, 0.2)
    if rng.random() < 0.15:  # The edge of a harsh shadow.
        edge = paint.blur(np.float32(paint.clouds(rng, SIZE, 3) > 0.3), rng.uniform(0.7, 4))
        lighting *= 1 - edge * rng.uniform(0.2, 0.65)
    exposure = paint.log_uniform(rng, 0.25, 1.9) if rng.random() < 0.35 else rng.uniform(0.7, 1.15)
    cast = np.float32(np.exp(rng.normal(0, rng.choice((0.04, 0.18)), 3)))
    scene = (scene * lighting[..., None] * (cast * exposure)).clip(0) + np.float32(rng.exponential(0.025))
    scene = paint.blur(scene, paint.log_uniform(rng, 0.25, 1.7))
    if rng.random() < 0.08:
        streak = np.zeros((9, 9), np.float32)
        streak[4, (short := rng.integers(0, 4)) : 9 - short] = 1
        streak = paint.turned(streak, rng.uniform(0, 180))
        scene = cv2.filter2D(scene, -1, streak / streak.sum())
    size = int(SIZE / rng.uniform(1, 2.4)) if rng.random() < 0.22 else SIZE
    scene = cv2.resize(scene, (size, size), interpolation=cv2.INTER_AREA)
    noise = rng.standard_normal((size, size, rng.choice((1, 3))), np.float32)
    scene += noise * paint.log_uniform(rng, 0.002, 0.035)
    if rng.random() < 0.35:
        scene += (scene - paint.blur(scene, rng.uniform(0.8, 2))) * rng.uniform(0.3, 1.5)
    bgr = (scene.clip(0, 1) ** paint.log_uniform(rng, 0.7, 1.4) * 255).astype(np.uint8)
    if rng.random() < 0.5:
        bgr = cv2.imdecode(
            cv2.imencode(".jpg", bgr, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(35, 96))])[1], 1
        )
    return cv2.resize(bgr, (SIZE, SIZE), interpolation=int(rng.choice((cv2.INTER_LINEAR, cv2.INTER_CUBIC))))
