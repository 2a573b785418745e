"""Plain flips: logging one, showing it over whatever was up, and asking whose a triple was."""

from threepenny.campaign import Entry, Source
from threepenny.events import Button
from threepenny.play.flips import correct_flip, record_flip
from threepenny.ui.screens.flip import flip_screen
from threepenny.ui.screens.kinds import ARROWS, Hints, Screen, Status
from threepenny.ui.stack import LastFlip, LastThrow, Table, View, step_of
from threepenny.ui.views.keying import FACE_HINTS, FACE_OF, SetUnsure
from threepenny_rules import flip
from threepenny_rules.flips import TRIPLES
from threepenny_rules.model import traits
from threepenny_rules.model.game import SOMEONE
from threepenny_vision.watching.report import Tray

BRIEF_SECONDS = 3.0
_REMARKS = {Source.CORRECTED: "corrected", Source.KEYED: "keyed in", Source.DEVICE: "by device"}
_STATUS = {Tray.READY: "ready", Tray.WATCHING: "watching"}
_TRIPLE_OF = {kind: faces for faces, kind in TRIPLES.items()}


def show_open_flip(table: Table, faces: str) -> None:
    _show(table, LastFlip(faces, is_open=True))


def finish_flip(table: Table, faces: str, source: Source, read_as: str | None = None) -> None:
    """Log the flip and show it, unless the result hangs on an unsure penny: then ask about that first."""
    if not flip(faces).certain:
        table.flip = table.last_throw = None
        SetUnsure(table, faces, lambda set_to: finish_flip(table, set_to, Source.CORRECTED, faces)).open()
        return
    _show_logged(table, record_flip(table.campaign, faces, source, read_as))


def _show_logged(table: Table, entry: Entry) -> None:
    thrown = entry.throws[0]

    def correct(faces: str) -> None:
        if not flip(faces).certain:
            SetUnsure(table, faces, correct).open()
        elif faces != thrown.faces:
            _show_logged(table, correct_flip(table.campaign, entry, faces))

    trait = max(table.campaign.game.traits, key=int) if entry.facts["trait"] else None
    table.last_throw = LastThrow(thrown.faces, correct)
    remark = _REMARKS.get(Source.CORRECTED if entry.was else thrown.source, "")
    _show(table, LastFlip(thrown.faces, remark=remark, trait=trait, set_unsure=correct))
    if trait:
        table.fanfare_at = table.now
        if len(table.views) == 1 and trait in traits.waiting(table.campaign.game):
            Whose(table, trait).open()


def _show(table: Table, shown: LastFlip) -> None:
    """An open flip that finishes as it stood is no news, and takes the screen from nobody."""
    was, table.flip = table.flip, shown
    if was and was.is_open and was.faces == shown.faces:
        return
    table.flash_at = table.now
    table.make_way()
    if len(table.views) > 1:
        FlipOver(table).open()


def clear_tray_screen(hints: Hints) -> Screen:
    """It stands in for the last flip, which would pass for the result of what lies there."""
    return Status("Clear tray", ("That is no throw.", "Clear the tray, then", "throw again."), hints=hints)


def shown_flip(table: Table, shown: LastFlip, hints: Hints) -> Screen:
    if table.must_clear:
        return clear_tray_screen(hints)
    game = table.campaign.game
    trait = game.traits.get(shown.trait or "")
    owner = traits.title(game, trait) if trait and trait.character is not None else ""
    if "?" in shown.faces:
        hints = FACE_HINTS
    elif shown.is_open:
        hints = (("OK", "that's all"),)
    status = _STATUS.get(table.tray, "")
    return flip_screen(
        shown.faces, is_open=shown.is_open, status=status, remark=shown.remark, owner=owner, hints=hints
    )


def sets_unsure(table: Table, button: Button) -> bool:
    """While the flip on show has an unsure penny, UP and DOWN set it."""
    shown = None if table.must_clear else table.flip
    if not (shown and shown.set_unsure and "?" in shown.faces and button in FACE_OF):
        return False
    shown.set_unsure(shown.faces.replace("?", FACE_OF[button], 1))
    return True


class FlipOver(View):
    """A flip that landed on a menu stays until a press; one that landed on a question soon goes by itself."""

    gives_way = True

    def screen(self) -> Screen:
        assert self.table.flip is not None
        return shown_flip(self.table, self.table.flip, (("OK", "carry on"),))

    def press(self, button: Button) -> None:
        self.close()
        sets_unsure(self.table, button)

    def tick(self) -> None:
        shown = self.table.flip
        brief = any(view.is_question for view in self.table.views)
        if shown is None or (
            brief and flip(shown.faces).certain and self.table.now - self.since > BRIEF_SECONDS
        ):
            self.table.views.remove(self)


class Whose(View):
    """Names the owner of a triple. A new throw, or BACK, leaves it waiting in the queue."""

    gives_way = True

    def __init__(self, table: Table, trait: str) -> None:
        super().__init__(table)
        self._trait = trait
        game = table.campaign.game
        self._names = {key: who.name for key, who in game.party().items()} | {"": SOMEONE}
        self._owner = game.traits[trait].character
        keys = list(self._names)
        usual = (game.scene.rolling or keys[0]) if self._owner is None else self._owner
        self._index = keys.index(usual) if usual in keys else 0

    def screen(self) -> Screen:
        table = self.table
        shown = table.flip if table.flip and table.flip.trait == self._trait else None
        return flip_screen(
            _TRIPLE_OF[table.campaign.game.traits[self._trait].kind],
            remark=shown.remark if shown else "earlier",
            owner="Whose?",
            choice=list(self._names.values())[self._index],
            hints=((ARROWS, "who"), ("OK", "theirs")),
        )

    def tick(self) -> None:
        trait = self.table.campaign.game.traits.get(self._trait)
        if trait is None or trait.character != self._owner:  # undone, or answered on a phone
            self.table.views.remove(self)

    def press(self, button: Button) -> None:
        self._index = (self._index + step_of(button)) % len(self._names)
        if button is Button.OK:
            self._claim(list(self._names)[self._index])
        super().press(button)

    def hold_roll(self) -> None:
        """Nor does it hold up a throw that is keyed in."""
        self.close()
        self.table.top.hold_roll()

    def _claim(self, character: str) -> None:
        table = self.table
        kind = table.campaign.game.traits[self._trait].kind
        title = f"Whose {kind}: {self._names[character]}"
        table.campaign.edit(title, lambda game: traits.claim(game, self._trait, character))
        self.close()
        if not (table.flip and table.flip.trait == self._trait):
            table.flip = LastFlip(_TRIPLE_OF[kind], remark="earlier", trait=self._trait)
        table.flip.just_claimed = True
        if waiting := traits.waiting(table.campaign.game):
            Whose(table, waiting[0]).open()
