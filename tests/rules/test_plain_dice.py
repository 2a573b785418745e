"""Dice such as 3d6+2."""

from fractions import Fraction

import pytest

from threepenny_rules import RulesError, odds, roll


@pytest.mark.parametrize("typed", ["3d6+2", " 3 D6 + 2 ", "2+3d6", "d6+2d6+2"])
def test_any_case_and_spacing(typed):
    assert roll(typed, dice=[1, 2, 6]).facts["total"] == 11


def test_exact_odds():
    assert odds("2d8")["9"] == Fraction(1, 8)
    assert set(odds("D%").values()) == {Fraction(1, 100)}
    assert sum(odds("20d20-3").values()) == 1


@pytest.mark.parametrize("typed", ["1000000d6", "d1000000000", "0d6", "d0", "9" * 5000 + "d6"])
@pytest.mark.parametrize("ask", [roll, odds])
def test_past_the_limit_is_refused(ask, typed):
    with pytest.raises(RulesError):
        ask(typed)
