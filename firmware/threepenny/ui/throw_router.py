"""What a throw counts as: a flip, or the answer to a procedure, and never both or twice."""

from dataclasses import dataclass

from threepenny.campaign import Source
from threepenny.ui.stack import Table
from threepenny.ui.views.flip import finish_flip, show_open_flip
from threepenny.ui.views.procedure import Playing
from threepenny_vision.watching.report import Throw


@dataclass
class _Open:
    """Its part is settled when its first penny lands."""

    number: int
    asker: Playing | None
    step: int
    faces: str = ""

    def answers(self, asker: Playing | None) -> bool:
        return asker is not None and asker is self.asker and asker.step == self.step


class Throws:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._open: _Open | None = None
        self._done: int | None = None  # the number of the last throw dealt with
        self._wanted: int | None = None

    @property
    def flip_is_open(self) -> bool:
        return self._open is not None and self._open.asker is None

    @property
    def _ignored(self) -> bool:
        return any(view.ignores_throws for view in self._table.views)

    def land(self, throw: Throw) -> None:
        table = self._table
        if self._ignored:
            self._done = throw.number
        if throw.number == self._done:
            return
        if self._open is None or self._open.number != throw.number:
            self.end_open()
            table.make_way()
            asker = self._asker()
            self._open = _Open(throw.number, asker, asker.step if asker else 0)
        self._open.faces = throw.faces
        if throw.finished:
            self._count()
        elif self._open.asker:
            self._open.asker.landed = throw.faces
        else:
            show_open_flip(table, throw.faces)

    def end_open(self) -> None:
        """Count the open throw as it stands, and have the watcher add no more to it."""
        if self._open:
            self._table.rig.lookout.finish()
            self._count()

    def settle(self) -> None:
        """Tell the watcher what the screen now asks for. A half-thrown answer to an old question is void."""
        asker = self._asker()
        wanted = asker.wants if asker else None
        if self._ignored or (self._open and (self._open.asker or asker) and not self._open.answers(asker)):
            self.end_open()
        if wanted != self._wanted:
            self._wanted = wanted
            self._table.rig.lookout.want(wanted)

    def _asker(self) -> Playing | None:
        view = next(view for view in reversed(self._table.views) if not view.gives_way)
        return view if isinstance(view, Playing) and view.wants else None

    def _count(self) -> None:
        thrown, self._open = self._open, None
        assert thrown is not None
        self._done = thrown.number
        if thrown.asker is None:
            finish_flip(self._table, thrown.faces, Source.CAMERA)
        elif thrown.answers(self._asker()):
            self._table.make_way()
            thrown.asker.take_throw(thrown.faces)
        else:
            thrown.asker.landed = ""
