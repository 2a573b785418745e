"""The main menu, made from the rules' catalogue."""

from functools import partial

from threepenny.table import Table
from threepenny.views.device_menu import open_device_menu
from threepenny.views.lists import Item, Menu
from threepenny.views.procedure import start
from threepenny_rules.catalogue import PROCEDURES


def open_main_menu(table: Table, on: str) -> None:
    """Open it with the procedure of that name highlighted."""
    groups: dict[str, list[Item]] = {"": []}
    for procedure in PROCEDURES.values():
        if procedure.offered(table.campaign.game):
            groups.setdefault(procedure.group, []).append(
                Item(procedure.title, partial(start, table, procedure))
            )
    items = groups.pop("")
    index = [item.label for item in items].index(PROCEDURES[on].title)
    items += [Item(f"{group}…", partial(_open, table, group, members)) for group, members in groups.items()]
    items.append(Item("Device…", partial(open_device_menu, table)))
    Menu(table, "Menu", items, index).open()


def _open(table: Table, group: str, items: list[Item]) -> None:
    Menu(table, group, items).open()
