"""The dice reader on real photos and footage, none of whose dice it learnt from."""

import json
import subprocess
import sys
from collections import Counter

import cv2
import numpy as np
import pytest

from threepenny_vision import Reader, load_photo
from threepenny_vision.reading.dice import read_dice

pytestmark = pytest.mark.slow
SETTLED_S = 0.2  # The times of rest were judged by eye.


def vignetted(bgr):
    down, across = np.ogrid[-1 : 1 : bgr.shape[0] * 1j, -1 : 1 : bgr.shape[1] * 1j]
    return bgr * (1 - 0.4 * (down**2 + across**2))[..., None]


def shadowed(bgr):
    """Bands of hard shadow, which cross some dice."""
    down, across = np.ogrid[: bgr.shape[0], : bgr.shape[1]]
    return bgr * cv2.blur(np.where((across + down // 2) % 230 < 100, 0.45, 1), (7, 7))[..., None]


CAMERAS = {
    "as filmed": lambda bgr: bgr,
    "soft": lambda bgr: cv2.GaussianBlur(bgr, (0, 0), 3),
    "dark and noisy": lambda bgr: bgr * 0.3 + np.random.default_rng(0).normal(0, 5, bgr.shape),
    "warm": lambda bgr: bgr * (0.5, 0.85, 1.15),
    "burnt out": lambda bgr: bgr * 1.8 + 30,
    "vignetted": vignetted,
    "shadowed": shadowed,
    "coarse": lambda bgr: cv2.resize(bgr, None, fx=0.35, fy=0.35, interpolation=cv2.INTER_AREA),
    "jpeg": lambda bgr: cv2.imdecode(cv2.imencode(".jpg", bgr, [cv2.IMWRITE_JPEG_QUALITY, 20])[1], 1),
}


def lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def values(bgr, penny_px=None):
    return Counter(die.value for die in read_dice(bgr, penny_px))


@pytest.fixture(scope="module")
def rolls(shared):
    """A frame of each roll at rest, a penny's width in it, and the values."""
    found = []
    for clip in lines(shared / "footage/expected.jsonl"):
        video = cv2.VideoCapture(str(shared / "footage" / clip["file"]))
        for roll in clip["rolls"]:
            video.set(cv2.CAP_PROP_POS_MSEC, 1000 * (roll["at_rest"] + SETTLED_S))
            found.append((video.read()[1], clip["penny_px"], Counter(roll["dice"])))
        video.release()
    assert len(found) == 10
    return found


def tally_of(folder, source=""):
    """How many dice the photos show, and how many values are right and wrong, as score_dice.py counts."""
    dice = right = wrong = 0
    for scene in lines(folder / "labels.jsonl"):
        if scene["file"].startswith(source):
            thrown, read = Counter(scene.get("values", [])), values(load_photo(folder / scene["file"]))
            del read[None]
            dice, right = dice + thrown.total(), right + (thrown & read).total()
            wrong += (read - thrown).total()
    print(f"{folder.name} {source}: {right}/{dice} dice right, {wrong} wrong")
    return dice, right, wrong


def test_other_peoples_photos(shared):
    dice, right, wrong = tally_of(shared / "dice/check")
    assert right >= 0.97 * dice > 0
    assert wrong == 0


def test_a_plug_among_foreign_coins_is_no_six(shared):
    for photo in sorted((shared / "pennies/foreign").glob("luke-byrne-meng-*.jpg")):
        assert not any(values(load_photo(photo))), photo.name


def test_no_coin_or_clutter_is_given_a_value(shared):
    """A read penny outranks a die, so where one seems to show, the whole command has the last word."""
    photos = sorted((shared / "pennies/check").glob("*.jpg"))
    assert len(photos) == 51
    for photo in (photo for photo in photos if any(values(load_photo(photo)))):
        call = [sys.executable, "-m", "threepenny", "read", "--json", "--dice", photo]
        reading = json.loads(subprocess.run(call, capture_output=True, text=True, check=True).stdout)
        assert not any(die["value"] for die in reading["dice"]), photo.name


@pytest.mark.parametrize("scaled", [True, False])
@pytest.mark.parametrize("camera", CAMERAS)
def test_dice_at_rest_in_real_footage(rolls, camera, scaled):
    for frame, penny_px, thrown in rolls:
        seen = CAMERAS[camera](frame).clip(0, 255).astype(np.uint8)
        assert values(seen, penny_px * len(seen) / len(frame) if scaled else None) == thrown


@pytest.mark.parametrize(("source", "least_right"), [("slanted", 0.9), ("grey", 0.75)])
def test_photos_harder_than_a_tray(shared, source, least_right):
    """Among them is a four that a shaken camera smeared into the look of a six."""
    dice, right, wrong = tally_of(shared / "dice/learn", source)
    assert right >= least_right * dice > 0
    assert wrong == 0


def test_numerals_and_patterned_grounds_give_no_wrong_value(shared):
    for scene in lines(shared / "dice/strangers/labels.jsonl"):
        read = values(cv2.imread(str(shared / "dice/strangers" / scene["file"])))
        del read[None]
        assert not read - Counter(scene["values"]), scene["file"]


def test_a_d20_is_seldom_taken_for_a_penny(shared):
    photos, reader = sorted((shared / "dice/strangers").glob("rsandrini-*.jpg")), Reader()
    assert len(photos) == 33
    assert sum(bool(reader.read(load_photo(photo))) for photo in photos) <= 1


def test_no_die_has_a_penny_s_face(shared):
    photos, reader = sorted((shared / "dice/learn").glob("*.jpg")), Reader()
    assert len(photos) > 100
    assert [p.name for p in photos for penny in reader.read(load_photo(p)) if penny.face != "unsure"] == []
