"""Six-sided dice with pips, in one picture."""

from threepenny_vision.reading.dice.reader import read_dice

__all__ = ["read_dice"]
