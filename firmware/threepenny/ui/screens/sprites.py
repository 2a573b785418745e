"""Letters and pennies, each drawn once and then stamped: a Zero has no time to draw them afresh."""

from functools import cache, lru_cache

from PIL import Image, ImageDraw

from threepenny.ui.screens.typesetting import BOLD, Font

ON, OFF = 255, 0
NO_PENNY = "_"
SMALLEST_PENNY = 11
# No font has a 5x5 letter for the middle of the smallest penny.
_STROKES = {"H": [(3, 3, 3, 7), (7, 3, 7, 7), (3, 5, 7, 5)], "T": [(3, 3, 7, 3), (5, 3, 5, 7)]}


@lru_cache(maxsize=1024)
def letter_sprite(letter: str, font: Font) -> Image.Image:
    """Its baseline is `font.height` below the top."""
    sprite = Image.new("1", (font.width + font.strikes, 2 * font.height))
    for strike in range(font.strikes):
        ImageDraw.Draw(sprite).text((strike, font.height), letter, ON, font.face, anchor="ls")
    return sprite


@cache
def penny_sprite(size: int, face: str) -> Image.Image:
    """Heads are solid and tails hollow, which reads from further off than a letter does."""
    sprite = Image.new("1", (size, size))
    draw = ImageDraw.Draw(sprite)
    middle = (size - 1) / 2
    rim = 2 if size > 20 and face == "T" else 1
    for row in range(size):  # plotted, since Pillow's ellipses differ between its versions
        for column in range(size):
            inset = size / 2 - abs(complex(column - middle, row - middle))
            broken = face in ("?", NO_PENNY) and (row // 2 + column // 2) % 2
            if inset > 0 and (face == "H" or inset <= rim) and not broken:
                draw.point((column, row), ON)
    ink = OFF if face == "H" else ON
    if size == SMALLEST_PENNY:
        for stroke in _STROKES[face]:
            draw.line(stroke, ink)
    elif face != NO_PENNY:
        corner = ((size - BOLD.width + 2) // 2, (size + BOLD.capital) // 2 - BOLD.height)
        draw.bitmap(corner, letter_sprite(face, BOLD), ink)
    return sprite
