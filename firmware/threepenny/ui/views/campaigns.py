"""Taking up a campaign: at the start, from the menu, or from a backup."""

from functools import partial
from pathlib import Path

from threepenny.campaign import Campaign, Unusable, library, restore_backup
from threepenny.ui.stack import Table
from threepenny.ui.views.lists import Item, Menu
from threepenny.ui.views.notices import Confirm, Notice
from threepenny.ui.views.procedure import resume


def take_up(table: Table, campaign: Campaign) -> None:
    """Play on in this campaign where it was left, with nothing left over from any other."""
    if campaign is not table.campaign:
        table.campaign.close()
    table.campaign = campaign
    table.flip = table.last_throw = None
    table.go_home()
    resume(table)
    campaign.back_up_in_background()


def switch_to(table: Table, name: str) -> None:
    path = library.path_of(name)
    if path.resolve() != table.campaign.path:
        take_up(table, Campaign.open(path))
    library.switch(name)


def offer_backup(table: Table, path: Path, fault: Unusable) -> None:
    def restore() -> None:
        restore_backup(path)
        switch_to(table, library.name_of(path))
        Notice(table, "Backup restored", "The other file is kept beside it.").open()

    if fault.backup:
        Confirm(table, "Use the backup?", fault.short, verb="restore", do=restore).open()
    else:
        Notice(table, "Cannot open it", fault.short, "Start a new one under Device, Campaigns.").open()


def open_campaigns(table: Table) -> None:
    def choose(name: str) -> None:
        try:
            switch_to(table, name)
        except Unusable as fault:
            offer_backup(table, library.path_of(name), fault)
        else:
            Notice(table, "Now playing", name).open()

    items = [Item(name, partial(choose, name)) for name in library.names()]
    items.append(Item("New campaign", partial(choose, library.next_name())))
    Menu(table, "Campaigns", items, table.campaign.name).open()


def offer_new_evening(table: Table) -> None:
    def start() -> None:
        table.campaign.new_evening()
        table.flip = None
        table.go_home()

    Confirm(
        table, "New evening?", "The recap starts afresh. The sheets and log stay.", verb="start", do=start
    ).open()
