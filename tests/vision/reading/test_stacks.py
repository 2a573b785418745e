"""Real pennies pasted nearly on top of each other, on their own grounds, and real pennies with shadows."""

import cmath
import math
from collections import Counter

import cv2
import numpy as np
import pytest

from threepenny_vision import load_photo
from threepenny_vision.reading.finding.circles import Circle
from threepenny_vision.reading.finding.rims import cut_out
from vision.reading.scoring import READER, scenes_in

pytestmark = pytest.mark.slow
CAMERAS = ((130, 0.3, 95), (94, 0.8, 70), (60, 0.6, 80))  # a penny's width, the blur and the JPEG quality
RADIUS, SIDE = 80, 400


def surroundings(photo, coin):
    """The coin at `RADIUS`, in the middle of a square."""
    cutout = cut_out(photo, Circle(coin["x"], coin["y"], coin["r"]))
    rim = cutout.circle(cutout.rim)
    side = round(SIDE * rim.r / RADIUS)
    return cv2.resize(cv2.getRectSubPix(photo, (side, side), (rim.x, rim.y)), (SIDE, SIDE))


def pasted(lower, upper, offset):
    moved = cv2.warpAffine(upper, np.array([[1, 0, offset.real], [0, 1, offset.imag]]), (SIDE, SIDE))
    down, across = np.mgrid[:SIDE, :SIDE] - (SIDE - 1) / 2
    cover = ((RADIUS - np.abs(across + 1j * down - offset)) / 2 + 0.5).clip(0, 1)[..., None]
    return (lower * (1 - cover) + moved * cover).astype(np.uint8)


def filmed(picture, penny_px, blur, quality):
    side = round(SIDE * penny_px / 2 / RADIUS)
    small = cv2.GaussianBlur(cv2.resize(picture, (side, side), interpolation=cv2.INTER_AREA), (0, 0), blur)
    return cv2.imdecode(cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, quality])[1], cv2.IMREAD_COLOR)


def stacks(folder, rng):
    """A picture, a penny's width, and the place and face of each of its two pennies, whose faces differ."""
    for scene in scenes_in(folder):
        photo = load_photo(folder / scene["file"])
        heads, tails = (
            [coin for coin in scene["coins"] if (coin["kind"], coin["face"]) == ("us-cent", face)]
            for face in ("heads", "tails")
        )
        for pair in zip(heads, tails, strict=False):
            for lower, upper in pair, pair[::-1]:
                for penny_px, *camera in CAMERAS:
                    offset = cmath.rect(rng.uniform(0.22, 0.7) * RADIUS, rng.uniform(0, 2 * math.pi))
                    both = pasted(surroundings(photo, lower), surroundings(photo, upper), offset)
                    picture = filmed(both, penny_px, *camera)
                    middle = (len(picture) - 1) / 2 * (1 + 1j)
                    on_top = middle + offset * len(picture) / SIDE
                    yield picture, penny_px, {middle: lower["face"], on_top: upper["face"]}


def test_a_penny_nearly_under_another_is_seldom_dropped_and_never_has_the_other_s_face(shared):
    found = Counter()
    for picture, penny_px, faces in stacks(shared / "pennies/learn", np.random.default_rng(7)):
        pennies = 0
        for penny in READER.read(picture, penny_px):
            gap, face = min((abs(complex(penny.x, penny.y) - at), face) for at, face in faces.items())
            if gap < penny_px / 4:
                assert penny.face in (face, "unsure")
                pennies += 1
        found[pennies] += 1
    print("stacks by the number of pennies listed:", dict(found))
    assert found[0] == 0
    assert found[2] >= 0.95 * found.total()


@pytest.mark.parametrize("name", ["colingibbons-11.jpg", "colingibbons-12.jpg"])
def test_a_brown_shadow_is_no_covered_penny(shared, name):
    [scene] = (scene for scene in scenes_in(shared / "pennies/learn") if scene["file"] == name)
    pennies = READER.read(load_photo(shared / "pennies/learn" / name), scene["penny_px"])
    assert [penny for penny in pennies if penny.why == "partly covered"] == []
