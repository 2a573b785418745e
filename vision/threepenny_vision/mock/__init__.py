"""A drawn tray with pennies, a die and a hand, for the real vision code to watch."""

from threepenny_vision.mock.stage import Style
from threepenny_vision.mock.tray import MISHAPS, MockTray

__all__ = ["MISHAPS", "MockTray", "Style"]
