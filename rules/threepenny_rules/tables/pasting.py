"""Reading a table as people paste it: an entry a line, with or without numbers, under any title."""

import csv
import itertools
import re
from dataclasses import dataclass, replace

from threepenny_rules.errors import RulesError
from threepenny_rules.words import clean_text, folded, quoted

MOST_TEXT = 200_000  # letters
MOST_ENTRIES = 1000

_NUMBERED = re.compile(
    r"""[(\[\#]?(?P<low>\d{1,9}) (?:\.0+(?=[,;\t]))?
    (?: \ ?(?:-|[\u2010-\u2015\u2212]|\.\.|to)\ ?(?P<high>\d{1,9}) | \ ?(?P<open>\+|or\ more) )?
    (?: (?P<mark>\ ?(?:[.,:](?!\d)|[)\];|=\t]|[-\u2013\u2014]\ )) | \ | $ )
    (?P<text>.*)""",
    re.VERBOSE,
)
_DICE = re.compile(r"(?<!\w)(\d?)d(\d{1,4}|%)(?![\w%+-])", re.IGNORECASE)
_ONLY_DICE = re.compile(rf"\W*(roll )?{_DICE.pattern}\W*(results?|entry|table)?\W*", re.IGNORECASE)
_RULED = re.compile(r"[\s\-=_*|:,;+~`]*")  # an underline, or a spreadsheet's empty row
_LAST_CELL = re.compile(r'[,;\t|] *"?(\d+)(-\d+|\+)?"?[ |]*$')
_BULLET = re.compile(r"[-*\u2022\u2013]\s+")


@dataclass(frozen=True)
class Row:
    """`low` and `high` are None where the line has no number; an `open` row is one like `9+`."""

    line: int
    text: str
    low: int | None = None
    high: int | None = None
    open: bool = False
    marked: bool = False  # the number is set off, as in `3.`, so it cannot be the start of "3 goblins"
    bullet: bool = False


@dataclass(frozen=True)
class Pasted:
    title: str
    dice: tuple[int, int] | None  # how many and their sides, if a title names them
    rows: list[Row]  # all numbered, or none


def read(text: str, name: str = "") -> Pasted:
    if len(text) > MOST_TEXT:
        raise RulesError(f"A table has at most {MOST_TEXT:,} letters, not {len(text):,}. Split it up.")
    raw = text.removeprefix("\ufeff").splitlines()
    lines = {number: line for number, line in enumerate(raw, 1) if not _RULED.fullmatch(line)}
    if len(lines) > MOST_ENTRIES + 5:
        raise RulesError(f"A table has at most {MOST_ENTRIES} entries, not {len(lines)}. Split it up.")
    plain = [_plain_row(number, line) for number, line in lines.items()]
    rows = [row if row.bullet else _numbered_row(row, lines[row.line]) for row in plain]

    numbered = [row for row in rows if row.low is not None]
    if any(row.marked for row in numbered) or 2 * len(numbered) > len(rows):
        titles = rows.index(numbered[0])
        for row in rows[titles:]:
            if row.low is None:
                raise RulesError(
                    f"Line {row.line}, {quoted(row.text)}, has no number. Number every entry, or none."
                )
            if not row.text:
                raise RulesError(f"Line {row.line} has a number but no entry. Fill it in.")
    else:
        _refuse_trailing_numbers(lines)
        rows, titles = plain, _title_lines(plain, raw, name)

    heads = [row.text for row in rows[:titles]]
    dice = next(filter(None, map(_DICE.search, heads)), None)
    names = (re.sub(r"\(\s*\)", "", _DICE.sub("", head)) for head in heads if not _ONLY_DICE.fullmatch(head))
    return Pasted(
        next(names, "").strip(" #*:,;-"),
        (int(dice[1] or 1), 100 if dice[2] == "%" else int(dice[2])) if dice else None,
        rows[titles:],
    )


def _plain_row(number: int, line: str) -> Row:
    text = _cell(clean_text(line.strip(), f"Line {number}", MOST_TEXT), number)
    bullet = _BULLET.match(text)
    return Row(number, text[bullet.end() :] if bullet else text, bullet=bool(bullet))


def _numbered_row(plain: Row, line: str) -> Row:
    # Tabs are kept, since they set a number off.
    spaced = re.sub(r"[^\S\t]+", " ", line.strip().lstrip("|").strip())
    if all_quoted := re.match(r'"[\d +-]+"([,;\t])', spaced):
        spaced = "\t".join(next(csv.reader([spaced[: csv.field_size_limit()]], delimiter=all_quoted[1])))
    match = _NUMBERED.fullmatch(spaced)
    if match is None:
        return plain
    low, high = (
        100 if digits == "00" else int(digits) for digits in (match["low"], match["high"] or match["low"])
    )
    text = _cell(clean_text(match["text"], f"Line {plain.line}", MOST_TEXT), plain.line)
    return replace(plain, text=text, low=low, high=high, open=bool(match["open"]), marked=bool(match["mark"]))


def _cell(text: str, number: int) -> str:
    """Without the empty cells and the quotes that a spreadsheet or a Markdown table adds."""
    text = text.strip(" |,;")
    if re.fullmatch(r'"([^"]|"")*"', text) and re.search(r'[,;"]', text[1:-1]):
        text = next(csv.reader([text]))[0]
    return clean_text(text, f"Line {number}")


def _refuse_trailing_numbers(lines: dict[int, str]) -> None:
    """Columns the other way round would pass for entries with no numbers."""
    ends = {number: _LAST_CELL.search(line[-30:]) for number, line in lines.items()}
    cells = {number: end[1] for number, end in ends.items() if end}
    if len(cells) >= max(len(lines) - 1, 2) and next(iter(cells.values())) == "1":
        raise RulesError(f"Line {min(cells)} has its number last. Put each number before its entry.")


def _title_lines(rows: list[Row], raw: list[str], name: str) -> int:
    """With no numbers to go by, a title has to look like one."""
    spaced = [row.line + 1 != below.line for row, below in itertools.pairwise(rows)]
    if any(row.bullet for row in rows):
        return next(place for place, row in enumerate(rows) if row.bullet) if rows[-1].bullet else 0
    titles = 0
    for place, row in enumerate(rows[: min(len(rows) - 1, 3)]):
        underlined = spaced[place] and raw[row.line].strip().startswith(("==", "--"))
        stands_apart = place == 0 and spaced[0] and len(rows) > 2 and not any(spaced[1:])
        dice = _DICE.search(row.text)
        counts_the_rest = dice and dice[0].lower().removeprefix("1") == f"d{len(rows) - place - 1}"
        if not (
            underlined
            or stands_apart
            or counts_the_rest
            or row.text.startswith("#")
            or row.text.endswith(":")
            or _ONLY_DICE.fullmatch(row.text)
            or folded(row.text) in (folded(name), folded(f"{name} table"))
        ):
            break
        titles += 1
    return titles
