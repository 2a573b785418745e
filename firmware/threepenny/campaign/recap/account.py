"""What is worth telling of an evening: what was tried, who gained what, who was hurt, and who stands."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile

from threepenny.campaign import Campaign, CampaignError, Entry
from threepenny.campaign.recap.markup import Section, written
from threepenny.campaign.telling import is_private, procedure_of, story
from threepenny.text import stopped
from threepenny_rules.model import sheets, traits
from threepenny_rules.model.game import Game
from threepenny_rules.words import counted, listed

# Procedures by name. Any other is routine, unless it has a caption or something came of it.
_EVENTS = (
    *("battle", "revive", "duel", "encounter", "cousins", "table", "race", "research", "travel", "treat"),
    *("character", "takeover", "hiring", "loot", "adventure", "skill"),
)
_BOOKKEEPING = ("idea", "underground", "house", "edit", "away", "colours")
LAST_TIME = "Last time: "
LAST_TIME_SENTENCES = 4


def recap(campaign: Campaign, evening: int | None = None, plain: bool = False) -> str:
    """The latest evening, or an earlier one by its number. The party is always as it stands today."""
    starts, game = evening_starts(campaign), campaign.game
    evening = len(starts) if evening is None else evening
    if not 1 <= evening <= len(starts):
        raise CampaignError(
            f"{campaign.name} has had {counted(len(starts), 'evening')}. There is no evening {evening}."
        )
    numbers = _numbers(campaign, starts, evening)
    entries = _standing(campaign, numbers)
    results = [e for e in entries if e.is_result and (e.caption or procedure_of(e) not in _BOOKKEEPING)]
    events = [line for entry in results if _is_event(entry) and (line := story(entry, game))]
    routine = _routine([entry for entry in results if not _is_event(entry)], besides=bool(events))
    dead = {key for entry in entries for key in _who_got("dead", entry, campaign)}
    return written(
        f"{campaign.name}, evening {evening}",
        [
            f"Played on {results[0].time[:10]}." if results else "No flips or rolls.",
            last_time(campaign, evening),
        ],
        [
            Section("What happened", [*events, *routine]),
            Section("Who gained what", _gains(campaign, numbers)),
            Section("Who was hurt", list(_harm(entries, campaign))),
            Section("Where the party stands", list(_party(game, dead))),
        ],
        plain,
    )


def last_time(campaign: Campaign, evening: int | None = None) -> str:
    """How the evening before this one ended, with nothing that is the FM's alone. Empty if there is none."""
    starts = evening_starts(campaign)
    before = (evening or len(starts)) - 1
    entries = _standing(campaign, _numbers(campaign, starts, before)) if before else []
    events = [e for e in entries if e.is_result and _is_event(e) and not is_private(e)]
    events = [entry for entry in events if entry.caption or procedure_of(entry) not in _BOOKKEEPING]
    weightiest = sorted(events, key=lambda e: (e.notable == "death", bool(e.caption), e.number))
    kept = sorted(weightiest[-LAST_TIME_SENTENCES:], key=lambda entry: entry.number)
    return LAST_TIME + " ".join(story(entry, campaign.game) for entry in kept) if kept else ""


def evening_starts(campaign: Campaign) -> list[int]:
    """Each evening's first entry. Edits alone, before the first "New evening", are no evening."""
    marked = campaign.evenings()
    if not marked:
        return [1]
    before = takewhile(lambda entry: entry.number < marked[0], campaign.history())
    return [1, *marked] if any(entry.is_result for entry in before) else marked


def _numbers(campaign: Campaign, starts: Sequence[int], evening: int) -> range:
    return range(starts[evening - 1], starts[evening] if evening < len(starts) else campaign.last_number + 1)


def _standing(campaign: Campaign, numbers: range) -> list[Entry]:
    logged = takewhile(lambda entry: entry.number in numbers, campaign.history(numbers.start))
    return [entry for entry in logged if not entry.undone]


def _is_event(entry: Entry) -> bool:
    lasting = any(c.path[0] == "characters" and c.path[-1] in ("left", "bleeding") for c in entry.changes)
    came_of_it = entry.notable or entry.made("traits") or lasting
    return bool(entry.caption or entry.shown or came_of_it or procedure_of(entry) in _EVENTS)


def _routine(entries: Sequence[Entry], besides: bool) -> list[str]:
    """Such as "Besides: 12 flips (7 successes) and 4 rolls (Attack x3, Morale)."."""
    flips = [entry for entry in entries if entry.kind == "flip" or procedure_of(entry) in ("flip", "fight")]
    successes = sum(entry.facts.get("success") is True for entry in flips)
    numbers = {entry.number for entry in flips}
    rolls = Counter(entry.title for entry in entries if entry.number not in numbers)
    kinds = ", ".join(f"{title} x{times}" if times > 1 else title for title, times in rolls.most_common())
    parts = [f"{counted(len(flips), 'flip')} ({counted(successes, 'success', 'successes')})"] * bool(flips)
    parts += [f"{counted(rolls.total(), 'roll')} ({kinds})"] * bool(rolls)
    return [f"{'Besides: ' * besides}{listed(parts)}."] if parts else []


def _gains(campaign: Campaign, numbers: range) -> list[str]:
    """As they stand now, so with the names that they were given later."""
    game = campaign.game
    new = (trait for key, trait in game.traits.items() if campaign.made_by("traits", key) in numbers)
    return [traits.described(game, trait) for trait in new]


def _harm(entries: Sequence[Entry], campaign: Campaign) -> Iterator[str]:
    """The FM may also mark a death on the sheet, and take it off again."""
    injuries = {key: part for e in entries for key, part in _who_got("injury", e, campaign).items()}
    deaths = {key for entry in entries for key in _who_got("dead", entry, campaign)}
    for key, who in campaign.game.characters.items():
        if key in deaths and who.dead:
            yield f"{who.name} died."
        elif key in injuries:
            yield f"{who.name} was injured: {injuries[key].lower()}."


def _who_got(field: str, entry: Entry, campaign: Campaign) -> dict[str, str]:
    """What this entry set that field of a sheet to, by the ids of those who still have the sheet."""
    return {
        change.path[1]: str(change.after)
        for change in entry.changes
        if change.path[::2] == ("characters", field)
        and change.after
        and change.path[1] in campaign.game.characters
        and campaign.made_by("characters", change.path[1]) <= entry.number
    }


def _party(game: Game, died: set[str]) -> Iterator[str]:
    """Everyone who is with the party, and those who died this evening."""
    party = [w for key, w in game.characters.items() if w.role != "stranger" and (w.living or key in died)]
    for who in party:
        named = [trait.name for trait in traits.of(game, who) if trait.name and who.living]
        origin = f" ({sheets.origin(who)})" if sheets.origin(who) else ""
        yield stopped(f"{who.name}{origin}: {'; '.join([sheets.state(game, who), *named])}")
    if party and (clock := sheets.clock_line(game)):
        yield f"{clock}."
