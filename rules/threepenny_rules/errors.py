"""The errors that this package raises for input it cannot use."""


class RulesError(ValueError):
    """An answer, name or table that the rules cannot take. The message says what would be right."""


class TooManyOutcomes(RulesError):
    """The odds have more outcomes, or more ways to reach them, than can be listed."""
