"""The steps that procedures are written in: `hours = yield from number(...)`."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import TypeVar

from threepenny_rules.engine.needs import Chance, Choice, Dice, Note, Number, Option, Steps
from threepenny_rules.notation import Notation

T = TypeVar("T")


def only_detail(dice: tuple[int, ...]) -> None:
    """The `matters` of dice that cannot change an outcome's gist."""


def roll(
    key: str,
    prompt: str,
    sides: int,
    count: int = 1,
    *,
    plus: int = 0,
    chance: Chance | None = None,
    matters: Callable[[tuple[int, ...]], Hashable] = sum,
    deadly: bool = False,
    certain: bool = False,
) -> Steps[int]:
    """The total. A sum shows its working."""
    dice: tuple[int, ...] = yield Dice(key, prompt, sides, count, chance, matters, deadly, certain)
    total = sum(dice) + plus
    if count > 1 or plus:
        yield Note(f"{'+'.join(map(str, dice))}{f'{plus:+}' if plus else ''}={total}")
    return total


def roll_notation(key: str, prompt: str, notation: Notation) -> Steps[tuple[int, list[int]]]:
    """The total of dice such as `2d6+1`, and each die."""
    total, working = notation.plus, ""
    rolled: list[int] = []
    for term in notation.terms:
        dice: tuple[int, ...] = yield Dice(key, prompt, term.sides, term.count, matters=sum)
        total, rolled = total + sum(dice) * term.times, [*rolled, *dice]
        added, scale = "+".join(map(str, dice)), f"x{abs(term.times)}" * (abs(term.times) != 1)
        bracketed = f"({added})" if term.count > 1 and term.times != 1 else added
        working += f"{'-' if term.times < 0 else '+'}{bracketed}{scale}"
    working = working.removeprefix("+") + (f"{notation.plus:+}" if notation.plus else "")
    if rolled and working != str(total):
        yield Note(f"{working}={total}")
    return total, rolled


def roll_on(table: Sequence[T], key: str, prompt: str) -> Steps[T]:
    """An entry of a table that has one for each side of a die."""
    die = yield from roll(key, prompt, len(table))
    yield Note(f"{prompt}: {die}")
    return table[die - 1]


def number(key: str, prompt: str, default: int, low: int, high: int, unit: str = "") -> Steps[int]:
    answer: int = yield Number(key, prompt, min(max(default, low), high), low, high, unit)
    return answer


def choose(
    key: str,
    prompt: str,
    options: Mapping[str, str] | Iterable[Option],
    default: str = "",
    detail: str = "",
    free: bool = False,
) -> Steps[str]:
    """`options` maps values to labels. The first is the default, unless `default` is among them."""
    pairs = tuple(map(Option, options, options.values()) if isinstance(options, Mapping) else options)
    values = [option.value for option in pairs]
    answer: str = yield Choice(key, prompt, pairs, default if default in values else values[0], detail, free)
    return answer


def pick(key: str, prompt: str, ready: Iterable[str], default: str = "", detail: str = "") -> Steps[str]:
    """Text from a ready list, or typed where there is a keyboard."""
    return (yield from choose(key, prompt, {text: text for text in ready}, default, detail, free=True))


def yes(key: str, prompt: str, default: bool = False, detail: str = "") -> Steps[bool]:
    order = ("yes", "no") if default else ("no", "yes")
    return (yield from choose(key, prompt, {word: word.title() for word in order}, detail=detail)) == "yes"
