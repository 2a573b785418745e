"""Failures from hardware/field-failures.md that take more than one part to show."""

import queue
import time

import cv2
import numpy as np
import pytest

from firmware.camera.scenes import PENNY_PX, thrown
from threepenny.camera.sources.pi import PiCamera
from threepenny.camera.watch_thread import WatchThread
from threepenny.config.settings import Settings
from threepenny.events import CameraTrouble
from threepenny_vision.reading.reader import Reader
from threepenny_vision.watching.report import Tray
from threepenny_vision.watching.watcher import TrayWatcher


def test_a_stall_is_reported_and_mended_off_the_callers_thread(bench):
    events = queue.SimpleQueue()

    def next_trouble():
        while not isinstance(event := events.get(timeout=60), CameraTrouble):
            pass
        return event.message

    thread = WatchThread(PiCamera(Settings()), lambda: TrayWatcher(Reader(), PENNY_PX), events.put)
    thread.start()
    try:
        assert events.get(timeout=60).report.tray is Tray.READY
        bench.stalled = True
        assert "ribbon" in next_trouble()
        bench.stalled = False
        assert next_trouble() is None
        assert [camera.is_open for camera in bench.cameras] == [False] * (len(bench.cameras) - 1) + [True]
        stalled_at = thread.latest()[0].at
        while thread.latest()[0].at == stalled_at:  # frames flow again
            time.sleep(0.01)
    finally:
        thread.stop()


def grey(bgr):
    return cv2.cvtColor(cv2.cvtColor(bgr, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)


def touching(bgr):
    """The same pennies, moved rim to rim."""
    tray = thrown("")
    for place, penny in enumerate(Reader().read(bgr, PENNY_PX)):
        x = 400 + place * PENNY_PX
        moved = np.roll(bgr, (round(400 - penny.y), round(x - penny.x)), axis=(0, 1))
        disc = cv2.circle(tray[..., 0] * 0, (x, 400), PENNY_PX // 2, 1, cv2.FILLED) > 0
        tray[disc] = moved[disc]
    return tray


SPOILT = {
    "washed out": lambda bgr: cv2.convertScaleAbs(
        cv2.addWeighted(bgr, 0.2, grey(bgr), 0.8, 0), alpha=1.4, beta=40
    ),
    "dull": lambda bgr: cv2.convertScaleAbs(grey(bgr), alpha=0.4, beta=20),
    "touching": lambda bgr: grey(touching(bgr)),
}


@pytest.mark.parametrize("how", SPOILT)
def test_pennies_are_found_without_their_colour(how):
    pennies = Reader().read(SPOILT[how](thrown("HTH")), PENNY_PX)
    assert "".join(penny.letter for penny in pennies) == "HTH"
    assert [2 * penny.r for penny in pennies] == pytest.approx([PENNY_PX] * 3, rel=0.06)
