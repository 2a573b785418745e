"""Find the pennies in a picture and read their faces."""

import cv2
import numpy as np

from threepenny_vision.errors import VisionError
from threepenny_vision.penny import Penny, in_order
from threepenny_vision.pixels import Pixels
from threepenny_vision.reading.faces import quality
from threepenny_vision.reading.faces.decision import FaceReader
from threepenny_vision.reading.faces.designs import SILVER_WIDTHS, CoinSet, us_pennies
from threepenny_vision.reading.faces.unsure import unsure_pennies
from threepenny_vision.reading.finding.circles import MAX_PENNY_PX, MIN_PENNY_PX, candidates
from threepenny_vision.reading.finding.search import Search


class Reader:
    """Reads US pennies, or the coins of a taught set.

    >>> [penny.face for penny in Reader().read(load_photo("throw.jpg"))]
    ['heads', 'heads', 'tails']
    """

    def __init__(self, coins: CoinSet | None = None) -> None:
        self.coins = coins or us_pennies()
        if face := self.coins.missing_face:
            raise VisionError(f"This coin set has no {face} yet. Teach that face first.")
        self._faces = FaceReader(self.coins)

    def read(self, bgr: Pixels, penny_px: float | None = None) -> list[Penny]:
        """The pennies in an 8-bit BGR or grey picture, left to right, a tie going to the upper one.

        `penny_px` is a penny's width in the picture; knowing it is many times quicker. Other coins and
        clutter are left out, and a penny that cannot be read is `unsure`. Raises `VisionError` for an
        absurd width, or an array that is no picture.
        """
        bgr = _as_bgr(bgr)
        found = Search(bgr, self._faces)
        found.examine(candidates(bgr, penny_px), sized=bool(penny_px))
        radius = penny_px / 2 if penny_px else found.penny_radius
        if not penny_px and radius and MIN_PENNY_PX <= 2 * radius <= MAX_PENNY_PX:
            # Among rings of every size, a faint penny's comes too late. Now its size is known.
            found.examine(candidates(bgr, 2 * radius))
        if radius:
            found.examine_stains(radius)
        unsure = self._unsure(bgr, found, radius)
        if unsure and penny_px and self.coins.copper:
            # Part of a quarter can pass for a penny, until a ring of its own size finds it.
            found.examine(candidates(bgr, min(SILVER_WIDTHS["quarter"] * penny_px, MAX_PENNY_PX)))
            unsure = self._unsure(bgr, found, radius)
        return list(
            in_order([*(Penny(p.circle.x, p.circle.y, p.circle.r, p.face) for p in found.pennies), *unsure])
        )

    def _unsure(self, bgr: Pixels, found: Search, radius: float | None) -> list[Penny]:
        if not found.unread:
            return []
        return unsure_pennies(found, radius, any_colour=not self.coins.copper or quality.is_colourless(bgr))


def _as_bgr(picture: Pixels) -> Pixels:
    """Raises `VisionError` unless this is an 8-bit grey, BGR or BGRA picture."""
    if not (isinstance(picture, np.ndarray) and picture.dtype == np.uint8 and picture.size):
        raise VisionError("A picture must be a non-empty array of 8-bit pixels, as load_photo gives.")
    if picture.ndim == 2:
        return cv2.cvtColor(picture, cv2.COLOR_GRAY2BGR)
    if picture.shape[2:] not in [(3,), (4,)]:
        raise VisionError(f"An array of shape {picture.shape} is no picture. Give grey or BGR pixels.")
    return picture[..., :3]
