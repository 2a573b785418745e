"""What the table should be told. The loop gives each cue once, to whatever listens."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum

from threepenny.campaign import Entry


class Kind(Enum):
    RESULT = "result"
    TRIPLE = "triple"
    DEATH = "death"
    CORRECTION = "correction"  # or an undo
    PROMPT = "prompt"  # what the device wants next


@dataclass(frozen=True)
class Cue:
    kind: Kind
    sentence: str
    entry: Entry | None = None


Listener = Callable[[Cue], None]  # called on the loop, so it must return at once

_GAINS = {"ability": "an ability", "hindrance": "a hindrance"}


def cue_of(entry: Entry, corrected: bool = False) -> Cue:
    sentence = _flip_sentence(entry) if entry.kind == "flip" else f"{entry.title}: {entry.headline}."
    usual = Kind.CORRECTION if corrected else Kind.RESULT
    kind = Kind.DEATH if entry.notable == "death" else Kind.TRIPLE if entry.made("traits") else usual
    return Cue(kind, f"Correction. {sentence}" if corrected else sentence, entry)


def _flip_sentence(entry: Entry) -> str:
    gain = _GAINS.get(entry.facts["trait"]) if entry.made("traits") else None
    if not entry.who or entry.facts["success"] is None:
        return f"{entry.headline}, and {gain}." if gain else f"{entry.headline}."
    told = f"{entry.who} {'succeeds' if entry.facts['success'] else 'fails'}"
    return f"{told}, and gains {gain}." if gain else f"{told}."
