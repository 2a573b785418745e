"""The games. Pure: every die, flip and choice is passed in. Only the names in `__all__` are public."""

from threepenny_rules.api import RollResult, list_procedures, odds, roll
from threepenny_rules.engine.odds import TooManyOutcomes
from threepenny_rules.errors import RulesError
from threepenny_rules.flips import FlipResult, flip
from threepenny_rules.steps.penny_dice import penny_die

__all__ = [
    "FlipResult",
    "RollResult",
    "RulesError",
    "TooManyOutcomes",
    "flip",
    "list_procedures",
    "odds",
    "penny_die",
    "roll",
]
