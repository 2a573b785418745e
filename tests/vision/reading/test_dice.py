"""The dice reader on plain drawings, unlike those it learnt from. test_dice_accuracy.py has real photos."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import pytest

from threepenny_vision import load_photo
from threepenny_vision.reading.annotate import DIE_COLOUR
from threepenny_vision.reading.dice import read_dice
from vision.scenes import DESIGNS, GREEN, PENNY_PX, felt, lay, saved, throw

TWO, FOUR = [(-1, -1), (1, 1)], [(-1, -1), (1, 1), (1, -1), (-1, 1)]
PIPS = {1: [(0, 0)], 2: TWO, 3: [*TWO, (0, 0)], 4: FOUR, 5: [*FOUR, (0, 0)], 6: [*FOUR, (1, 0), (-1, 0)]}
WHITE, BLACK, RED, YELLOW = (232, 236, 238), (24, 22, 22), (35, 30, 190), (40, 200, 225)
SIDE = 94  # 16 mm.
either_way = pytest.mark.parametrize("penny_px", [PENNY_PX, None])


def face(value, body=WHITE, ink=BLACK, pip=10, across=26, down=26):
    picture = np.full((100, 100, 3), body, np.uint8)
    for u, v in PIPS.get(value, []):
        cv2.circle(picture, (50 + across * u, 50 + down * v), pip, ink, cv2.FILLED, cv2.LINE_AA)
    return picture


def put(scene, top, x, y, turn=20, side=SIDE, tilt=0, beside=None):
    """Draw a cube and its shadow. A tilt, in degrees, brings the face `beside` into view."""
    cos, sin = np.cos(np.radians(tilt)), np.sin(np.radians(tilt))
    faces = [cv2.resize(top, (round(100 * cos), 100))]
    if tilt:
        faces.append((cv2.resize(beside, (round(100 * sin), 100)) * 0.8).astype(np.uint8))
    cube = np.hstack(faces)
    move = cv2.getRotationMatrix2D((50 * cos, 50), turn, side / 100)
    move[:, 2] += (x - 50 * cos, y - 50)
    size = scene.shape[1::-1]
    cover = cv2.warpAffine(np.ones(cube.shape), move, size)
    shadow = cv2.GaussianBlur(np.roll(cover, (4, 4), (0, 1)), (0, 0), 4)
    scene[:] = scene * (1 - 0.4 * shadow) * (1 - cover) + cv2.warpAffine(cube, move, size)
    return scene


def values(scene, penny_px=PENNY_PX):
    return [die.value for die in read_dice(scene, penny_px)]


@either_way
@pytest.mark.parametrize(
    ("body", "ink", "ground"),
    [
        (WHITE, BLACK, GREEN),
        (BLACK, WHITE, GREEN),
        (RED, WHITE, GREEN),
        (YELLOW, BLACK, BLACK),
        (WHITE, RED, WHITE),
    ],
)
def test_each_value_from_the_left(body, ink, ground, penny_px):
    scene = felt(ground, (760, 360))
    for number, value in enumerate((3, 1, 6, 2, 5, 4)):
        put(scene, face(value, body, ink), 90 + 115 * number, 100 + 160 * (number % 2), turn=17 * number)
    assert values(scene, penny_px) == [3, 1, 6, 2, 5, 4]


@either_way
@pytest.mark.parametrize("colour", [RED, BLACK])
def test_a_die_of_the_trays_own_colour_may_be_missed_but_is_never_misread(colour, penny_px):
    read = {
        value: values(put(felt(colour), face(value, colour, WHITE), 300, 180), penny_px) for value in PIPS
    }
    assert all(read[value] in ([value], [None], []) for value in PIPS)
    assert sum(read[value] == [value] for value in PIPS) >= 3


def test_where_a_die_is():
    (die,) = read_dice(put(felt(), face(5), 300, 140), PENNY_PX)
    assert (die.x, die.y, die.r) == pytest.approx((300, 140, SIDE / 2), abs=6)


@either_way
def test_a_crop_with_a_narrow_margin(penny_px):
    assert values(put(felt(), face(4), 300, 140, turn=0)[80:200, 240:360], penny_px) == [4]


def test_dice_that_touch_each_other_and_a_penny():
    scene = lay(felt(), "lincoln", 96, 180)
    for number, value in enumerate((2, 6, 3)):
        put(scene, face(value), 200 + (SIDE + 1) * number, 180 + 9 * number, turn=0)
    assert values(scene) == [2, 6, 3]


def test_a_large_red_ace():
    assert values(put(felt(), face(1, ink=RED, pip=20), 300, 180)) == [1]


@either_way
@pytest.mark.parametrize(("across", "down", "pip"), [(17, 30, 10), (14, 27, 8), (15, 22, 10), (28, 18, 8)])
@pytest.mark.parametrize(("body", "ink"), [(WHITE, BLACK), (RED, WHITE)])
def test_a_six_with_its_rows_close_together_or_far_apart(body, ink, across, down, pip, penny_px):
    assert values(put(felt(), face(6, body, ink, pip, across, down), 300, 200), penny_px) == [6]


def test_a_glint_is_no_pip():
    top = face(2, BLACK, WHITE)
    cv2.ellipse(top, (56, 45), (5, 2), 30, 0, 360, (255, 255, 255), cv2.FILLED, cv2.LINE_AA)
    assert values(put(felt(), top, 300, 180)) in ([2], [None])


@pytest.mark.parametrize(("tilt", "value"), [(15, 2), (25, 2), (42, None)])
def test_a_side_face_does_not_count_and_a_cocked_die_has_no_value(tilt, value):
    assert values(put(felt(), face(2), 300, 180, tilt=tilt, beside=face(6))) == [value]


@pytest.mark.parametrize("tilt", [42, 45])
@pytest.mark.parametrize("value", PIPS)
def test_no_cocked_die_has_a_value_at_any_turn(value, tilt):
    beside = face(3 if value in (1, 6) else 6)
    for turn in 0, 20, 45, 70:
        assert not any(values(put(felt(), face(value), 300, 180, turn=turn, tilt=tilt, beside=beside)))


@pytest.mark.parametrize("value", PIPS)
def test_a_die_half_out_of_the_picture_has_no_value(value):
    assert values(put(felt(), face(value), 8, 180, turn=0)) in ([], [None])


@pytest.mark.parametrize("side", [35, 200])
def test_with_a_scale_only_things_of_a_dies_size_count(side):
    scene = put(felt(), face(5), 300, 180, side=side)
    assert (values(scene), values(scene, None)) == ([], [5])


@either_way
def test_nothing_else_is_a_die(penny_px):
    scene = felt(size=(1100, 620))
    for number, design in enumerate(DESIGNS):
        lay(scene, design, 80 + 130 * number, 80, turn=number)
    markers = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_APRILTAG_36h11)
    draw_marker = getattr(cv2.aruco, "generateImageMarker", None) or cv2.aruco.drawMarker
    for number in range(6):
        x = 100 + 175 * number
        put(scene, cv2.putText(face(0), str(number + 1), (30, 72), 0, 2, BLACK, 5), x, 220, turn=50 * number)
        card = np.pad(draw_marker(markers, number, 80), 10, constant_values=255)
        put(scene, cv2.cvtColor(card, cv2.COLOR_GRAY2BGR), x, 380, turn=3 * number, side=150)
        cv2.circle(scene, (x, 540), 24 + 2 * number, (170, 170, 175), 30, cv2.LINE_AA)  # A washer.
    assert values(scene, penny_px) == []


@pytest.mark.parametrize("penny_px", [None, 20, 20_000])
@pytest.mark.parametrize("shape", [(0, 0), (1, 1), (3, 900), (900, 3), (9, 9), (200, 200)])
def test_noise_of_any_shape_holds_no_die(shape, penny_px):
    assert values(np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8), penny_px) == []


def test_threads_can_read_at_once():
    scenes = [put(felt(), face(value), 300, 180) for value in PIPS] * 4
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(values, scenes)) == [[value] for value in PIPS] * 4


def read(*words):
    call = [sys.executable, "-m", "threepenny", "read", "--penny-px", str(PENNY_PX), *map(str, words)]
    return subprocess.run(call, text=True, capture_output=True, check=True).stdout


@pytest.fixture
def photo(tmp_path):
    """The first die is as round and as brown as a penny."""
    scene = put(throw("lincoln", "wheat"), face(3, (60, 100, 170), WHITE), 400, 100)
    return saved(tmp_path / "mixed.png", put(scene, face(4), 540, 240))


def test_the_command_lists_dice_only_when_asked(photo):
    reading = json.loads(read("--json", "--dice", photo))
    assert [penny["face"] for penny in reading["pennies"]] == ["heads", "tails"]
    assert [die["value"] for die in reading["dice"]] == [3, 4]
    assert (reading["dice"][1]["x"], reading["dice"][1]["y"]) == pytest.approx((540, 240), abs=6)
    assert "dice" not in json.loads(read("--json", photo))


def test_the_command_says_dice_in_words_and_marks_them(photo, tmp_path):
    cocked = saved(tmp_path / "cocked.png", put(felt(), face(2), 300, 180, tilt=42, beside=face(6)))
    bare = saved(tmp_path / "bare.png", throw("lincoln"))
    mixed, unsure, advice, none = read(
        "--dice", "--annotate", tmp_path / "out", photo, cocked, bare
    ).splitlines()
    assert mixed.endswith("heads, tails. Success. Dice: 3+4=7.")
    assert unsure.endswith("no pennies. Die: unsure.")
    assert advice.endswith("is cocked or unclear. Roll it again.")
    assert none.endswith("No dice.")
    marked = np.abs(load_photo(tmp_path / "out/mixed-read.jpg").astype(int) - DIE_COLOUR).max(axis=2) < 25
    assert marked[160:330, 460:620].sum() > 300
    assert not marked[:, :300].any()
