"""One clock and one purse."""

import pytest

from rules.table import Table


@pytest.fixture
def table():
    table = Table("Zara", "Kex")
    table.hire("Tansy", "hired hand")
    return table


def test_a_week_of_research_with_a_short_purse(table):
    table.roll("purse", amount=12, how="set")
    outcome = table.roll("research", "20,1", time="1w", again="no")
    assert (table.game.clock.day, table["Tansy"].silver, table["Tansy"].wages_owed) == (8, 12, 23)
    assert "35" in " ".join(outcome.lines) and "23" in " ".join(outcome.lines)


def test_hours_add_up_until_a_night_ends_the_day(table):
    table.roll("travel", hours=8)
    table.roll("research", "20,1", time="3h")
    assert (table.game.clock.day, table.game.clock.hours) == (1, 11)
    table.roll("night")
    assert (table.game.clock.day, table.game.clock.hours, table["Tansy"].wages_owed) == (2, 0, 5)


def test_a_day_and_its_night_count_once(table):
    table.roll("day", sleep="none")
    table.roll("night")
    assert (table.game.clock.day, table["Tansy"].wages_owed) == (2, 5)


def test_a_roll_for_one_alone_does_not_move_the_clock(table):
    table.roll("day", "3", who="Zara", water="no")
    assert (table.game.clock.day, table["Zara"].attributes["CON"]) == (1, 7)


def test_one_who_is_away_is_left_out(table):
    table.roll("away", who="Kex")
    table.roll("day", "3,2", water="no")
    assert [table[name].attributes["CON"] for name in ("Zara", "Kex", "Tansy")] == [7, 10, 8]
    assert table.roll("loot", total=100).facts["each"] == 100


def test_a_hireling_gets_a_profession_and_gear(table):
    hired = table[table.roll("hiring", "2,2,3", role="hand").facts["name"]]
    assert hired.profession and hired.items
