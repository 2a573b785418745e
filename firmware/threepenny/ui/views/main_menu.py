"""The main menu, made from the rules' catalogue."""

from collections.abc import Callable
from functools import partial

from threepenny.play.session import Session
from threepenny.ui.stack import Go, opening
from threepenny.ui.views.menu import Item, Menu
from threepenny.ui.views.procedure import Procedures
from threepenny_rules.catalogue import PROCEDURES, in_menu
from threepenny_rules.engine.procedure import Procedure

GROUPS_ABOVE = 3  # the menu opens in its middle, so the groups are shared between UP and DOWN
ALSO_IN_BATTLE = ("damage", "injury", "morale", "check")


class MainMenu:
    def __init__(self, session: Session, procedures: Procedures, device_menu: Callable[[], Go]) -> None:
        self._session, self.procedures, self._device_menu = session, procedures, device_menu

    def open(self, name: str, gives_way: bool = False) -> Go:
        """With this procedure highlighted, inside its group if it has one."""
        game, on = self._session.game, PROCEDURES[name]
        listed = in_menu(game)
        if not game.is_full:
            items = [*map(self._item, listed), Item("Device…", self._device_menu)]
            return opening(Menu("Menu", items, on.title, gives_way))
        if not game.battle.round:
            return self._whole(listed, on, gives_way)
        fighting = [p for p in listed if p.group == "Fight"] + [p for p in listed if p.name in ALSO_IN_BATTLE]
        others = [p for p in listed if p not in fighting]
        more = Item("More…", partial(self._whole, others, PROCEDURES["research"], gives_way))
        return opening(Menu("Battle", [more, *map(self._item, fighting)], on.title, gives_way))

    def _item(self, procedure: Procedure) -> Item:
        # The next roll is often a neighbour of the last. If it is a flip instead, the menu gives way.
        come_back = partial(self.open, procedure.name, gives_way=True)
        return Item(procedure.title, partial(self.procedures.start, procedure, come_back))

    def _whole(self, listed: list[Procedure], on: Procedure, gives_way: bool) -> Go:
        groups: dict[str, list[Item]] = {"": []}
        for procedure in listed:
            groups.setdefault(procedure.group, []).append(self._item(procedure))

        def open_group(group: str) -> Go:
            return opening(Menu(group, groups[group], on.title, gives_way))

        submenus = [Item(f"{group}…", partial(open_group, group)) for group in groups if group]
        device = Item("Device…", self._device_menu)
        items = [*reversed(submenus[:GROUPS_ABOVE]), *groups[""], *submenus[GROUPS_ABOVE:], device]
        label = f"{on.group}…" if on.group else on.title if on in listed else groups[""][0].label
        top = opening(Menu("Menu", items, label, gives_way))
        return top | open_group(on.group) if on.group and on.group in groups else top
