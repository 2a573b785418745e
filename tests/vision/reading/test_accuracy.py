"""The reader on real photos, scored by ../shared/tools. Any wrong face or phantom fails."""

import shlex
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from threepenny_vision.reading.designs import CoinSet, us_pennies
from vision.scenes import three_crops

pytestmark = pytest.mark.slow
THREEPENNY = [sys.executable, "-m", "threepenny"]


def succeeds(*call):
    run = subprocess.run([str(word) for word in call], capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    print(run.stdout.splitlines()[-1:])


@pytest.fixture
def score(shared, monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")  # The scorer runs two readers at once.
    tool = [sys.executable, shared / "tools/score_photos.py", "--command", shlex.join(THREEPENNY)]
    return lambda folder, *options: succeeds(*tool, shared / "pennies" / folder, *options)


def test_other_photographers(score):
    score("check", "--min-right", 0.98, "--max-strays", 18)


def test_with_no_scale(score):
    score("check", "--no-scale", "--min-right", 0.95)


@pytest.mark.parametrize("options", [[], ["--no-scale"]])
def test_no_foreign_coin_passes_for_a_penny(score, options):
    score("foreign", *options)


@pytest.mark.parametrize(
    ("kind", "share"),
    [("small", 0.9), ("dark", 0.9), ("warm", 0.9), ("jpeg", 0.9), ("blurred", 0), ("glare", 0)],
)
def test_a_worse_camera_or_light(score, shared, tmp_path, kind, share):
    succeeds(
        sys.executable, shared / "tools/degrade_photos.py", shared / "pennies/check", tmp_path / kind, kind
    )
    score(tmp_path / kind, "--min-right", share)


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
