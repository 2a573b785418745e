"""An evening as Markdown that also reads well as plain text."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from threepenny.campaign import Campaign, CampaignError, Entry
from threepenny_rules.model import sheets, traits
from threepenny_rules.model.game import Game
from threepenny_rules.words import clean_text, counted

# Each mark is escaped only where Markdown would act on it, which keeps "2 + 3" and "R&D" as they were typed.
_MARKS = re.compile(r"[\\`*\[\]]|~(?=.*~)|(?<![^\W_])_|_(?![^\W_])|#(?=#*$)|^[#>~]|^[-+](?=[-\s]|$)")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?=\s|$)")
_ENTITY = re.compile(r"&(?=#?\w+;)")
_TAG = re.compile(r"<(?=[^\s=])")  # as an entity, since older Markdown does not honour a backslash here


def recap(campaign: Campaign, evening: int | None = None) -> str:
    """The latest evening, or an earlier one by its number. The sheets are always today's."""
    starts = _starts(campaign)
    evening = len(starts) if evening is None else evening
    if not 1 <= evening <= len(starts):
        raise CampaignError(
            f"{campaign.name} has had {counted(len(starts), 'evening')}. There is no evening {evening}."
        )
    end = starts[evening] if evening < len(starts) else campaign.last_number + 1
    logged = takewhile(lambda entry: entry.number < end, campaign.history(starts[evening - 1]))
    entries = [entry for entry in logged if not entry.undone]
    flips = [entry for entry in entries if entry.kind == "flip"]
    rolls = [entry for entry in entries if entry.kind == "roll"]

    blocks = [f"# {as_text(campaign.name)}, evening {evening}", _summary(flips, rolls)]
    blocks += _section("New abilities and hindrances", _new_traits(campaign, range(starts[evening - 1], end)))
    blocks += _section("Injuries", [_told(roll) for roll in rolls if roll.notable == "injury"])
    blocks += _section("Deaths", list(_deaths(entries, campaign)))
    blocks += _section("Flips", [_flip(entry) for entry in flips], numbered=True)
    blocks += _section(
        "Other rolls", [_told(roll, 1) for roll in rolls if roll.notable not in ("injury", "death")]
    )
    blocks += _sheets(campaign.game, died={key for entry in entries for key in _killed(entry, campaign)})
    return "\n\n".join(blocks) + "\n"


def as_text(typed: str) -> str:
    """One line of Markdown that shows just these letters."""
    text = _MARKS.sub(r"\\\g<0>", clean_text(typed, "Text", len(typed)))
    return _TAG.sub("&lt;", _ENTITY.sub("&amp;", _LIST_NUMBER.sub(r"\1\\\2", text)))


def _starts(campaign: Campaign) -> list[int]:
    """Each evening's first entry. Edits alone, before the first "New evening", are no evening."""
    marked = campaign.evenings()
    if not marked:
        return [1]
    before = takewhile(lambda entry: entry.number < marked[0], campaign.history())
    return [1, *marked] if any(entry.is_result for entry in before) else marked


def _summary(flips: Sequence[Entry], rolls: Sequence[Entry]) -> str:
    if not flips and not rolls:
        return "No flips or rolls."
    day = min([*flips, *rolls], key=lambda entry: entry.number).time[:10]
    successes = sum(entry.facts.get("success") is True for entry in flips)
    failures = sum(entry.facts.get("success") is False for entry in flips)
    outcomes = (
        f" ({counted(successes, 'success', 'successes')}, {counted(failures, 'failure')})" if flips else ""
    )
    return f"Played on {day}: {counted(len(flips), 'flip')}{outcomes} and {counted(len(rolls), 'roll')}."


def _section(title: str, items: Sequence[str], *, numbered: bool = False) -> list[str]:
    lines = (f"{f'{place}.' if numbered else '-'} {as_text(item)}" for place, item in enumerate(items, 1))
    return [f"## {title}", "\n".join(lines)] if items else []


def _new_traits(campaign: Campaign, numbers: range) -> list[str]:
    """As they stand now, so with the names that they were given later."""
    game = campaign.game
    new = (trait for key, trait in game.traits.items() if campaign.made_by("traits", key) in numbers)
    return [traits.described(game, trait) for trait in new]


def _deaths(entries: Sequence[Entry], campaign: Campaign) -> Iterator[str]:
    """The FM may mark a death on the sheet, with no roll, and take it off again."""
    last_death = {key: entry.number for entry in entries for key in _killed(entry, campaign)}
    for entry in entries:
        if entry.notable == "death":
            yield _told(entry)
        else:
            dead = (
                campaign.game.characters[key] for key, number in last_death.items() if number == entry.number
            )
            yield from (f"{who.name} died." for who in dead if who.dead)


def _killed(entry: Entry, campaign: Campaign) -> Iterator[str]:
    """The ids of those who died in this entry and still have a sheet."""
    for change in entry.changes:
        match change.path:
            case ("characters", key, "dead") if change.after and key in campaign.game.characters:
                if campaign.made_by("characters", key) <= entry.number:
                    yield key


def _flip(entry: Entry) -> str:
    trait = {"ability": ", and an ability", "hindrance": ", and a hindrance"}.get(
        entry.facts.get("trait") or "", ""
    )
    return f"{' '.join(thrown.faces for thrown in entry.throws)}: {entry.headline}{trait}"


def _told(roll: Entry, most_lines: int | None = None) -> str:
    parts = (part.strip() for part in (roll.name, *roll.lines[:most_lines]))
    return " ".join(part if part.endswith((".", "!", "?", ":")) else f"{part}." for part in parts if part)


def _sheets(game: Game, died: set[str]) -> list[str]:
    """Everyone who is with the party, and those who died this evening."""
    blocks = []
    for key, who in game.characters.items():
        if who.role != "stranger" and (who.present or key in died):
            name, *lines = sheets.sheet(game, key)
            blocks += [f"### {as_text(name)}", "\n".join(f"- {as_text(line)}" for line in lines)]
    return ["## Sheets", *blocks] if blocks else []
