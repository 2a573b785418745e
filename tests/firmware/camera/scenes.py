"""Drawn trays to put in front of a camera."""

from functools import cache

import numpy as np

from threepenny_vision.media.frame import Frame
from threepenny_vision.mock import MockTray, Style

PENNY_PX = 94
GREEN, BLACK = (66, 98, 34), (16, 16, 16)


@cache
def _thrown(faces, size, penny_px, felt):
    tray, at = MockTray(3, Style(size=size, penny_px=penny_px, felt=felt)), 0
    if faces:
        tray.throw(faces)
    while tray.busy:
        tray.frame(at := at + 1)
    return tray.frame(at).colour()


def thrown(faces="HTH", size=(1152, 864), penny_px=PENNY_PX, felt=GREEN):
    return _thrown(faces, size, penny_px, felt).copy()


def on_a_table(tray, left, top, size=(1600, 1200)):
    table = np.full((size[1], size[0], 3), (150, 175, 200), np.uint8)
    table[top : top + tray.shape[0], left : left + tray.shape[1]] = tray
    return table


class StillCamera:
    """A webcam over a tray where nothing moves."""

    def __init__(self, bgr):
        self.bgr = bgr

    def capture(self):
        return Frame.of(self.bgr, 0)
