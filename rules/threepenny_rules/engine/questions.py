"""What each question's key means, in whichever procedure asks it."""

from threepenny_rules.engine.needs import Choice, Number, Option, Question
from threepenny_rules.tables.texts import QUESTIONS


def question(key: str) -> Question:
    """In its widest form. A procedure may offer fewer answers."""
    meaning, *takes = QUESTIONS.get(key, [""])
    if takes and isinstance(takes[0], int):
        return Number(key, meaning, takes[0], *takes)
    return Choice(key, meaning, tuple(Option(word, word) for word in takes), "", free=not takes)


def described(key: str) -> str:
    asked = question(key)
    return (
        asked.prompt if isinstance(asked, Choice) and asked.free else f"{asked.prompt} Takes {asked.takes}."
    )
