"""The reference clips, as they are and as other cameras would have filmed them."""

import json
import shlex
import subprocess
import sys

import cv2
import pytest

from threepenny_vision.media.frame import Frame
from threepenny_vision.media.video import Video
from threepenny_vision.watching.watcher import TrayWatcher
from vision.watching.table import reader

pytestmark = pytest.mark.slow


def test_all_the_clips_score(shared):
    command = shlex.join([sys.executable, "-m", "threepenny"])
    score = [sys.executable, shared / "tools" / "score_clips.py", shared / "clips", "--command", command]
    run = subprocess.run(score, capture_output=True, text=True)
    assert (run.returncode, run.stdout.strip()) == (0, "17/17 clips right")


def changed(change):
    return lambda frames: (Frame.of(change(frame.colour(), frame.at), frame.at) for frame in frames)


def eight_a_second(frames):
    count = 0
    for frame in frames:
        if frame.at >= count / 8 - 1 / 30:
            yield Frame.of(frame.colour(), count / 8)
            count += 1


def drifting(bgr, at):
    return cv2.convertScaleAbs(bgr, alpha=0.8 + 0.1 * abs(at % 4 - 2))


# How the frames change, the scale that is given, and the order in which the faces then come.
VARIANTS = {
    "upside down": (changed(lambda bgr, at: cv2.rotate(bgr, cv2.ROTATE_180)), 112, lambda p: -p.x),
    "8 fps": (eight_a_second, 112, lambda p: p.x),
    "no scale": (iter, None, lambda p: p.x),
    "drifting exposure": (changed(drifting), 112, lambda p: p.x),
    "portrait": (changed(lambda bgr, at: cv2.rotate(bgr, cv2.ROTATE_90_CLOCKWISE)), None, lambda p: p.y),
    "4K": (changed(lambda bgr, at: cv2.resize(bgr, (3840, 2160))), None, lambda p: p.x),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_same_throws_come_out(shared, variant):
    film, penny_px, along = VARIANTS[variant]
    clips = [json.loads(line) for line in (shared / "clips" / "expected.jsonl").read_text().splitlines()]
    for clip in clips[::4] if variant == "4K" else clips:
        watcher = TrayWatcher(reader(), penny_px)
        sights = [watcher.see(frame) for frame in film(Video(shared / "clips" / clip["file"]).frames())]
        throws = [throw for sight in [*sights, watcher.finish()] for throw in sight.throws if throw.finished]
        assert len(throws) == len(clip["throws"]), clip["file"]
        for throw, expected in zip(throws, clip["throws"], strict=True):
            faces = [penny.letter for penny in sorted(throw.pennies, key=along)]
            for face, right in zip(faces, expected["faces"], strict=True):
                assert face == right or (face == "?" and expected.get("may_be_unsure")), clip["file"]
            assert -1 / 15 <= throw.at - expected["at_rest"] <= 0.5, clip["file"]
