"""`threepenny watch`, as a terminal runs it."""

import json
import shutil
import signal
import struct
import subprocess
import sys

import pytest

from threepenny.campaign import Campaign
from threepenny.config.settings import save_settings

THREEPENNY = [sys.executable, "-m", "threepenny"]


def watch(*arguments):
    return subprocess.run([*THREEPENNY, "watch", *map(str, arguments)], capture_output=True, text=True)


def faces(run):
    return [json.loads(line)["faces"] for line in run.stdout.splitlines()]


def test_a_video_gives_a_line_a_throw_and_stores_nothing(film, home):
    run = watch("--json", film)
    assert (run.returncode, faces(run), run.stderr) == (0, ["TTT", "HT"], "")
    assert not home.exists()


def test_throws_are_told_in_words_and_logged(film, tmp_path):
    run = watch("--campaign", tmp_path / "game.db", film)
    assert "T T T  Failure. The character gains an alien ability." in run.stdout
    with Campaign.open(tmp_path / "game.db") as campaign:
        assert [entry.throws[0].faces for entry in campaign.entries()] == ["HT", "TTT"]  # newest first


def test_a_video_cut_short_gives_the_throws_before_the_cut(film, tmp_path):
    whole, cut = film.read_bytes(), tmp_path / "cut.avi"
    cut.write_bytes(whole[: len(whole) * 55 // 100])
    run = watch("--json", cut)
    assert (run.returncode, faces(run)) == (0, ["TTT"])
    assert run.stderr.count("\n") == 1
    assert "cut short" in run.stderr


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("gone.mp4", None, "no such file"),
        ("empty.mp4", b"", "empty"),
        ("notes.mp4", b"three pennies\n" * 999, "not a video"),
        ("notes.txt", b"three pennies\n" * 999, "not a video"),
        ("no index.mp4", b"\0\0\0\x10ftypisom\0\0\2\0\0\1\0\0mdat" + bytes(999), "cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_video_gets_one_line(tmp_path, name, content, said):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    run = watch("--campaign", tmp_path / "game.db", tmp_path / name)
    (line,) = run.stderr.splitlines()
    assert run.returncode == 1
    assert name in line
    assert said in line
    assert not (tmp_path / "game.db").exists()


def test_a_phone_video_is_turned_upright(shared, tmp_path):
    """A phone stores its frames as the sensor gave them, and the turn as a matrix in the track's header."""
    clip = bytearray((shared / "clips" / "touching.mp4").read_bytes())
    struct.pack_into(">5i", clip, clip.rindex(b"tkhd") + 44, -0x10000, 0, 0, 0, -0x10000)
    (tmp_path / "turned.mp4").write_bytes(clip)
    assert faces(watch("--json", tmp_path / "turned.mp4")) == ["TTH"]


def test_each_photo_is_a_throw_and_a_bad_one_is_named(photos, tmp_path):
    folder = shutil.copytree(photos, tmp_path / "photos")
    (folder / "a2.jpg").write_text("no photo")
    run = watch("--json", folder)
    assert (run.returncode, faces(run)) == (1, ["HHT", "TT"])
    assert "a2.jpg" in run.stderr


def test_a_closed_pipe_ends_quietly(film):
    with subprocess.Popen(
        [*THREEPENNY, "watch", film], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as run:
        run.stdout.close()
        assert run.stderr.read() == b""


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_ends_quietly(photos, tmp_path):
    for number in range(200):
        (tmp_path / f"{number}.png").symlink_to(photos / "a.png")
    with subprocess.Popen(
        [*THREEPENNY, "watch", tmp_path],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    ) as run:
        run.stdout.readline()
        run.send_signal(signal.SIGINT)
        assert (run.communicate()[1], run.returncode) == (b"", 130)


def test_it_reads_the_coins_of_the_settings(film):
    save_settings(coins="pence")
    run = watch(film)
    assert run.returncode == 1 and "pence" in run.stderr
