"""The main menu, made from the rules' catalogue."""

from functools import partial

from threepenny.ui.stack import Table
from threepenny.ui.views.device_menu import open_device_menu
from threepenny.ui.views.lists import Item, Menu
from threepenny.ui.views.procedure import start
from threepenny_rules.catalogue import PROCEDURES
from threepenny_rules.engine.procedure import Procedure

GROUPS_ABOVE = 3  # the menu opens in its middle, so the groups are shared between UP and DOWN


def open_main_menu(table: Table, on: Procedure) -> None:
    """Open it with this procedure highlighted, inside its group if it has one."""
    groups: dict[str, list[Item]] = {"": []}
    for procedure in PROCEDURES.values():
        if procedure.offered(table.campaign.game):
            play = partial(start, table, procedure, partial(_come_back, table, procedure))
            groups.setdefault(procedure.group, []).append(Item(procedure.title, play))

    def open_group(group: str) -> None:
        Menu(table, group, groups[group], on.title).open()

    doors = [Item(f"{group}…", partial(open_group, group)) for group in groups if group]
    device = Item("Device…", partial(open_device_menu, table))
    items = [*reversed(doors[:GROUPS_ABOVE]), *groups[""], *doors[GROUPS_ABOVE:], device]
    offered = on.offered(table.campaign.game)
    Menu(
        table, "Menu", items, f"{on.group}…" if on.group else on.title if offered else groups[""][0].label
    ).open()
    if on.group in groups and on.group:
        open_group(on.group)


def _come_back(table: Table, to: Procedure) -> None:
    """The next roll is often a neighbour of the last. If it is a flip instead, the menu gives way."""
    open_main_menu(table, to)
    for menu in table.views[1:]:
        menu.gives_way = True
