"""The public way into the procedures. It is kept for good, so it shows none of their machinery."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from threepenny_rules.catalogue import PROCEDURES, find
from threepenny_rules.engine.odds import walk
from threepenny_rules.engine.typed_answers import Roller, play, read_dice
from threepenny_rules.model.game import Game

Typed = str | int | bool | Sequence[str | int | bool]


@dataclass(frozen=True)
class RollResult:
    """How a roll ended. `facts` are for programs; `headline`, `lines` and `working` are for people."""

    headline: str
    lines: tuple[str, ...]
    working: tuple[str, ...]
    facts: Mapping[str, Any]
    _game: Game = field(repr=False, compare=False)

    def __str__(self) -> str:
        return "\n".join((self.headline, *self.lines))


def list_procedures() -> dict[str, str]:
    """The name of each procedure, and a line on what it does."""
    return {name: procedure.help for name, procedure in PROCEDURES.items()}


def roll(
    name: str,
    /,
    *,
    dice: Iterable[int | str] | str = (),
    rng: Roller | None = None,
    after: RollResult | None = None,
    **answers: Typed,
) -> RollResult:
    """Play a procedure: `roll("morale", score=7, dice=[3, 4])`.

    `dice` are the first dice and flips in the order rolled, and `rng` (a `random.Random`) rolls the rest.
    A question takes the keyword of its name, or its default. `after` carries on from an earlier result,
    with its characters and house rules, and leaves that result as it was.
    """
    given = read_dice(dice) if isinstance(dice, str) else dice
    run = play(find(name), _game(after), _typed(answers), given, rng).run
    assert run.outcome is not None
    return RollResult(
        run.outcome.headline, run.outcome.lines, tuple(run.working), run.outcome.facts, run.game
    )


def odds(name: str, /, *, after: RollResult | None = None, **answers: Typed) -> dict[str, Fraction]:
    """The exact chance of each outcome: `odds("morale", score=7)`. Raises `TooManyOutcomes` past a limit."""
    return walk(find(name), _game(after), _typed(answers)).shares


def _game(after: RollResult | None) -> Game:
    return after._game if after else Game()


def _typed(answers: Mapping[str, Typed]) -> dict[str, list[str]]:
    """As a terminal would have them."""

    def word(value: object) -> str:
        return ("yes" if value else "no") if isinstance(value, bool) else str(value)

    return {
        key: [word(each) for each in (value if isinstance(value, list | tuple) else [value])]
        for key, value in answers.items()
    }
