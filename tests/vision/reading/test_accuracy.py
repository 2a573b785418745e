"""The reader on real photos, scored by ../shared/tools. Any wrong face or phantom fails."""

import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np
import pytest

from threepenny_vision import Reader, load_photo
from threepenny_vision.reading.faces.designs import CoinSet, us_pennies
from threepenny_vision.reading.photo import read_photo
from vision.scenes import PENNY_PX, three_crops

pytestmark = pytest.mark.slow
THREEPENNY = [sys.executable, "-m", "threepenny"]


def succeeds(*call):
    run = subprocess.run([str(word) for word in call], capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    print(run.stdout.splitlines()[-1:])
    return run.stdout


def dropped(score):
    return int(re.search(r"(\d+) missed,", score)[1])


@pytest.fixture
def score(shared, monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")  # The scorer runs two readers at once.
    tool = [sys.executable, shared / "tools/score_photos.py", "--command", shlex.join(THREEPENNY)]
    return lambda folder, *options: succeeds(*tool, shared / "pennies" / folder, *options)


def test_other_photographers(score):
    assert dropped(score("check", "--min-right", 0.98, "--max-strays", 6)) == 0


def test_with_no_scale(score):
    assert dropped(score("check", "--no-scale", "--min-right", 0.98, "--max-strays", 7)) <= 1


@pytest.mark.parametrize("options", [[], ["--no-scale"]])
def test_no_foreign_coin_passes_for_a_penny(score, options):
    score("foreign", *options)


@pytest.mark.parametrize(
    ("kind", "share", "most_dropped", "most_strays"),
    [
        ("small", 0.94, 3, 7),
        ("dark", 0.94, 3, 6),
        ("warm", 0.98, 1, 9),
        ("jpeg", 0.93, 3, 9),
        ("glare", 0.93, 3, 24),
        ("blurred", 0, 15, 17),  # No face survives this blur, so the pennies must be unsure.
    ],
)
def test_a_worse_camera_or_light(score, shared, tmp_path, kind, share, most_dropped, most_strays):
    succeeds(
        sys.executable, shared / "tools/degrade_photos.py", shared / "pennies/check", tmp_path / kind, kind
    )
    assert dropped(score(tmp_path / kind, "--min-right", share, "--max-strays", most_strays)) <= most_dropped


@pytest.mark.parametrize("size", [0.6, 1, 2.5])
def test_throws_among_silver_coins(shared, size):
    reader, right = Reader(), []
    for scene in map(json.loads, (shared / "pennies/check/labels.jsonl").read_text().splitlines()):
        faces = sorted(coin["face"] for coin in scene["coins"] if coin["kind"] == "us-cent")
        if 0 < len(faces) < min(4, len(scene["coins"])) and "unknown" not in faces:
            photo = load_photo(shared / "pennies/check" / scene["file"])
            photo = cv2.resize(photo, None, fx=size, fy=size, interpolation=cv2.INTER_AREA)
            right.append(sorted(penny.face for penny in read_photo(reader, photo, PENNY_PX)) == faces)
    print(f"{sum(right)}/{len(right)} throws right")
    assert sum(right) >= 23


def test_no_die_has_a_penny_s_face(shared):
    photos, reader = sorted((shared / "dice/learn").glob("*.jpg")), Reader()
    assert len(photos) > 100
    assert [p.name for p in photos for penny in reader.read(load_photo(p)) if penny.face != "unsure"] == []


def test_a_set_taught_three_crops_of_each_design(score, shared):
    tails = [crop for design in ("memorial", "shield", "wheat") for crop in three_crops(shared, design)]
    succeeds(*THREEPENNY, "teach", "few", "heads", *three_crops(shared, "lincoln"))
    succeeds(*THREEPENNY, "teach", "few", "tails", *tails)
    score("check", "--coins", "few", "--min-right", 0.9)


def test_the_script_rebuilds_the_shipped_designs(shared, tmp_path):
    script = Path(__file__).parents[3] / "scripts/build_templates.py"
    succeeds(sys.executable, script, "--pennies", shared / "pennies", "--out", tmp_path)
    with np.load(tmp_path / "us_pennies.npz") as arrays:
        built = CoinSet.from_arrays(arrays)
    for new, shipped in zip(built.designs, us_pennies().designs, strict=True):
        assert (new.name, new.face) == (shipped.name, shipped.face)
        assert np.corrcoef(new.relief.ravel(), shipped.relief.ravel())[0, 1] > 0.9
