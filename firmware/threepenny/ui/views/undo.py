"""Holding BACK offers to undo the last result, and holding OK to correct the last throw."""

from threepenny.campaign import Entry
from threepenny.ui.screens.typesetting import signs
from threepenny.ui.stack import Table
from threepenny.ui.views.keying import Correct, SetUnsure
from threepenny.ui.views.notices import Confirm, Remark
from threepenny.ui.views.outcome import Ending


class _Offer(Confirm):
    gives_way = True  # or OK would undo a flip that landed after the offer named its result


def offer_undo(table: Table) -> None:
    if isinstance(table.top, _Offer):
        return
    entry = table.campaign.last_result()
    if entry is None:
        Remark(table, "Nothing to undo", "This campaign has no result yet.").open()
        return

    def undo() -> None:
        table.campaign.undo()
        table.flip = table.last_throw = None
        table.make_way()
        if entry.kind == "roll":
            table.views[:] = [view for view in table.views if not isinstance(view, Ending)]
        Remark(table, "Undone", _named(entry), "Hold BACK to undo the one before.").open()

    details = () if entry.kind == "flip" and not entry.facts.get("trait") else entry.lines
    _Offer(table, "Undo this?", _named(entry), *details, verb="undo", do=undo).open()


def _named(entry: Entry) -> str:
    faces = f" {signs(entry.throws[0].faces)}" if entry.kind == "flip" else ""
    return f"{entry.title}{faces}: {entry.headline}"


def offer_correction(table: Table) -> None:
    if isinstance(table.top, Correct | SetUnsure):
        return
    if throw := table.last_throw:
        Correct(table, throw.faces, throw.correct).open()
    else:
        Remark(
            table, "No throw to correct", "Hold OK just after a throw to turn over one of its pennies."
        ).open()
