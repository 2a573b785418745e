"""Show what was read, on the picture itself."""

from collections.abc import Iterable

import cv2

from threepenny_vision.penny import Face, Penny
from threepenny_vision.pixels import Pixels

COLOURS: dict[Face, tuple[int, int, int]] = {  # blue, green, red
    "heads": (90, 220, 255),
    "tails": (255, 210, 120),
    "unsure": (150, 130, 255),
}
INK = (20, 20, 20)
FONT = cv2.FONT_HERSHEY_SIMPLEX


def annotated(bgr: Pixels, pennies: Iterable[Penny]) -> Pixels:
    """A copy of a BGR picture with each penny ringed and labelled."""
    picture = bgr.copy()
    pennies = list(pennies)
    for penny in pennies:
        centre, line = (round(penny.x), round(penny.y)), max(1, round(penny.r / 20))
        for colour, width in (INK, line + 2), (COLOURS[penny.face], line):
            cv2.circle(picture, centre, round(penny.r) + line, colour, width, cv2.LINE_AA)
    for penny in pennies:
        _label(picture, penny)
    return picture


def _label(picture: Pixels, penny: Penny) -> None:
    """On a tab at the foot of the ring, moved inwards where the picture ends."""
    text = f"{penny.face}: {penny.why}" if penny.why else penny.face
    size, weight, pad = max(0.4, penny.r / 80), max(1, round(penny.r / 45)), max(2, round(penny.r / 14))
    (width, height), _ = cv2.getTextSize(text, FONT, size, weight)
    left = max(pad, min(round(penny.x - width / 2), picture.shape[1] - width - pad))
    foot = min(round(penny.y + penny.r) + height, picture.shape[0] - pad)
    corners = (left - pad, foot - height - pad), (left + width + pad, foot + pad)
    cv2.rectangle(picture, *corners, COLOURS[penny.face], cv2.FILLED)
    cv2.putText(picture, text, (left, foot), FONT, size, INK, weight, cv2.LINE_AA)
