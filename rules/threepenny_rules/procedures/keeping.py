"""The sheets and the house rules on five buttons, from the same descriptions as the page's forms."""

from threepenny_rules.engine.needs import RECORD, Note, Outcome, Steps
from threepenny_rules.engine.procedure import procedure
from threepenny_rules.model import house, sheets
from threepenny_rules.model.forms import Field
from threepenny_rules.model.game import Game
from threepenny_rules.steps.asking import choose, number, people, pick
from threepenny_rules.tables.texts import READY
from threepenny_rules.words import unused

_NOBODY = Outcome("Nobody yet", ("Make a new alien first.",), logged=False)


def _anyone(game: Game) -> bool:
    return bool(game.characters)


@procedure("sheet", "See a sheet", "Party", place=2, offered=_anyone)
def view_sheet(game: Game) -> Steps[Outcome]:
    """Show a character sheet."""
    if not game.characters:
        return _NOBODY
    name, *lines = sheets.sheet(game, (yield from _whose(game)))
    if len(name) > 15:
        return Outcome("Sheet", (name, *lines), {"name": name}, logged=False)
    return Outcome(name, tuple(lines), {"name": name}, logged=False)


@procedure("edit", "Edit a sheet", "Party", place=4, offered=_anyone)
def edit_sheet(game: Game) -> Steps[Outcome]:
    """Change numbers on a sheet, or its name or status."""
    if not game.characters:
        return _NOBODY
    key = yield from _whose(game)
    fields = [field for field in sheets.EDITABLE.values() if field.kind in ("number", "choice")]
    changes: dict[str, str] = {}
    while True:
        values = sheets.values(game, key)
        options = {"done": "Done"} if changes else {}
        options |= {field.key: f"{field.label}: {field.shown(values[field.key])}" for field in fields}
        chosen = yield from choose(
            "field", "Change what?", options | {"name": "Name"}, "" if changes else "grit"
        )
        if chosen == "done":
            break
        field = sheets.EDITABLE[chosen]
        if chosen == "name":
            taken = [who.name for who in game.characters.values()]
            value = yield from pick("value", "Name?", unused(READY["names"] + READY["hirelings"], taken))
        else:
            value = yield from _ask(field, values[chosen])
        sheets.edit_character(game, key, {chosen: value})
        changes[chosen] = sheets.values(game, key)[chosen]
        yield Note(f"{field.label}: {field.shown(changes[chosen])}")
    told = ", ".join(f"{sheets.EDITABLE[k].label} {sheets.EDITABLE[k].shown(v)}" for k, v in changes.items())
    return Outcome("Changed", (f"{game.characters[key].name}: {told}",), changes)


@procedure("house", "House rules", "Party", place=9)
def house_rules(game: Game) -> Steps[Outcome]:
    """Change a house rule, or which rolls use pennies."""
    values = house.values(game)
    labels = {key: f"{rule.label}: {rule.shown(values[key])}" for key, rule in house.RULES.items()}
    rule = house.RULES[(yield from choose("rule", "Which rule?", labels))]
    value = yield from _ask(rule, values[rule.key])
    house.set_rule(game, rule.key, value)
    return Outcome("Rule set", (f"{rule.label}: {rule.shown(value)}", rule.help), {rule.key: value})


def _whose(game: Game) -> Steps[str]:
    """The id of anyone on a sheet, with the dead and departed last."""
    options = people(game.present() | game.characters)
    return (yield from choose("who", "Whose sheet?", options, RECORD + game.scene.rolling)).removeprefix(
        RECORD
    )


def _ask(field: Field, now: str) -> Steps[str]:
    if field.kind == "number":
        return str((yield from number("value", f"{field.label}?", int(now), field.low, field.high)))
    return (yield from choose("value", f"{field.label}?", field.choices, now))
