"""Faces and dice that the FM puts in with the buttons."""

from collections.abc import Callable

from threepenny.events import Button
from threepenny.ui.screens.kinds import ARROWS, DOWN, UP, Count, Hints, Pennies, Screen
from threepenny.ui.screens.sprites import NO_PENNY
from threepenny.ui.stack import Table, View, step_of

FACE_OF = {Button.UP: "H", Button.DOWN: "T"}
FACE_HINTS: Hints = ((UP, "heads"), (DOWN, "tails"))


class SetUnsure(View):
    """One press for each penny that could not be read. BACK or another throw voids the throw."""

    gives_way = True

    def __init__(self, table: Table, faces: str, done: Callable[[str], None], needed: int = 3) -> None:
        super().__init__(table)
        self._faces, self._done, self._needed = faces, done, needed

    def screen(self) -> Screen:
        title = "Which face is it?" if self.turn % 2 == 0 else "Or throw again"
        return Pennies(title, self._faces, self._faces.index("?"), hints=FACE_HINTS)

    def press(self, button: Button) -> None:
        if button in FACE_OF:
            self._faces = self._faces.replace("?", FACE_OF[button], 1)
            if "?" not in self._faces[: self._needed]:
                self.close()
                self._done(self._faces)
        super().press(button)


class Correct(View):
    """UP and DOWN mark a penny, OK turns it over, and OK again saves. ROLL turns a second one."""

    gives_way = True

    def __init__(self, table: Table, faces: str, done: Callable[[str], None]) -> None:
        super().__init__(table)
        self._faces, self._done = faces, done
        self._marked = max(faces.find("?"), 0)
        self._turned = False

    def screen(self) -> Screen:
        if self._turned:
            return Pennies("Right now?", self._faces, self._marked, hints=(("OK", "save"), ("ROLL", "turn")))
        return Pennies(
            "Turn which over?", self._faces, self._marked, hints=((ARROWS, "mark"), ("OK", "turn"))
        )

    def press(self, button: Button) -> None:
        self._marked = (self._marked + step_of(button)) % len(self._faces)
        if button is Button.ROLL or (button is Button.OK and not self._turned):
            faces = list(self._faces)
            faces[self._marked] = "T" if faces[self._marked] == "H" else "H"
            self._faces, self._turned = "".join(faces), True
        elif button is Button.OK:
            self.close()
            self._done(self._faces)
        super().press(button)


class KeyFaces(View):
    """Faces from left to right: `most` of them, or at least `least` and then OK."""

    def __init__(self, table: Table, least: int, most: int, done: Callable[[str], None]) -> None:
        super().__init__(table)
        self._least, self._most, self._done = least, most, done
        self._faces = ""

    def screen(self) -> Screen:
        hints: Hints = FACE_HINTS
        if len(self._faces) >= self._least:
            hints = ((UP, "H"), (DOWN, "T"), ("OK", "that's all"))
        return Pennies(
            "Key in the faces", self._faces.ljust(self._most, NO_PENNY), len(self._faces), hints=hints
        )

    def press(self, button: Button) -> None:
        if button is Button.BACK and self._faces:
            self._faces = self._faces[:-1]
            return
        self._faces += FACE_OF.get(button, "")
        if len(self._faces) >= (self._least if button is Button.OK else self._most):
            self.close()
            self._done(self._faces)
        super().press(button)


class KeyDice(View):
    """Real dice, one at a time. Each starts in the middle, which is the fewest presses from any face."""

    def __init__(self, table: Table, sides: int, count: int, done: Callable[[list[int]], None]) -> None:
        super().__init__(table)
        self._sides, self._count, self._done = sides, count, done
        self._dice = [sides // 2]

    def screen(self) -> Screen:
        which = f", {len(self._dice)} of {self._count}" if self._count > 1 else ""
        hints = ((ARROWS, "count"), ("OK", "take it"))
        return Count(f"Your d{self._sides}{which}", self._dice[-1], hints=hints)

    def press(self, button: Button) -> None:
        self._dice[-1] = (self._dice[-1] - 1 - step_of(button)) % self._sides + 1
        if button is Button.BACK and len(self._dice) > 1:
            self._dice.pop()
        elif button is Button.OK and len(self._dice) < self._count:
            self._dice.append(self._sides // 2)
        elif button is Button.OK:
            self.close()
            self._done(self._dice)
        else:
            super().press(button)

    def repeat(self, button: Button, stride: int) -> None:
        self.press(button)
