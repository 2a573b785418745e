"""Show what was read, on the picture itself."""

from collections.abc import Iterable

import cv2

from threepenny_vision.die import Die
from threepenny_vision.penny import Face, Penny
from threepenny_vision.pixels import Pixels

Colour = tuple[int, int, int]  # blue, green, red
COLOURS: dict[Face, Colour] = {
    "heads": (90, 220, 255),
    "tails": (255, 210, 120),
    "unsure": (150, 130, 255),
}
DIE_COLOUR = (150, 240, 150)
DIE_REACH = 1.4  # From a die's centre to its corners, in half sides.
INK = (20, 20, 20)
FONT = cv2.FONT_HERSHEY_SIMPLEX


def annotated(bgr: Pixels, pennies: Iterable[Penny], dice: Iterable[Die] = ()) -> Pixels:
    """A copy of a BGR picture with each penny and die ringed and labelled."""
    picture = bgr.copy()
    marks = [(p.x, p.y, p.r, COLOURS[p.face], f"{p.face}: {p.why}" if p.why else p.face) for p in pennies]
    for die in dice:
        colour = DIE_COLOUR if die.value else COLOURS["unsure"]
        marks.append((die.x, die.y, DIE_REACH * die.r, colour, f"die: {die.value or 'unsure'}"))
    for x, y, r, colour, _ in marks:
        line = max(1, round(r / 20))
        for ink, width in (INK, line + 2), (colour, line):
            cv2.circle(picture, (round(x), round(y)), round(r) + line, ink, width, cv2.LINE_AA)
    for mark in marks:
        _label(picture, *mark)
    return picture


def _label(picture: Pixels, x: float, y: float, r: float, colour: Colour, text: str) -> None:
    """On a tab at the foot of the ring, moved inwards where the picture ends."""
    size, weight, pad = max(0.4, r / 80), max(1, round(r / 45)), max(2, round(r / 14))
    (width, height), _ = cv2.getTextSize(text, FONT, size, weight)
    left = max(pad, min(round(x - width / 2), picture.shape[1] - width - pad))
    foot = min(round(y + r) + height, picture.shape[0] - pad)
    corners = (left - pad, foot - height - pad), (left + width + pad, foot + pad)
    cv2.rectangle(picture, *corners, colour, cv2.FILLED)
    cv2.putText(picture, text, (left, foot), FONT, size, INK, weight, cv2.LINE_AA)
