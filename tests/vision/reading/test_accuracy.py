"""The reader on real photos, scored by ../shared/tools. Any wrong face or phantom fails."""

import sys
from collections import Counter
from pathlib import Path

import cv2
import numpy as np
import pytest

from threepenny.camera import coin_sets
from threepenny_vision import load_photo
from threepenny_vision.reading.faces.designs import CoinSet, us_pennies
from threepenny_vision.reading.photo import read_photo
from vision.reading.scoring import READER, labelled_crops, scenes_in, score, succeeds
from vision.scenes import PENNY_PX, three_crops

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(("scaled", "most_dropped", "most_strays"), [(True, 0, 7), (False, 0, 7)])
def test_other_photographers(shared, scaled, most_dropped, most_strays):
    assert score(shared, "check", scaled).reaches(0.98, most_dropped, most_strays)


@pytest.mark.parametrize("scaled", [True, False])
def test_no_foreign_coin_passes_for_a_penny(shared, scaled):
    score(shared, "foreign", scaled)


@pytest.mark.parametrize("size", [0.6, 1, 2.5])
def test_throws_among_silver_coins(shared, size):
    right = []
    for scene in scenes_in(shared / "pennies/check"):
        faces = sorted(coin["face"] for coin in scene["coins"] if coin["kind"] == "us-cent")
        if 0 < len(faces) < min(4, len(scene["coins"])) and "unknown" not in faces:
            photo = load_photo(shared / "pennies/check" / scene["file"])
            photo = cv2.resize(photo, None, fx=size, fy=size, interpolation=cv2.INTER_AREA)
            right.append(sorted(penny.face for penny in read_photo(READER, photo, PENNY_PX)) == faces)
    print(f"{sum(right)}/{len(right)} throws right")
    assert sum(right) >= 25


def test_a_set_taught_three_crops_of_each_design(shared):
    tails = [crop for design in ("memorial", "shield", "wheat") for crop in three_crops(shared, design)]
    for face, crops in ("heads", three_crops(shared, "lincoln")), ("tails", tails):
        coin_sets.teach("few", face, map(load_photo, crops))
    assert score(shared, "check", reader=coin_sets.reader_for("few")).right >= 0.9


@pytest.mark.parametrize(("kind", "least_read"), [("ca-5c", 26), ("ca-25c", 57), ("ca-2d", 62)])
def test_canadian_coins_taught_in_dim_light_are_never_wrong_or_dropped(shared, kind, least_read):
    coins, tally = list(labelled_crops(shared / "pennies/canadian", kind)), Counter()
    for coin, crop in coins:
        if coin.get("lesson"):
            coin_sets.teach(kind, coin["face"], [crop])
    reader = coin_sets.reader_for(kind)
    for coin, crop in coins:
        [found] = reader.read(crop, 2 * coin["r"])
        assert found.face in (coin["face"], "unsure")
        tally[found.face == "unsure"] += 1
    print(kind, tally[False], "read")
    assert tally[False] >= least_read


def test_the_script_rebuilds_the_shipped_designs(shared, tmp_path):
    script = Path(__file__).parents[3] / "scripts/build_templates.py"
    succeeds(sys.executable, script, "--pennies", shared / "pennies", "--out", tmp_path)
    with np.load(tmp_path / "us_pennies.npz") as arrays:
        built = CoinSet.from_arrays(arrays)
    for new, shipped in zip(built.designs, us_pennies().designs, strict=True):
        assert (new.name, new.face) == (shipped.name, shipped.face)
        assert np.corrcoef(new.relief.ravel(), shipped.relief.ravel())[0, 1] > 0.9


def test_mirror_images_of_foreign_heads_do_not_pass_for_lincoln(shared):
    for scene in scenes_in(shared / "pennies/foreign"):
        mirror = cv2.flip(load_photo(shared / "pennies/foreign" / scene["file"]), 1)
        assert {penny.face for penny in READER.read(mirror)} <= {"unsure"}, scene["file"]
