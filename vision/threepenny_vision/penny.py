"""A penny as the camera sees it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal

Face = Literal["heads", "tails", "unsure"]
LETTERS: dict[Face, str] = {"heads": "H", "tails": "T", "unsure": "?"}
COVERED = "partly covered"
MIRRORED = "mirrored"
MOST_PENNIES = 3  # in a throw
MOST_ENTRIES = 6  # in a throw, counting unsure things that may be no pennies


@dataclass(frozen=True)
class Penny:
    """A centre and radius in the picture's pixels, and the face that is up.

    `why` says what kept an unsure face from being read, where that can be measured. `tilt` is the
    angle in degrees from which the penny is seen, and 0 is straight above. Small tilts are rough.
    """

    x: float
    y: float
    r: float
    face: Face
    why: str | None = None
    tilt: float = field(default=0.0, compare=False, repr=False)

    @property
    def letter(self) -> str:
        """`H`, `T` or `?`."""
        return LETTERS[self.face]


def in_order(pennies: Iterable[Penny]) -> tuple[Penny, ...]:
    """From the left; of two in line, the upper first."""
    return tuple(sorted(pennies, key=lambda penny: (round(penny.x), penny.y)))


def faces_read(pennies: Iterable[Penny]) -> int:
    return sum(penny.face != "unsure" for penny in pennies)


def may_be_a_throw(pennies: Sequence[Penny]) -> bool:
    """Whether these are one to three pennies, once some of the unsure ones are set aside as no pennies."""
    return faces_read(pennies) <= MOST_PENNIES and 1 <= len(pennies) <= MOST_ENTRIES
