"""The FM's own tables, and the gaps in the Beliefs table."""

import itertools

from threepenny_rules.errors import RulesError
from threepenny_rules.model.game import Game, Table
from threepenny_rules.tables import pasting
from threepenny_rules.tables.pasting import MOST_ENTRIES, Row
from threepenny_rules.tables.texts import RACE
from threepenny_rules.words import clean_text, folded, quoted

MOST_LETTERS = pasting.MOST_TEXT
MOST_TABLES = 100
PENNY_DICE = (4, 6, 8, 10, 12, 20)
BLANK_BELIEFS = range(len(RACE["beliefs"]) + 1, 7)


def add_table(game: Game, name: str, text: str) -> str:
    """Add a table, or replace the one of that name, and return its id. With no name, its title is used."""
    name = clean_text(name, "A table's name")
    pasted = pasting.read(text, name)
    name = name or pasted.title
    if not pasted.rows:
        raise RulesError("That table has no entries. Give one on each line.")
    if not name:
        raise RulesError("That table has no name. Give it one, or a title line.")
    table = _table(name, pasted)
    key = id_of(game, name)
    if key is None and len(game.tables) >= MOST_TABLES:
        raise RulesError(f"A campaign holds at most {MOST_TABLES} tables. Remove one first.")
    key = key or game.new_id("tables")
    game.tables[key] = table
    return key


def remove_table(game: Game, name: str) -> None:
    key = id_of(game, name)
    if key is None:
        names = ", ".join(quoted(table.name) for table in game.tables.values()) or "none yet"
        raise RulesError(f"There is no table {quoted(name)}. The tables are: {names}.")
    del game.tables[key]


def set_beliefs(game: Game, text: str) -> None:
    """Fill in Beliefs 4 to 6. Any that are left out are rolled again."""
    rows = pasting.read(text, "Beliefs").rows
    first, last = BLANK_BELIEFS[0], BLANK_BELIEFS[-1]
    # Numbered 1 to 3 alone, it is a list of the new ones.
    shift = first - 1 if all((row.high or 0) < first for row in rows) else 0
    entries: dict[int, Row] = {}
    for place, row in enumerate(rows, 1):
        low, high = _span(row, place)
        low, high = low + shift, max(last, high) if row.open else high + shift
        if low < first or high > last:
            raise RulesError(
                f"Line {row.line} is outside {first} to {last}, the three Beliefs that are blank. Remove it."
            )
        for number in range(low, high + 1):
            if number in entries:
                raise _overlap(row, entries[number], number - shift)
            entries[number] = row
    game.beliefs.entries = {str(number): entries[number].text for number in sorted(entries)}


def notation(table: Table) -> str:
    """Such as "2d6", or "d8, again on 8"."""
    dice = f"{table.dice if table.dice > 1 else ''}d{table.sides}"
    past, most = table.highs[-1] + 1, table.dice * table.sides
    return dice if past > most else f"{dice}, again on {_range(past, most)}"


def table_text(table: Table) -> str:
    """Text that `add_table` reads back as the same table."""
    lows = [table.dice, *(high + 1 for high in table.highs[:-1])]
    rows = zip(lows, table.highs, table.entries, strict=True)
    return "\n".join(f"{_range(low, high)}. {entry}" for low, high, entry in rows)


def beliefs_text(game: Game) -> str:
    return "\n".join(f"{number}. {entry}" for number, entry in game.beliefs.entries.items())


def _table(name: str, pasted: pasting.Pasted) -> Table:
    spans = sorted(
        ((*_span(row, place), row) for place, row in enumerate(pasted.rows, 1)), key=lambda s: s[:2]
    )
    (first, _, top), (_, last, bottom) = spans[0], spans[-1]
    for (_, high, above), (low, _, row) in itertools.pairwise(spans):
        if low <= high or above.open:
            raise _overlap(row, above, low)
        if low > high + 1:
            raise _gap(row, high + 1, low - 1)
    if last > MOST_ENTRIES:
        raise RulesError(
            f"Line {bottom.line} goes past {MOST_ENTRIES}, the most that a table has. Split it up."
        )
    if first == 0:
        raise RulesError(f"Line {top.line} starts at 0, which no die shows. Number the entries from 1.")

    dice, sides = _dice(first, last, pasted.dice, bottom.open)
    if first != dice:
        if first > dice:
            raise _gap(top, dice, first - 1)
        raise RulesError(f"Line {top.line} is {first}, which {dice}d{sides} cannot roll. Number from {dice}.")
    if last > dice * sides:
        raise RulesError(f"Line {bottom.line} goes past the title's {dice}d{sides}. Correct one of them.")
    if pasted.dice and last < dice * sides and not bottom.open:
        missing = _range(last + 1, dice * sides)
        raise RulesError(
            f"After line {bottom.line}, nothing covers {missing} of the title's {dice}d{sides}. "
            "Fill the gap, or take the dice out of the title."
        )
    highs = [high for _, high, _ in spans[:-1]] + [dice * sides if bottom.open else last]
    return Table(name, [row.text for _, _, row in spans], highs, dice, sides)


def _dice(first: int, last: int, titled: tuple[int, int] | None, open_ended: bool) -> tuple[int, int]:
    """The title's dice; else 2d6 for 2 to 12 and the like; else the smallest die that covers the table."""
    if titled:
        if not (1 <= titled[0] <= 4 and 2 <= titled[1] <= (MOST_ENTRIES if titled[0] == 1 else 20)):
            raise RulesError(
                f"The title's {titled[0]}d{titled[1]} is past d{MOST_ENTRIES} or 4d20. Change it."
            )
        return titled
    for sides in PENNY_DICE:
        if 2 <= first <= 4 and (last == first * sides or (open_ended and sides == 6 and last <= first * 6)):
            return first, sides
    larger = 100 if open_ended and last <= 100 else last
    return 1, next((sides for sides in PENNY_DICE if sides >= last), larger)


def _span(row: Row, place: int) -> tuple[int, int]:
    if row.low is None or row.high is None:
        return place, place
    if row.high < row.low:
        raise RulesError(f"Line {row.line} runs backwards. Write {row.high}-{row.low}.")
    return row.low, row.high


def _range(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}-{high}"


def _gap(row: Row, low: int, high: int) -> RulesError:
    hint = "" if row.marked else ' If the numbers belong to the entries, start each line with "- ".'
    return RulesError(f"Line {row.line} leaves a gap: nothing covers {_range(low, high)}. Fill it in.{hint}")


def _overlap(row: Row, other: Row, number: int) -> RulesError:
    first, second = sorted((row.line, other.line))
    return RulesError(f"Line {second} overlaps line {first}: both cover {number}. Renumber one of them.")


def id_of(game: Game, name: str) -> str | None:
    return next((key for key, table in game.tables.items() if folded(table.name) == folded(name)), None)
