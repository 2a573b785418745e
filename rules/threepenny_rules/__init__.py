"""The games. Pure: every die, flip and choice is passed in."""

from threepenny_rules.errors import RulesError
from threepenny_rules.flips import FlipResult, flip

__all__ = ["FlipResult", "RulesError", "flip"]
