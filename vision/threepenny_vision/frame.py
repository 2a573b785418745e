"""One picture from a camera, on the camera's own clock."""

from collections.abc import Callable
from dataclasses import dataclass

import cv2

from threepenny_vision.pixels import Pixels


@dataclass(frozen=True)
class Frame:
    """Watching needs only `grey`; `colour()` gives BGR pixels of the same size, when a penny is read."""

    at: float  # seconds
    grey: Pixels
    colour: Callable[[], Pixels]

    @classmethod
    def of(cls, bgr: Pixels, at: float) -> "Frame":
        return cls(at, cv2.cvtColor(bgr, cv2.COLOR_BGR2GRAY), lambda: bgr)
