"""Read a photo whose scale is not known."""

from dataclasses import replace
from typing import Protocol

import cv2

from threepenny_vision.penny import MIRRORED, Penny, in_order
from threepenny_vision.pixels import Pixels


class PennyReader(Protocol):
    def read(self, bgr: Pixels, penny_px: float | None = None, /) -> list[Penny]: ...


def read_photo(reader: PennyReader, bgr: Pixels, penny_px_hint: float | None) -> list[Penny]:
    """The pennies that `threepenny read` finds in a photo of any size.

    The hint, such as the tray's scale, may be wrong: a nickel would then pass for an unsure penny. So it
    counts only where no face is read without it and one is read with it, as with very small pennies.
    A mirror image, such as a front camera saves, is read too. Places are the photo's own.
    """
    pennies = _read(reader, bgr, penny_px_hint)
    if not any(penny.why == MIRRORED for penny in pennies):
        return pennies
    in_mirror, last = _read(reader, cv2.flip(bgr, 1), penny_px_hint), bgr.shape[1] - 1
    if _faces(in_mirror) <= _faces(pennies) or any(penny.why == MIRRORED for penny in in_mirror):
        return pennies
    return list(in_order(replace(penny, x=last - penny.x) for penny in in_mirror))


def _read(reader: PennyReader, bgr: Pixels, penny_px_hint: float | None) -> list[Penny]:
    pennies = reader.read(bgr, None)
    if penny_px_hint and not _faces(pennies) and _faces(hinted := reader.read(bgr, penny_px_hint)):
        return hinted
    return pennies


def _faces(pennies: list[Penny]) -> int:
    return sum(penny.face != "unsure" for penny in pennies)
