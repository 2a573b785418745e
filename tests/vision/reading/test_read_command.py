"""`threepenny read`, as a person runs it."""

import json
import os
import subprocess
import sys

import cv2
import pytest
from PIL import Image

from threepenny.oled.screens import photo_screen
from threepenny_vision import load_photo
from threepenny_vision.reading.annotate import COLOURS
from vision.scenes import felt, saved, throw

pytestmark = pytest.mark.slow  # Each test starts Python afresh.


def read(*words, **streams):
    call = [sys.executable, "-m", "threepenny", "read", *map(str, words)]
    return subprocess.run(
        call, text=True, **({"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams)
    )


@pytest.fixture
def photo(tmp_path):
    return saved(tmp_path / "throw.png", throw("lincoln", "wheat"))


def test_real_pennies_among_other_coins_reach_the_oled(shared, tmp_path):
    run = read(
        "--penny-px", 140, "--oled", tmp_path / "out.png", shared / "pennies/learn/colingibbons-21.jpg"
    )
    assert (run.returncode, run.stderr) == (0, "")
    assert run.stdout.endswith(": heads, heads, tails. Success.\n")
    with Image.open(tmp_path / "out.png") as screen:
        assert (screen.size, screen.tobytes()) == ((128, 64), photo_screen("HHT").tobytes())


def test_bad_files_get_a_line_each_and_the_rest_are_read(photo, tmp_path):
    (tmp_path / "empty.jpg").touch()
    (tmp_path / "bare").mkdir()
    run = read("--json", tmp_path / "bare", tmp_path / "gone.jpg", photo, tmp_path / "empty.jpg")
    assert run.returncode == 1
    for name, line in zip(["bare", "gone.jpg", "empty.jpg"], run.stderr.splitlines(), strict=True):
        assert name in line
    reading = json.loads(run.stdout)
    assert (reading["file"], reading["result"]) == (str(photo), {"success": True, "trait": None})
    assert [penny["face"] for penny in reading["pennies"]] == ["heads", "tails"]


def test_a_folder_with_no_throw_in_it(tmp_path):
    saved(tmp_path / "b.png", throw("lincoln", "wheat", "shield", "lincoln"))
    saved(tmp_path / "a.png", felt())
    run = read(tmp_path)
    assert (run.returncode, run.stderr) == (0, "")
    none, four = run.stdout.splitlines()
    assert "a.png: no pennies. This is no throw" in none
    assert "b.png: heads, tails, tails, heads (4 pennies). This is no throw" in four


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_a_terminal_gets_a_progress_bar(photo):
    screen, terminal = os.openpty()
    run = read("--json", photo, photo, stderr=terminal)
    shown = os.read(screen, 10_000)
    os.close(screen)
    os.close(terminal)
    assert b"2/2" in shown
    assert len([json.loads(line) for line in run.stdout.splitlines()]) == 2


def test_an_unsure_penny_has_its_cause_and_cure(tmp_path):
    run = read(saved(tmp_path / "soft.png", cv2.GaussianBlur(throw("lincoln"), (0, 0), 6)))
    assert "is unsure: blurred. Check the focus" in run.stdout


def test_a_front_camera_s_mirror_image_is_read(tmp_path):
    mirror = saved(tmp_path / "selfie.png", cv2.flip(throw("lincoln", "lincoln", "wheat"), 1))
    assert "selfie.png: tails, heads, heads." in read(mirror).stdout


@pytest.mark.parametrize("width", ["0", "nan", "1e9", "wide"])
def test_an_absurd_width_is_refused(photo, width):
    run = read("--penny-px", width, photo)
    assert (run.returncode, run.stdout) == (2, "")
    assert "--penny-px" in run.stderr


def test_annotate_rings_each_penny_in_its_face_s_colour(photo, tmp_path):
    for _ in range(2):  # Its own picture may be written over.
        assert read("--annotate", tmp_path / "out.png", photo).returncode == 0
    picture = load_photo(tmp_path / "out.png")
    assert tuple(picture[120 - 59, 90]) == COLOURS["heads"]
    assert tuple(picture[160 - 59, 240]) == COLOURS["tails"]


def test_annotate_keeps_photos_of_one_name_apart(photo, tmp_path):
    other = saved(tmp_path / "throw.jpg", felt())
    assert "Give it a folder" in read("--annotate", tmp_path / "one.png", photo, other).stderr
    assert read("--annotate", tmp_path / "out", photo, other).returncode == 0
    assert len(list((tmp_path / "out").iterdir())) == 2


@pytest.mark.parametrize("option", ["--annotate", "--oled"])
def test_a_photo_is_never_written_over(photo, option):
    before = photo.read_bytes()
    assert "would be lost" in read(option, photo, photo).stderr
    assert "Cannot write" in read(option, photo / "out.png", photo).stderr
    assert photo.read_bytes() == before


def test_nor_is_a_heic_photo_with_a_jpeg_s_name(photo, tmp_path):
    heif = pytest.importorskip("pillow_heif", reason="a Pi may go without HEIC")
    heif.from_bytes("RGB", (64, 64), bytes(64 * 64 * 3)).save(tmp_path / "phone.jpg")
    assert "would be lost" in read("--annotate", tmp_path / "phone.jpg", photo).stderr


def test_reading_loads_neither_the_web_server_nor_the_pins():
    code = "import sys, threepenny.cli.camera.read; sys.exit(bool({'flask', 'gpiozero'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
