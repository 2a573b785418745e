"""Read a photo, which may be a mirror image, and whose scale may not be known."""

from collections.abc import Callable
from dataclasses import replace
from typing import Protocol

import cv2

from threepenny_vision.penny import MIRRORED, Penny, faces_read, in_order
from threepenny_vision.pixels import Pixels


class PennyReader(Protocol):
    def read(self, bgr: Pixels, penny_px: float | None = None, /) -> list[Penny]: ...


def read_photo(reader: PennyReader, bgr: Pixels, penny_px_hint: float | None) -> list[Penny]:
    """The pennies that `threepenny read` finds in a photo of any size.

    The hint, such as the tray's scale, may be wrong: a nickel would then pass for an unsure penny. So it
    counts only where no face is read without it and one is read with it, as with very small pennies.
    """

    def read(picture: Pixels) -> list[Penny]:
        pennies = reader.read(picture, None)
        if (
            penny_px_hint
            and not faces_read(pennies)
            and faces_read(hinted := reader.read(picture, penny_px_hint))
        ):
            return hinted
        return pennies

    return read_either_way(bgr, read)


def read_either_way(bgr: Pixels, read: Callable[[Pixels], list[Penny]]) -> list[Penny]:
    """Turn the photo round if it is a mirror image, as front cameras save them. Places stay its own."""
    pennies = read(bgr)
    if not _any_mirrored(pennies):
        return pennies
    in_mirror = read_in_mirror(bgr, read)
    if faces_read(in_mirror) <= faces_read(pennies) or _any_mirrored(in_mirror):
        return pennies
    return list(in_order(in_mirror))


def read_in_mirror(bgr: Pixels, read: Callable[[Pixels], list[Penny]]) -> list[Penny]:
    """The pennies of the picture's mirror image, at their places in the picture itself."""
    last = bgr.shape[1] - 1
    return [replace(penny, x=last - penny.x) for penny in read(cv2.flip(bgr, 1))]


def _any_mirrored(pennies: list[Penny]) -> bool:
    return any(penny.why == MIRRORED for penny in pennies)
