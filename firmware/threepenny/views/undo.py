"""Holding BACK offers to undo the last result, and holding OK to correct the last throw."""

from threepenny.campaign import Entry
from threepenny.screens.type import signs
from threepenny.table import Table
from threepenny.views.flip import make_way
from threepenny.views.keying import Correct, SetUnsure
from threepenny.views.notices import Confirm, Notice


class _Offer(Confirm):
    gives_way = True  # or OK would undo a flip that landed after the offer named its result


def offer_undo(table: Table) -> None:
    if isinstance(table.top, _Offer):
        return
    entry = table.campaign.last_result()
    if entry is None:
        Notice(table, "Nothing to undo", "This campaign has no result yet.").open()
        return

    def undo() -> None:
        table.campaign.undo()
        table.flip = table.last_throw = None
        make_way(table)
        _Done(table, "Undone", _named(entry), "Hold BACK to undo the one before.").open()

    details = () if entry.kind == "flip" and not entry.facts.get("trait") else entry.lines
    _Offer(table, "Undo this?", _named(entry), *details, verb="undo", do=undo).open()


class _Done(Notice):
    gives_way = True


def _named(entry: Entry) -> str:
    faces = f" {signs(entry.throws[0].faces)}" if entry.kind == "flip" else ""
    return f"{entry.title}{faces}: {entry.headline}"


def offer_correction(table: Table) -> None:
    if isinstance(table.top, Correct | SetUnsure):
        return
    if throw := table.last_throw:
        Correct(table, throw.faces, throw.correct).open()
    else:
        _Done(
            table, "No throw to correct", "Hold OK just after a throw to turn over one of its pennies."
        ).open()
