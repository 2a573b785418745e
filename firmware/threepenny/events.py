"""What other threads may queue for the loop, which alone owns the state."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum

from threepenny_vision.watching.report import Report


class Button(Enum):
    UP = "up"
    DOWN = "down"
    OK = "ok"
    BACK = "back"
    ROLL = "roll"


@dataclass(frozen=True)
class Edge:
    """A button went down or came up. The loop tells presses from holds."""

    button: Button
    down: bool
    at: float  # monotonic seconds


@dataclass(frozen=True)
class CameraTrouble:
    """The camera stopped or would not open; with no `message`, it is back."""

    message: str | None


@dataclass(frozen=True)
class Errand:
    """Work that another thread wants done on the loop."""

    run: Callable[[], None]


Event = Edge | Report | CameraTrouble | Errand
Post = Callable[[Event], None]
