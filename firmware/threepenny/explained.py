"""The errors whose message names a cause and a cure, and can be shown as it is."""

from threepenny.errors import ThreepennyError
from threepenny_rules.errors import RulesError
from threepenny_vision.errors import VisionError

EXPLAINED = (ThreepennyError, RulesError, VisionError)
