"""The states of a watched tray, and every way from one to another. docs/watcher.md draws this table."""

from enum import Enum, auto


class State(Enum):
    STARTING = auto()  # the first lit frame is read at once
    DARK = auto()  # no light, or a covered lens
    BLIND = auto()  # the tray may have changed unseen, so nothing in it is a throw
    STILL = auto()  # all is known, and a frame costs only the check for motion
    MOVING = auto()  # waiting for what moves to come to rest
    RETRYING = auto()  # at rest, but something is blurred or unknown, so nothing is told yet
    RECHECKING = auto()  # a face that was not read gets further looks
    HAND_IN_VIEW = auto()  # all is known, except what the hand hides


class Event(Enum):
    DARKENED = auto()
    LIT = auto()
    FRAMES_MISSED = auto()
    MOVED = auto()
    UNREAD = auto()
    UNSURE = auto()
    READ = auto()
    READ_BESIDE_HAND = auto()


_READ = {Event.READ: State.STILL, Event.READ_BESIDE_HAND: State.HAND_IN_VIEW}
_SCANNED = _READ | {Event.UNSURE: State.RECHECKING}
FROM_ANY = {Event.DARKENED: State.DARK, Event.FRAMES_MISSED: State.BLIND}
TRANSITIONS: dict[State, dict[Event, State]] = {
    State.STARTING: {Event.READ: State.STILL},
    State.DARK: {Event.LIT: State.BLIND},
    State.BLIND: {Event.READ: State.STILL},
    State.STILL: {Event.MOVED: State.MOVING},
    State.MOVING: _SCANNED | {Event.UNREAD: State.RETRYING},
    State.RETRYING: _SCANNED | {Event.MOVED: State.MOVING},
    State.RECHECKING: _READ | {Event.MOVED: State.MOVING},
    State.HAND_IN_VIEW: {Event.MOVED: State.MOVING},
}


def after(state: State, event: Event) -> State:
    return (FROM_ANY | TRANSITIONS[state])[event]
