"""The steps that procedures are written in: `hours = yield from number(...)`."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import TypeVar

from threepenny_rules.engine.needs import RECORD, Chance, Choice, Dice, Note, Number, Option, Steps
from threepenny_rules.model.game import SOMEONE, Character, Game

T = TypeVar("T")
NOBODY_KNOWN = "someone"  # the answer to "Who?", and `Scene.rolling`, for Someone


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
) -> Steps[int]:
    """The total. A sum shows its working."""
    dice: tuple[int, ...] = yield Dice(key, prompt, sides, count, chance, matters)
    total = sum(dice) + plus
    if count > 1 or plus:
        yield Note(f"{'+'.join(map(str, dice))}{f'{plus:+}' if plus else ''}={total}")
    return total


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


def people(among: Mapping[str, Character]) -> list[Option]:
    return [Option(RECORD + key, who.name) for key, who in among.items()]


def person(game: Game, answer: str) -> Character:
    """The character that an option of `people` stands for; for any other answer, a fresh Someone."""
    return game.characters[answer.removeprefix(RECORD)] if answer.startswith(RECORD) else Character()


def someone(*opens: str) -> Option:
    return Option(NOBODY_KNOWN, SOMEONE, opens)


def awake(game: Game) -> dict[str, Character]:
    return {key: who for key, who in game.present().items() if not who.unconscious}


def who_rolls(
    game: Game,
    prompt: str = "Who?",
    *,
    among: Mapping[str, Character] | None = None,
    opens: Iterable[str] = (),
) -> Steps[Character]:
    """Anyone awake, or Someone, whose numbers the questions in `opens` ask for. It is remembered."""
    options = [*people(awake(game) if among is None else among), someone(*opens)]
    last = game.scene.rolling
    answer = yield from choose("who", prompt, options, last if last == NOBODY_KNOWN else RECORD + last)
    who = person(game, answer)
    if len(options) > 1 and who.role != "stranger":
        game.scene.rolling = answer.removeprefix(RECORD)
    return who


def who_is_hurt(game: Game, prompt: str, opens: Iterable[str]) -> Steps[Character]:
    """The default is never one of the Injured, whom a hasty press would kill."""
    present = game.present()
    if game.scene.rolling != NOBODY_KNOWN and present:
        unhurt = [key for key, who in present.items() if not who.injury]
        if game.scene.rolling not in unhurt:
            game.scene.rolling = unhurt[0] if unhurt else NOBODY_KNOWN
    return (yield from who_rolls(game, prompt, among=present, opens=opens))


def company(game: Game, prompt: str, opens: Iterable[str] = ()) -> Steps[list[Character]]:
    """Everyone, one character, or Someone."""
    present = game.present()
    everyone = [Option("everyone", "Everyone")] if len(present) > 1 else []
    answer = yield from choose("who", prompt, [*everyone, *people(present), someone(*opens)])
    return list(present.values()) if answer == "everyone" else [person(game, answer)]


def ask_attribute(game: Game, who: Character, attribute: str, key: str = "") -> Steps[None]:
    """Someone has no sheet, so ask for the attribute that is about to matter."""
    if not game.id_of(who):
        score = yield from number(key or attribute.lower(), f"{attribute}?", 10, 1, 20)
        who.attributes[attribute] = who.max_attributes[attribute] = score
