"""Opening a webcam on each system, over a stand-in for OpenCV's capture."""

import logging
import threading
from types import SimpleNamespace

import cv2
import pytest

from threepenny.camera.sources import webcam
from threepenny.errors import CameraError


@pytest.fixture
def opening(monkeypatch):
    """Opens webcam 0 on this system, and gives the back ends that were tried."""

    def open_on(system, works):
        tried = []

        def capture(number, back_end):
            tried.append(back_end)
            return SimpleNamespace(set=lambda *_: True, grab=lambda: works(back_end), release=dict)

        monkeypatch.setattr(webcam, "sys", SimpleNamespace(platform=system))
        monkeypatch.setattr(cv2, "VideoCapture", capture)
        webcam.Webcam(0).open()
        return tried

    return open_on


def test_windows_tries_directshow_first(opening):
    assert opening("win32", lambda _: True) == [cv2.CAP_DSHOW]
    assert opening("win32", lambda back_end: back_end == cv2.CAP_ANY) == [cv2.CAP_DSHOW, cv2.CAP_ANY]


def test_a_mac_names_the_permission(opening):
    with pytest.raises(CameraError, match="Privacy & Security, Camera"):
        opening("darwin", lambda _: False)


def test_a_slow_webcam_says_that_it_is_opening(opening, monkeypatch):
    said, handler = threading.Event(), logging.Handler()
    handler.emit = lambda record: said.set()
    monkeypatch.setattr(webcam.log, "handlers", [handler])
    monkeypatch.setattr(webcam, "SLOW_SECONDS", 0)
    assert opening("linux", lambda _: said.wait(60)) == [cv2.CAP_ANY]
    assert said.is_set()
