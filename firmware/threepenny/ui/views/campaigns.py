"""Changing campaign, from the menu or from a backup, and starting a new evening."""

from functools import partial
from pathlib import Path

from threepenny.campaign import Campaign, Unusable, library, restore_backup
from threepenny.play.session import Session, Unsaved
from threepenny.ui.stack import HOME, Go, opening
from threepenny.ui.views.menu import Item, Menu
from threepenny.ui.views.notices import Confirm, Notice


def switch_to(session: Session, name: str, discard: bool = False) -> None:
    path = library.path_of(name)
    if path.resolve() != session.campaign.path:
        session.switch_to(partial(Campaign.open, path), discard)
    library.switch(name)


def offer_backup(session: Session, path: Path, fault: Unusable) -> Go:
    def restore() -> Go:
        restore_backup(path)
        return _choose(
            session, library.name_of(path), Notice("Backup restored", "The other file is kept beside it.")
        )

    if fault.backup:
        return opening(Confirm("Use the backup?", fault.short, verb="restore", do=restore))
    return opening(Notice("Cannot open it", fault.short, "Start a new one under Device, Campaigns."))


def open_campaigns(session: Session) -> Go:
    def item(label: str, name: str) -> Item:
        return Item(label, partial(_choose, session, name, Notice("Now playing", name)))

    items = [*(item(name, name) for name in library.names()), item("New campaign", library.next_name())]
    return opening(Menu("Campaigns", items, session.campaign.name))


def _choose(session: Session, name: str, done: Notice, discard: bool = False) -> Go:
    try:
        switch_to(session, name, discard)
    except Unusable as fault:
        return offer_backup(session, library.path_of(name), fault)
    except Unsaved as unsaved:
        anyway = partial(_choose, session, name, done, discard=True)
        return opening(Confirm("Switch anyway?", unsaved.short, verb="lose it", do=anyway))
    return HOME | opening(done)


def offer_new_evening(session: Session) -> Go:
    def start() -> Go:
        session.campaign.new_evening()
        session.flip = None
        return HOME

    return opening(
        Confirm("New evening?", "The recap starts afresh. The sheets and log stay.", verb="start", do=start)
    )
