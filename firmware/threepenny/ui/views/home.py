"""The idle screen: the last flip, or what the device is waiting for."""

from threepenny.campaign import Source
from threepenny.events import Button
from threepenny.ui.screens.kinds import Hints, Screen, Status
from threepenny.ui.screens.paging import text_page
from threepenny.ui.stack import View
from threepenny.ui.views.flip import Whose, clear_tray_screen, finish_flip, sets_unsure, shown_flip
from threepenny.ui.views.keying import KeyFaces
from threepenny.ui.views.lists import Item, Menu
from threepenny.ui.views.main_menu import open_main_menu
from threepenny_rules.catalogue import PROCEDURES
from threepenny_rules.flips import MOST_PENNIES
from threepenny_rules.model import traits
from threepenny_rules.words import counted
from threepenny_vision.watching.report import Tray

_OPENS_ON = {Button.UP: "injury", Button.OK: "morale", Button.DOWN: "research"}
_KEY_IN = "Hold ROLL to key in."


class Home(View):
    def screen(self) -> Screen:
        table, hints = self.table, self._hints()
        if table.flip:
            return shown_flip(table, table.flip, hints)
        if table.must_clear:
            return clear_tray_screen(hints)
        if table.camera_trouble:
            return Status("No camera", text_page([table.camera_trouble, _KEY_IN], self.turn, 3), hints=hints)
        if table.tray is Tray.DARK:
            return Status("Too dark", ("Uncover the lens, or", "turn on a light.", _KEY_IN), hints=hints)
        return Status("Watching" if table.tray is Tray.WATCHING else "Ready", hints=hints)

    def _hints(self) -> Hints:
        if waiting := traits.waiting(self.table.campaign.game):
            return (("OK", f"whose triple? ({len(waiting)})" if len(waiting) < 10 else "whose triples?"),)
        return (("OK", "menu"), ("ROLL", "flip"))

    def press(self, button: Button) -> None:
        table = self.table
        waiting = traits.waiting(table.campaign.game)
        if sets_unsure(table, button):
            return
        if button is Button.BACK and table.flip and table.flip.just_claimed and table.flip.trait:
            table.flip.just_claimed = False
            Whose(table, table.flip.trait).open()
        elif button is Button.BACK:
            table.flip = None
        elif button is Button.ROLL:
            self._offer_flip()
        elif button is Button.OK and waiting:
            Whose(table, waiting[0]).open()
        else:
            bleeding = button is Button.OK and table.campaign.game.bleeders()
            open_main_menu(table, PROCEDURES["bleeding" if bleeding else _OPENS_ON[button]])

    def hold_roll(self) -> None:
        KeyFaces(
            self.table, 1, MOST_PENNIES, lambda faces: finish_flip(self.table, faces, Source.KEYED)
        ).open()

    def _offer_flip(self) -> None:
        table = self.table

        def item(pennies: int) -> Item:
            def choose() -> None:
                table.go_home()
                finish_flip(table, "".join("TH"[table.roll(2) - 1] for _ in range(pennies)), Source.DEVICE)

            return Item(counted(pennies, "penny", "pennies"), choose)

        Menu(table, "The device flips", [item(3), item(2), item(1)], "2 pennies").open()
