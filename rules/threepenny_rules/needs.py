"""What a procedure may yield, and what it returns. Each kind of need has one screen.

A need's `key` names it as a terminal flag. A `prompt` fits one OLED line of 21 letters.
"""

from collections.abc import Generator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, TypeVar

from threepenny_rules.errors import RulesError
from threepenny_rules.flips import parse_faces

Answer = int | str | tuple[int, ...]


@dataclass(frozen=True)
class Chance:
    """The odds to show before a risky roll: `Chance(Fraction(1, 2), "to live")`."""

    share: Fraction
    of: str


@dataclass(frozen=True)
class Dice:
    """Answered by a tuple of `count` dice."""

    key: str
    prompt: str
    sides: int
    count: int = 1
    chance: Chance | None = None

    @property
    def notation(self) -> str:
        return f"{self.count if self.count > 1 else ''}d{self.sides}"

    def check(self, answer: Answer) -> Answer:
        if not isinstance(answer, tuple) or len(answer) != self.count:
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

    def check(self, answer: Answer) -> Answer:
        faces = parse_faces(str(answer))
        if len(faces) != self.pennies or "?" in faces:
            raise RulesError(f"{self.prompt} takes {self.pennies} of H or T, not {faces}.")
        return faces


@dataclass(frozen=True)
class Option:
    value: str
    label: str


@dataclass(frozen=True)
class Choice:
    """Answered by an option's value. `detail` is what the FM should read first."""

    key: str
    prompt: str
    options: tuple[Option, ...]
    default: str
    detail: str = ""

    def check(self, answer: Answer) -> Answer:
        values = [option.value for option in self.options]
        if answer not in values:
            raise RulesError(f"{self.prompt} takes one of {', '.join(values)}; not {answer!r}.")
        return answer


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
            raise RulesError(
                f"{self.prompt} takes a whole number from {self.low} to {self.high}, not {answer}."
            )
        return answer


@dataclass(frozen=True)
class Note:
    """A line of working, such as `3+7=10`. It needs no answer."""

    text: str


@dataclass(frozen=True)
class Outcome:
    """How a procedure ended.

    `headline` is for large type, `lines` say the rest, and `facts` hold the same as plain JSON values.
    `then` names the procedure that follows from this one, and `notable` marks an event for the recap.
    """

    headline: str
    lines: tuple[str, ...] = ()
    facts: Mapping[str, Any] = field(default_factory=dict)
    then: str | None = None
    notable: str | None = None  # "injury" or "death"


Need = Dice | Flip | Choice | Number
T = TypeVar("T")
Steps = Generator[Need | Note, Any, T]
