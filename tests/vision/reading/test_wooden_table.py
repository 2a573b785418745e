"""Copper on wood of the same colour, where the rim is fainter than the lettering inside it."""

from itertools import count

import pytest

from threepenny_vision import Reader
from threepenny_vision.mock import MockTray, Style

WOOD = Style(felt=(70, 110, 160), wood=True)


@pytest.mark.parametrize("seed", [0, 1, 69, 134])
def test_no_penny_is_dropped(seed):
    tray = MockTray(seed, WOOD)
    tray.throw("TTT")
    frame = next(frame for frame in map(tray.frame, count()) if not tray.busy)
    assert [penny.face for penny in Reader().read(frame.colour(), WOOD.penny_px)] == ["tails"] * 3
