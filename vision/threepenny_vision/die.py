"""A six-sided die as the camera sees it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Die:
    """The centre of the top face and half its side, in the picture's pixels.

    `value` is 1 to 6, or None for a die that is cocked or cannot be read.
    """

    x: float
    y: float
    r: float
    value: int | None
