"""Guided work with the camera: setting it up, and teaching it other coins."""

from concurrent.futures import Future
from functools import partial
from itertools import count

from threepenny.camera import coin_sets
from threepenny.camera.calibration import Calibration, calibrate, is_stale, sharpness
from threepenny.camera.sources import Camera
from threepenny.errors import CameraError
from threepenny.events import Button, Errand
from threepenny.ui.screens.kinds import Screen, Status, Text
from threepenny.ui.screens.typesetting import wrap
from threepenny.ui.stack import Table, View
from threepenny.ui.views.lists import Item, Menu
from threepenny.ui.views.notices import Notice, Remark
from threepenny.ui.views.procedure import resume

SHARPNESS_SECONDS = 0.5


class SetUp(View):
    """Also the first start. The live sharpness is for lenses that are turned by hand."""

    ignores_throws = True

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._work: Future[Calibration] | None = None
        self._sharpness, self._next_look = "", table.now

    def screen(self) -> Screen:
        if self._work:
            return Status("Measuring", ("Keep hands and", "shadows off the tray."))
        trouble = self.table.camera_trouble
        lines = wrap(
            [trouble]
            if trouble
            else ["Lay three pennies in the tray, apart from each other.", self._sharpness]
        )
        return Text("Set up the camera", tuple(lines[:4]), hints=(("OK", "measure"), ("BACK", "later")))

    def press(self, button: Button) -> None:
        rig = self.table.rig
        if button is Button.OK and not self._work:
            self._work = rig.lookout.borrow(partial(calibrate, reader=rig.reader))
        super().press(button)

    def tick(self) -> None:
        table = self.table
        if self._work and self._work.done():
            work, self._work = self._work, None
            self._measured(work.result())
        elif table.now >= self._next_look and (latest := table.rig.lookout.latest()):
            self._sharpness = f"Sharpness: {sharpness(latest[0]):.0f}"
            self._next_look = table.now + SHARPNESS_SECONDS

    def _measured(self, found: Calibration) -> None:
        table = self.table
        if found.changes and table.rig.calibrates:
            table.rig.change(**found.changes)
        if found.advice:
            Notice(table, "Then measure again", *found.advice).open()
        else:
            table.go_home()
            Remark(table, "The camera is set up", "Pick up the pennies, and throw.").open()
            resume(table)  # a start can bring both a new camera and a half-done roll


class Teach(View):
    """Heads, then tails, for as many rounds as the FM likes."""

    ignores_throws = True

    def __init__(self, table: Table, name: str) -> None:
        super().__init__(table)
        self._name, self._face = name, "heads"
        self._work: Future[coin_sets.Lesson] | None = None

    def screen(self) -> Screen:
        if self._work:
            return Status("Learning", ("Keep hands and", "shadows off the tray."))
        lines = wrap([f"Lay three or more coins in the tray, {self._face.upper()} up and apart."])
        return Text(f"Teach {self._name}", tuple(lines), hints=(("OK", "learn"), ("BACK", "done")))

    def press(self, button: Button) -> None:
        if button is Button.OK and not self._work:
            self._work = self.table.rig.lookout.borrow(partial(teach_from, self._name, self._face))
        super().press(button)

    def tick(self) -> None:
        if self._work and self._work.done():
            work, self._work = self._work, None
            lesson, face = work.result(), self._face
            self._face = "tails" if face == "heads" else "heads"
            if face == "tails":
                self.table.rig.use_coins(self._name)
            Notice(self.table, f"Learnt {lesson.coins} {face}", lesson.message).open()


class _Paused(View):
    ignores_throws = True

    def screen(self) -> Screen:
        return Status("Teaching", ("from the page. Throws", "do not count."), hints=(("BACK", "play on"),))


def pause_throws(table: Table, on: bool) -> None:
    """While coins are laid out to be taught from the page."""
    table.views[:] = [view for view in table.views if not isinstance(view, _Paused)]
    if on:
        _Paused(table).open()


def set_up_if_needed(table: Table) -> None:
    """On the first start, and when another camera has been fitted since."""
    settings = table.rig.settings
    if not settings.calibrated:
        SetUp(table).open()
        return

    def answered(stale: Future[bool]) -> None:
        if not stale.exception() and stale.result():
            table.rig.post(Errand(lambda: SetUp(table).open()))

    table.rig.lookout.borrow(partial(is_stale, settings)).add_done_callback(answered)


def teach_from(name: str, face: str, camera: Camera) -> coin_sets.Lesson:
    frame = camera.capture()
    if frame is None:
        raise CameraError("The recording has ended, so there is nothing to learn from.")
    return coin_sets.teach(name, face, [frame.colour()])


def open_coins(table: Table) -> None:
    def use(name: str | None) -> None:
        table.rig.use_coins(name)
        table.go_home()
        Remark(table, "Now reading", name or "US pennies").open()

    def teach(name: str) -> None:
        Teach(table, name).open()

    names = coin_sets.names()
    fresh = next(name for number in count(1) if (name := f"coins {number}") not in map(str.casefold, names))
    items = [Item("Teach a new set", partial(teach, fresh)), Item("Use US pennies", partial(use, None))]
    for name in names:
        items += [Item(f"Use {name}", partial(use, name)), Item(f"Add to {name}", partial(teach, name))]
    Menu(table, "Coins", items).open()
