"""What a procedure may yield, and what it returns. Each kind of need has one screen.

A question's `key` is its terminal flag, and a roll's `key` is its kind in the house rules.
"""

from collections.abc import Callable, Generator, Hashable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, TypeVar

from threepenny_rules.errors import RulesError
from threepenny_rules.flips import parse_faces
from threepenny_rules.words import clean_text, folded, listed, quoted, whole_number

Answer = int | str | tuple[int, ...]
RECORD = "#"  # starts an option's value that is a record's id, so that no typed number is taken for one


@dataclass(frozen=True)
class Chance:
    """The odds to show before a risky roll: `Chance(Fraction(1, 2), "to live")`."""

    share: Fraction
    of: str


@dataclass(frozen=True)
class Dice:
    """Answered by a tuple of `count` dice.

    Throws that give the same `matters` lead to the same odds, so the odds follow only one of them, whatever
    their order. With no `matters`, they follow every throw.
    """

    key: str
    prompt: str
    sides: int
    count: int = 1
    chance: Chance | None = None
    matters: Callable[[tuple[int, ...]], Hashable] | None = field(default=None, compare=False, repr=False)
    deadly: bool = False  # it can kill a character, so the device never rolls it unasked
    certain: bool = False  # every face leads to the same result, so nobody need throw it
    optional: bool = False  # a later addition to a released procedure: with nothing to roll it, `()` answers

    @property
    def notation(self) -> str:
        return f"{self.count if self.count > 1 else ''}d{self.sides}"

    def check(self, answer: Answer) -> Answer:
        if not isinstance(answer, tuple) or (len(answer) != self.count and (answer or not self.optional)):
            raise RulesError(f"{self.prompt} takes {self.notation}: give {self.count} of 1 to {self.sides}.")
        for die in answer:
            if not 1 <= die <= self.sides:
                raise RulesError(f"{self.prompt} takes a d{self.sides}: give 1 to {self.sides}, not {die}.")
        return answer


@dataclass(frozen=True)
class Flip:
    """Answered by faces, such as `HT`."""

    key: str
    prompt: str
    pennies: int
    chance: Chance | None = None
    deadly: bool = False

    def check(self, answer: Answer) -> Answer:
        with suppress(RulesError):
            faces = parse_faces(str(answer))
            if len(faces) == self.pennies and "?" not in faces:
                return faces
        example = "HTH"[: self.pennies]
        raise RulesError(
            f"{self.prompt}: give {self.pennies} of H or T, such as {example}, not {quoted(str(answer))}."
        )


@dataclass(frozen=True)
class Option:
    """`opens` names the questions that only this option leads to: a flag for one of them picks it."""

    value: str
    label: str
    opens: tuple[str, ...] = ()
    note: str = ""  # shown beside the label, such as "Injured"
    listed: bool = True  # false for one that can be typed, but would only lengthen a list


@dataclass(frozen=True)
class Choice:
    """Answered by an option's value. `detail` is what the FM should read first.

    Where there is a keyboard, a `free` choice also takes any text: its options are a ready list.
    """

    key: str
    prompt: str
    options: tuple[Option, ...]
    default: str
    detail: str = ""
    free: bool = False

    @property
    def offered(self) -> tuple[Option, ...]:
        return tuple(option for option in self.options if option.listed or option.value == self.default)

    def check(self, answer: Answer) -> Answer:
        if any(answer == option.value for option in self.options):
            return answer
        if self.free and isinstance(answer, str) and (text := clean_text(answer, self.key)):
            return text
        raise self._refusal(str(answer))

    def read(self, typed: str) -> str:
        """The answer that a person means by an option's value, its label, or the start of just one."""
        word = folded(typed)
        fits = [option for option in self.options if folded(option.value) == word]
        fits = fits or [option for option in self.options if folded(option.label) == word]
        if not fits and self.free:
            return str(self.check(typed))
        fits = fits or [
            option
            for option in self.options
            if word and any(folded(name).startswith(word) for name in (option.value, option.label))
        ]
        if len(fits) != 1:
            raise self._refusal(typed)
        return fits[0].value

    def spelling(self, value: Answer) -> str:
        """How to type an answer. Records go by their names, not their ids."""
        names = (o.label for o in self.options if o.value == value and o.value.startswith(RECORD))
        return next(names, str(value))

    @property
    def takes(self) -> str:
        if self.free:
            return "any text"
        return listed([self.spelling(option.value) for option in self.offered], "or")

    def _refusal(self, typed: str) -> RulesError:
        return RulesError(f"{self.key} takes {self.takes}, not {quoted(typed)}.")


@dataclass(frozen=True)
class Number:
    """Answered by a whole number from `low` to `high`."""

    key: str
    prompt: str
    default: int
    low: int
    high: int
    unit: str = ""

    def check(self, answer: Answer) -> Answer:
        if not isinstance(answer, int) or not self.low <= answer <= self.high:
            raise RulesError(f"{self.key} takes {self.takes}, not {answer}.")
        return answer

    def read(self, typed: str) -> int:
        return whole_number(typed, self.key, self.low, self.high)

    @property
    def takes(self) -> str:
        return f"a whole number from {self.low} to {self.high}"


@dataclass(frozen=True)
class Note:
    """A line of working, such as `3+7=10`. It needs no answer.

    The working is the FM's, and `told` is what of it the table may hear. A `state` sums up all that the rest
    of the run depends on, so that the odds work that out only once.
    """

    text: str
    told: str = ""
    state: Hashable = None


@dataclass(frozen=True)
class Again(Note):
    """The roll just made counts for nothing, and the same roll follows."""


@dataclass(frozen=True)
class Outcome:
    """How a procedure ended.

    `headline` is the result in brief, `lines` say the rest, and `facts` hold the same as plain JSON values.
    `then` names the procedure that follows from this one, and `notable` marks an event for the recap.
    The odds count outcomes by their `gist`, or by the headline where there is none.
    """

    headline: str
    lines: tuple[str, ...] = ()
    facts: Mapping[str, Any] = field(default_factory=dict)
    then: str | None = None
    notable: str | None = None  # "injury" or "death"
    logged: bool = True  # false where it only shows something, such as a sheet
    gist: str = ""
    told: str = ""  # one sentence for the table, where the first line will not do
    title: str = ""  # for the log, where the procedure's own says too little
    brief: bool = False  # its first line is enough, and the rest is for whoever asks

    @property
    def sentence(self) -> str:
        """What happened, with none of the working and none of a foe's numbers."""
        return self.told or next(iter(self.lines), f"{self.headline}.")


Question = Choice | Number
Need = Dice | Flip | Choice | Number
T = TypeVar("T")
Steps = Generator[Need | Note, Any, T]
