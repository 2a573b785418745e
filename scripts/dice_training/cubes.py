"""Ray-trace a die. Lengths are in half sides; x is right, y is down and z is towards the camera."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from dice_training import paint
from threepenny_vision.pixels import Pixels

SPRITE_PX, REACH = 84, 1.8  # A sprite's width, and how far it reaches from the die's centre.
SIDE_PX = SPRITE_PX / REACH
FACE_PX = 48
TWO, FOUR = [(-1, -1), (1, 1)], [(-1, -1), (1, 1), (1, -1), (-1, 1)]
LAYOUTS = {1: [(0, 0)], 2: TWO, 3: [*TWO, (0, 0)], 4: FOUR, 5: [*FOUR, (0, 0)], 6: [*FOUR, (1, 0), (-1, 0)]}
_DOWN, _ACROSS = (np.mgrid[:FACE_PX, :FACE_PX].astype(np.float32) + 0.5) * 2 / FACE_PX - 1
_Y, _X = ((np.mgrid[:SPRITE_PX, :SPRITE_PX].astype(np.float32) + 0.5) * 2 / SPRITE_PX - 1) * REACH
RAYS = np.stack([_X.ravel(), _Y.ravel(), np.zeros(SPRITE_PX**2, np.float32)])


@dataclass(frozen=True)
class Make:
    """One kind of die. `faces` holds, for each value, a strip of ink colour, ink cover and slope."""

    body: Pixels
    faces: Pixels
    edge: float  # The radius to which edges are rounded.
    ball: float  # The radius of the sphere that cuts the corners off.
    clear: float  # How much light passes through.
    gloss: float
    marbling: float
    pipped: bool


@dataclass(frozen=True)
class Light:
    towards: Pixels
    ambient: float
    sharpness: float


def random_light(rng: Generator) -> Light:
    slant, turn = rng.uniform(0, 1.15), rng.uniform(0, 2 * np.pi)
    towards = np.float32([np.sin(slant) * np.cos(turn), np.sin(slant) * np.sin(turn), np.cos(slant)])
    return Light(towards, rng.uniform(0.25, 0.95), paint.log_uniform(rng, 12, 300))


def random_make(rng: Generator, pipped: bool) -> Make:
    body = paint.white(rng) if rng.random() < 0.15 else paint.colour(rng)
    clear = rng.uniform(0.3, 0.9) if rng.random() < 0.27 else 0
    ink = paint.white(rng) if clear and rng.random() < 0.85 else paint.ink_for(rng, body * (1 - clear / 2))
    faces = _pips(rng, body, ink) if pipped else _glyphs(rng, ink)
    ball = rng.uniform(1.3, 1.6) if rng.random() < 0.55 else 1.8
    marbling = paint.log_uniform(rng, 0.03, 0.22) if rng.random() < 0.2 else 0.01
    return Make(body, faces, rng.uniform(0.04, 0.36), ball, clear, rng.uniform(0, 1.1) ** 2, marbling, pipped)


def _pips(rng: Generator, body: Pixels, ink: Pixels) -> Pixels:
    panel = paint.ink_for(rng, body) if rng.random() < 0.05 else None
    pitch, rim = rng.uniform(0.33, 0.62 if panel is None else 0.42), rng.uniform(0.78, 0.92)
    radius = min(rng.uniform(0.14, 0.27), pitch * (0.54 if panel is None else 0.45))
    six = _six_spacing(rng, pitch, radius, 0.92 if panel is None else 0.7)
    ace = rng.uniform(radius, 0.48) if rng.random() < 0.25 else radius
    reds = (1, 4)[: rng.integers(1, 3)] if body.min() > 0.6 and rng.random() < 0.3 else ()
    depth = rng.uniform(0, 0.9) * (rng.random() < 0.8)
    faces = np.zeros((6, FACE_PX, FACE_PX, 6), np.float32)
    for value, face in enumerate(faces, start=1):
        spots = np.float32(LAYOUTS[value]) * (six if value == 6 else pitch * rng.uniform(0.94, 1.04))
        if value == 2 and rng.random() < 0.1:
            spots[:, 0] = 0  # Chinese dice have the two upright.
        spots = np.float32((spots + rng.normal(0, 0.01, spots.shape)) * (1, rng.choice((-1, 1))))
        size = ace if value == 1 else radius
        across, down = _ACROSS - spots[:, :1, None], _DOWN - spots[:, 1:, None]
        covers = np.clip((size - np.sqrt(across**2 + down**2)) * FACE_PX / 2 + 0.5, 0, 1)
        face[..., :3] = (0.1, 0.1, rng.uniform(0.6, 0.9)) if value in reds else ink
        face[..., 3] = np.tensordot(1 - rng.exponential(0.05, len(spots)), covers, 1).clip(0, 1)
        face[..., 4], face[..., 5] = (-(offset * covers).sum(0) * depth / size for offset in (across, down))
        if panel is not None:  # Pips of the body's colour, in a painted disc.
            face[..., :3] = panel
            face[..., 3] = np.clip((rim - np.hypot(_ACROSS, _DOWN)) * 20, 0, 1) * (1 - face[..., 3])
    return np.hstack(faces)


def _six_spacing(rng: Generator, pitch: float, radius: float, reach: float) -> tuple[float, float]:
    """From the middle to each row of three, and along a row. Either may be the wider."""
    along = min(max(pitch * rng.uniform(0.55, 1.35), radius * rng.uniform(1.7, 2.3)), reach - radius)
    across = pitch * (rng.uniform(0.78, 1.1) if rng.random() < 0.5 else rng.uniform(0.45, 1.3))
    return min(max(across, 1.05 * radius), reach - radius), along


def _glyphs(rng: Generator, ink: Pixels) -> Pixels:
    faces = np.zeros((FACE_PX, 6 * FACE_PX, 6), np.float32)
    faces[..., :3] = ink
    if rng.random() < 0.9:  # The rest are blank.
        faces[..., 3] = np.hstack([paint.glyph(rng, FACE_PX) for _ in range(6)])
    return faces


def render(rng: Generator, make: Make, value: int, pose: Pixels, light: Light, ground: Pixels) -> Pixels:
    """A sprite of BGR and cover. `pose` turns the die's axes into the camera's; `value` is on its +z face."""
    back = np.float32(pose[2][:, None])
    hit, point, normal = _trace(make, np.float32(pose.T) @ RAYS, back)
    others = [v for v in rng.permutation(6) + 1 if v not in (value, 7 - value)]
    second = next(v for v in others if v not in (others[0], 7 - others[0]))
    values = np.array([others[0], second, value])
    marks, axis = _marks(make, values, point)
    veins = paint.clouds(rng, SPRITE_PX, int(paint.log_uniform(rng, 4, 50))).ravel()[hit]
    albedo = make.body[:, None] * (1 + make.marbling * veins) + make.marbling * 0.3 * np.maximum(veins, 0)
    if make.clear:
        inwards = -back * 0.65 - normal * 0.4
        inwards[np.abs(inwards) < 1e-4] = 1e-4
        far = point + inwards * ((np.sign(inwards) - point) / inwards).min(0)
        ghosts, far_axis = _marks(make, values, far * np.float32(rng.uniform(1, 1.4)))
        behind = (ground[:, None] * 0.6 + rng.uniform(0.1, 0.4)) * np.float32(rng.uniform(0.4, 1.3, 3))[
            far_axis
        ]
        behind += (ghosts[:3] * rng.uniform(0.4, 1) - behind) * ghosts[3] * rng.uniform(0.3, 1)
        albedo += (make.body[:, None] * behind - albedo) * make.clear
    albedo += (marks[:3] - albedo) * marks[3]
    each = np.arange(len(hit))
    normal[(axis + 1) % 3, each] += marks[4]
    normal[(axis + 2) % 3, each] += marks[5]
    normal = np.float32(pose) @ (normal / np.sqrt((normal**2).sum(0)))
    lit = np.maximum(light.towards @ normal, 0) / max(light.towards[2], 0.6)
    shade = light.ambient * (1 - rng.uniform(0, 0.6) * (1 - normal[2])) + (1 - light.ambient) * lit
    shine = np.zeros(len(hit), np.float32)
    for lamp in [light, *(random_light(rng) for _ in range(rng.integers(3)))]:
        half = lamp.towards + np.float32([0, 0, 1])
        glint = np.exp(lamp.sharpness * ((half / np.linalg.norm(half)) @ normal - 1))
        shine += make.gloss * np.minimum(glint, np.median(glint[::8]) * 0.3 + 1 - np.median(glint[::8]))
    sprite = np.zeros((SPRITE_PX**2, 4), np.float32)
    sprite[hit, :3], sprite[hit, 3] = (albedo * shade + shine * 0.7).T, 1
    return paint.blur(sprite.reshape(SPRITE_PX, SPRITE_PX, 4), 0.55)


def _trace(make: Make, starts: Pixels, back: Pixels) -> tuple[Pixels, Pixels, Pixels]:
    """Which rays hit, where, and the surface's normal there. They enter a sharp cube, then creep on."""
    safe = np.where(np.abs(back) < 1e-4, np.float32(1e-4), back)
    near, far = ((np.sign(safe) - starts) / safe).min(0), ((-np.sign(safe) - starts) / safe).max(0)
    hit = np.flatnonzero(near > far)
    point = starts[:, hit] + back * near[hit]
    for _ in range(9):
        out = np.maximum(np.abs(point) - (1 - make.edge), 0)
        to_box, to_ball = np.sqrt((out**2).sum(0)) - make.edge, np.sqrt((point**2).sum(0)) - make.ball
        gap = np.maximum(to_box, to_ball)
        point = point - back * gap
    normal = np.where(to_ball > to_box, point / make.ball, out * np.sign(point) / make.edge)
    kept = gap < 0.025
    return hit[kept], point[:, kept], normal[:, kept]


def _marks(make: Make, values: Pixels, point: Pixels) -> tuple[Pixels, Pixels]:
    """What `make.faces` holds at each point of the surface, and the axis of the face that it is on."""
    axis, each = np.abs(point).argmax(0), np.arange(point.shape[1])
    value = np.where(point[axis, each] > 0, values[axis], 7 - values[axis])
    across, down = ((point[(axis + n) % 3, each].clip(-0.97, 0.97) + 1) * FACE_PX / 2 - 0.5 for n in (1, 2))
    where = np.float32(across + (value - 1) * FACE_PX)[None], np.float32(down)[None]
    halves = [cv2.remap(make.faces[..., n : n + 3], *where, cv2.INTER_LINEAR)[0].T for n in (0, 3)]
    return np.concatenate(halves), axis
