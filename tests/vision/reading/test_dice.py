"""The dice reader on flat drawings. test_dice_accuracy.py has the real photos."""

import cv2
import pytest

from threepenny_vision.reading.dice import read_dice
from vision.scenes import PENNY_PX, felt

TWO, FOUR = [(-1, -1), (1, 1)], [(-1, -1), (1, 1), (1, -1), (-1, 1)]
PIPS = {1: [(0, 0)], 2: TWO, 3: [*TWO, (0, 0)], 4: FOUR, 5: [*FOUR, (0, 0)], 6: [*FOUR, (1, 0), (-1, 0)]}


@pytest.mark.parametrize("value", PIPS)
def test_each_value(value):
    scene = cv2.rectangle(felt(), (100, 100), (194, 194), (230, 230, 230), cv2.FILLED)
    for u, v in PIPS[value]:
        cv2.circle(scene, (147 + 25 * u, 147 + 25 * v), 9, (20, 20, 20), cv2.FILLED, cv2.LINE_AA)
    assert [die.value for die in read_dice(scene, PENNY_PX)] == [value]
