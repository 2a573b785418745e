"""Read a photo whose scale is not known."""

from typing import Protocol

from threepenny_vision.penny import Penny
from threepenny_vision.pixels import Pixels


class PennyReader(Protocol):
    def read(self, bgr: Pixels, penny_px: float | None = None, /) -> list[Penny]: ...


def read_photo(reader: PennyReader, bgr: Pixels, penny_px_hint: float | None) -> list[Penny]:
    """The pennies that `threepenny read` finds in a photo of any size.

    The hint, such as the tray's scale, may be wrong: a nickel would then pass for an unsure penny. So it
    counts only where no face is read without it and one is read with it, as with very small pennies.
    """
    pennies = reader.read(bgr, None)
    if penny_px_hint and not _any_face(pennies) and _any_face(hinted := reader.read(bgr, penny_px_hint)):
        return hinted
    return pennies


def _any_face(pennies: list[Penny]) -> bool:
    return any(penny.face != "unsure" for penny in pennies)
