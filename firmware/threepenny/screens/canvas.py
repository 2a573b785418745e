"""A 128x64 one-colour picture that remembers its words, for screen readers."""

from typing import Literal

from PIL import Image, ImageDraw

from threepenny.screens.type import BODY, BOLD, HEIGHT, PENNY_SIGNS, SECOND_COLUMN, TINY, WIDTH, Font, fit

ON, OFF = 255, 0
NO_PENNY = "_"
_FACE_WORDS = {"H": "heads", "T": "tails", "?": "unsure"}
_SIGN_FACES = {sign: face for face, sign in PENNY_SIGNS.items()}
_SPOKEN = str.maketrans({**_SIGN_FACES, SECOND_COLUMN: ""})


class Canvas:
    def __init__(self) -> None:
        self.image = Image.new("1", (WIDTH, HEIGHT))
        self.draw = ImageDraw.Draw(self.image)
        self.words: list[str] = []
        self.boxes: list[tuple[int, int, int, int]] = []  # left, top, right, baseline of each text

    def text(
        self,
        x: int,
        baseline: int,
        line: str,
        font: Font = BODY,
        *,
        align: Literal["left", "centre", "right"] = "left",
        ink: int = ON,
        spoken: bool = True,
    ) -> None:
        """Draw a line that `fit` or `wrap` has prepared."""
        if not line:
            return
        width = len(line) * font.width
        x -= {"left": 0, "centre": width // 2, "right": width}[align]
        self.boxes.append((x, baseline - font.capital, x + width, baseline))
        if spoken:
            self.words.append(line.translate(_SPOKEN))
        for column, letter in enumerate(line):
            left = x + column * font.width
            if letter in _SIGN_FACES and font is BODY:
                self._penny(left, baseline - 9, 11, _SIGN_FACES[letter])
            elif not letter.isspace():
                for strike in range(font.strikes):
                    self.draw.text((left + strike, baseline), letter, ink, font.face, anchor="ls")

    def centred(self, baseline: int, text: str, font: Font = BODY, ink: int = ON) -> None:
        self.text(WIDTH // 2, baseline, fit(text, font.columns), font, align="centre", ink=ink)

    def title(self, text: str, corner: str = "") -> None:
        """The top line, with a page number or the like in its corner."""
        room = WIDTH - (len(corner) * TINY.width + 2 if corner else 0)
        self.text(0, 8, fit(text, room // BODY.width))
        self.text(WIDTH, 7, corner, TINY, align="right")
        self.draw.point([(x, 10) for x in range(0, WIDTH, 2)], ON)

    def lines(self, baseline: int, lines: tuple[str, ...]) -> None:
        for row, line in enumerate(lines):
            self.text(0, baseline + 11 * row, line)

    def bar(self, top: int, bottom: int) -> None:
        self.draw.rectangle((0, top, WIDTH - 1, bottom), ON)

    def arrow(self, x: int, y: int, up: bool, ink: int = ON) -> None:
        """A triangle 5 wide and 3 high."""
        for row in range(3):
            reach = row if up else 2 - row
            self.draw.line((x + 2 - reach, y + row, x + 2 + reach, y + row), ink)

    def pennies(self, x: int, y: int, size: int, faces: str, marked: int | None = None) -> None:
        """A row of pennies. Heads are solid and tails hollow, which reads from further off than a letter."""
        for place, face in enumerate(faces):
            left = x + place * (size + 2)
            self._penny(left, y, size, face)
            if place == marked:
                self.draw.rectangle((left + 2, y + size + 2, left + size - 3, y + size + 3), ON)
        if down := [_FACE_WORDS[face] for face in faces if face != NO_PENNY]:
            self.words.append(", ".join(down))
        if marked is not None:
            self.words.append(f"penny {marked + 1} marked")

    def _penny(self, x: int, y: int, size: int, face: str) -> None:
        # Plotted here, since Pillow's ellipses differ between its versions.
        middle = (size - 1) / 2
        rim = 2 if size > 20 and face == "T" else 1
        for row in range(size):
            for column in range(size):
                inset = size / 2 - abs(complex(column - middle, row - middle))
                broken = face in ("?", NO_PENNY) and (row // 2 + column // 2) % 2
                if inset > 0 and (face == "H" or inset <= rim) and not broken:
                    self.draw.point((x + column, y + row), ON)
        if face != NO_PENNY:
            font = BOLD if size > 16 else BODY
            at = (x + (size - font.width + 2) // 2, y + (size + font.capital) // 2)
            if size <= 11:
                self._small_letter(x + 3, y + 3, face)
            else:
                self.draw.text(at, face, OFF if face == "H" else ON, font.face, anchor="ls")

    def _small_letter(self, x: int, y: int, face: str) -> None:
        """No font has a 5x5 letter that sits in the middle of the smallest penny."""
        strokes = [(0, 0, 0, 4), (4, 0, 4, 4), (0, 2, 4, 2)] if face == "H" else [(0, 0, 4, 0), (2, 0, 2, 4)]
        for left, top, right, bottom in strokes:
            self.draw.line((x + left, y + top, x + right, y + bottom), OFF if face == "H" else ON)
