"""One picture from a camera, on the camera's own clock."""

from collections.abc import Callable
from dataclasses import dataclass

import cv2

from threepenny_vision.pixels import Pixels


@dataclass(frozen=True)
class Frame:
    """A still tray needs only `grey`; `colour()` gives BGR pixels of the same size, when something moves.

    `photo` numbers a photo that stands in for the tray: each new number is a throw, at any scale.
    """

    at: float  # seconds
    grey: Pixels
    colour: Callable[[], Pixels]
    photo: int | None = None

    @classmethod
    def of(cls, bgr: Pixels, at: float, photo: int | None = None) -> "Frame":
        return cls(at, cv2.cvtColor(bgr, cv2.COLOR_BGR2GRAY), lambda: bgr, photo)
