"""Dice land by the same manners as pennies, and neither blocks the other."""

import pytest

from threepenny_vision.watching.report import Tray
from vision.watching.table import Table


@pytest.fixture
def table():
    return Table(join_seconds=3)


def test_six_dice_finish_at_once_and_go_from_the_left(table):
    table.play("roll", [6, 1, 5, 2, 4, 3])
    assert (table.rolled, table.reports) == ([(6, 1, 5, 2, 4, 3)], [])


def test_the_same_roll_twice_is_two_rolls(table):
    table.play("roll", [3, 4])
    table.play("roll", [3, 4])
    table.play("collect")
    assert table.rolled == [(3, 4), (3, 4)]


def test_a_single_die_joins_the_open_roll_and_a_late_one_does_not(table):
    table.play("roll", [2])
    table.play("roll", [5], True)
    table.wait(3)
    table.play("roll", [6], True)
    table.wait(3)
    assert [sorted(roll) for roll in table.rolled] == [[2, 5], [6]]


def test_dice_left_lying_are_no_part_of_the_next_roll(table):
    table.play("roll", [1, 2])
    table.play("roll", [6, 5], True)
    table.play("mishap", "lamp")
    table.play("mishap", "covered")
    table.wait(3)
    assert table.rolled == [(1, 2), (6, 5)]


def test_dice_and_pennies_never_block_each_other(table):
    table.play("throw", "HTT")
    table.play("roll", [4, 2])
    table.play("roll", [3])
    table.wait(3)
    assert (table.finished, table.rolled, table.state) == (["HTT"], [(4, 2), (3,)], Tray.LANDED)


def test_a_procedure_waits_for_its_dice_with_no_time_limit(table):
    table.watcher.want(None, dice=2)
    table.play("roll", [4])
    table.wait(5)
    assert table.rolled == []
    table.play("roll", [1], True)
    assert [sorted(roll) for roll in table.rolled] == [[1, 4]]


def test_dice_lying_there_at_the_start_are_no_roll(table):
    table.play("roll", [5, 5], watched=False)
    table.wait(4)
    assert (table.rolled, [die.value for die in table.sights[-1].dice]) == ([], [5, 5])
