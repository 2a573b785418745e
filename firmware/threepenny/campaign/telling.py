"""An entry in one sentence, and whether the table may know of it."""

from threepenny.campaign.entry import Entry
from threepenny.text import stopped
from threepenny_rules.catalogue import PROCEDURES
from threepenny_rules.model.game import SOMEONE, Game
from threepenny_rules.words import clean_text

MOST_CAPTION_LETTERS = 140
_BY_TITLE = {procedure.title: name for name, procedure in PROCEDURES.items()}
_GAINS = {"ability": "an ability", "hindrance": "a hindrance"}


def caption_of(typed: str) -> str:
    return clean_text(typed, "A caption", MOST_CAPTION_LETTERS)


def procedure_of(entry: Entry) -> str:
    """The first release stored only a roll's title."""
    return entry.procedure or (_BY_TITLE.get(entry.title, "") if entry.kind == "roll" else "")


def is_private(entry: Entry) -> bool:
    """Table rolls and encounters are the FM's alone, until shown."""
    procedure = PROCEDURES.get(procedure_of(entry))
    return bool(procedure and procedure.private and not entry.shown)


def told(entry: Entry) -> str:
    """With none of the working, and none of a foe's numbers."""
    if entry.kind != "flip":
        return entry.told or f"{entry.name.rstrip('.')}."
    gain = _GAINS.get(entry.facts["trait"]) if entry.made("traits") else None
    if not entry.who or entry.facts["success"] is None:
        return f"{entry.headline}, and {gain}." if gain else f"{entry.headline}."
    result = f"{entry.who} {'succeeds' if entry.facts['success'] else 'fails'}"
    return f"{result}, and gains {gain}." if gain else f"{result}."


def tried(entry: Entry, game: Game) -> str:
    """The caption. One that starts in lower case, such as "jumps the gap", follows its character's name."""
    who = game.characters.get(entry.character)
    name = who.name if who else entry.who or SOMEONE
    return f"{name} {entry.caption}" if entry.caption[:1].islower() else entry.caption


def story(entry: Entry, game: Game) -> str:
    """What was tried and what came of it, in full sentences."""
    attempt = tried(entry, game)
    if entry.kind == "flip" and entry.caption[:1].islower() and entry.facts["success"] is not None:
        gain = _GAINS.get(entry.facts["trait"]) if entry.made("traits") else None
        result = "succeeds" if entry.facts["success"] else "fails"
        return f"{attempt.rstrip('.')}, and {result}{f', gaining {gain}' if gain else ''}."
    return f"{stopped(attempt)} {_result(entry)}".strip()


def _result(entry: Entry) -> str:
    if entry.kind == "flip":
        return told(entry)
    # The first release kept no one sentence of a roll.
    return stopped(entry.told) or " ".join(map(stopped, [f"{entry.title}: {entry.headline}", *entry.lines]))
