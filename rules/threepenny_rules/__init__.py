"""The games. Pure: every die, flip and choice is passed in. Only the names in `__all__` are public.

docs/rules.md gives each rule, and each ruling where the texts are silent.
"""

from threepenny_rules.api import RollResult, list_procedures, odds, roll
from threepenny_rules.errors import RulesError, TooManyOutcomes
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
