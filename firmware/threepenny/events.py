"""What other threads may queue for the loop, which alone owns the state. Each event says who sent it."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import TYPE_CHECKING, ClassVar

if TYPE_CHECKING:  # the buttons must work before OpenCV has loaded
    from threepenny_vision.watching.report import Report


class Button(Enum):
    UP = "up"
    DOWN = "down"
    OK = "ok"
    BACK = "back"
    ROLL = "roll"


class Sender(Enum):
    BUTTONS = "buttons"
    CAMERA = "camera"
    PAGE = "page"
    SEAT = "seat"
    DEVICE = "device"


@dataclass(frozen=True)
class Edge:
    """A button went down or came up. The loop tells presses from holds."""

    button: Button
    down: bool
    at: float  # monotonic seconds
    sender: Sender = Sender.BUTTONS


@dataclass(frozen=True)
class TraySeen:
    """The watcher has news."""

    report: "Report"
    sender: ClassVar = Sender.CAMERA


@dataclass(frozen=True)
class CameraTrouble:
    """The camera stopped or would not open; with no `message`, it is back."""

    message: str | None
    sender: ClassVar = Sender.CAMERA


@dataclass(frozen=True)
class Job:
    """Work that another thread wants done on the loop. It may return where the screen is to go."""

    run: Callable[[], object]
    sender: Sender = Sender.DEVICE


Event = Edge | TraySeen | CameraTrouble | Job
Post = Callable[[Event], None]
