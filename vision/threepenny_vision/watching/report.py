"""What the tray watcher reports."""

from dataclasses import dataclass
from enum import Enum

from threepenny_vision.penny import Penny


class Tray(Enum):
    """What the watcher is waiting for."""

    READY = "ready"  # no penny in the tray
    WATCHING = "watching"  # something moves, or a penny is getting another look
    LANDED = "landed"  # the last throw lies still, open or finished
    CLEAR = "clear the tray"  # pennies that are no throw lie there
    DARK = "dark"  # a covered lens, or no light


@dataclass(frozen=True)
class Throw:
    """One throw. It is reported each time it changes while open, and exactly once as finished."""

    number: int
    pennies: tuple[Penny, ...]  # from the left; of two in line, the upper first
    at: float  # when these faces were first known, on the frames' clock
    finished: bool

    @property
    def faces(self) -> str:
        """Such as `HT?`."""
        return "".join(penny.letter for penny in self.pennies)


@dataclass(frozen=True)
class Sight:
    """The tray after one frame."""

    tray: Tray
    pennies: tuple[Penny, ...] = ()  # those known to lie there now, to ring in a camera view
    throws: tuple[Throw, ...] = ()  # those that began, grew or finished with this frame
