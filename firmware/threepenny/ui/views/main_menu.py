"""The main menu, made from the rules' catalogue."""

from collections.abc import Callable
from functools import partial

from threepenny.play.session import Session
from threepenny.ui.stack import Go, opening
from threepenny.ui.views.menu import Item, Menu
from threepenny.ui.views.procedure import Procedures
from threepenny_rules.catalogue import PROCEDURES

GROUPS_ABOVE = 3  # the menu opens in its middle, so the groups are shared between UP and DOWN


class MainMenu:
    def __init__(self, session: Session, procedures: Procedures, device_menu: Callable[[], Go]) -> None:
        self._session, self._procedures, self._device_menu = session, procedures, device_menu

    def open(self, name: str, gives_way: bool = False) -> Go:
        """With this procedure highlighted, inside its group if it has one."""
        game, on = self._session.game, PROCEDURES[name]
        groups: dict[str, list[Item]] = {"": []}
        for procedure in PROCEDURES.values():
            if procedure.offered(game):
                # The next roll is often a neighbour of the last. If it is a flip instead, the menu gives way.
                come_back = partial(self.open, procedure.name, gives_way=True)
                play = partial(self._procedures.start, procedure, come_back)
                groups.setdefault(procedure.group, []).append(Item(procedure.title, play))

        def open_group(group: str) -> Go:
            return opening(Menu(group, groups[group], on.title, gives_way))

        submenus = [Item(f"{group}…", partial(open_group, group)) for group in groups if group]
        device = Item("Device…", self._device_menu)
        items = [*reversed(submenus[:GROUPS_ABOVE]), *groups[""], *submenus[GROUPS_ABOVE:], device]
        label = f"{on.group}…" if on.group else on.title if on.offered(game) else groups[""][0].label
        top = opening(Menu("Menu", items, label, gives_way))
        return top | open_group(on.group) if on.group and on.group in groups else top
