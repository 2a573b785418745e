"""Seeing and editing sheets and house rules, with the same fields as the page's forms."""

from threepenny_rules.engine.needs import RECORD, Note, Option, Outcome, Steps
from threepenny_rules.engine.procedure import procedure
from threepenny_rules.model import house, sheets
from threepenny_rules.model.forms import Field
from threepenny_rules.model.game import Game
from threepenny_rules.steps.asking import choose, number, pick
from threepenny_rules.steps.people import (
    people,
    person,
)
from threepenny_rules.tables.texts import READY
from threepenny_rules.words import unused

_NOBODY = Outcome("Nobody yet", ("Make a new alien first.",), logged=False)


def _anyone(game: Game) -> bool:
    return bool(game.characters)


@procedure("sheet", "See a sheet", "Party", asks="who", place=3, offered=_anyone)
def view_sheet(game: Game) -> Steps[Outcome]:
    """Show a character sheet."""
    if not game.characters:
        return _NOBODY
    name, *lines = sheets.sheet(game, (yield from _whose(game)))
    return Outcome(name, tuple(lines), {"name": name}, logged=False)


@procedure("edit", "Edit a sheet", "Party", asks="who field* value*", place=4, offered=_anyone)
def edit_sheet(game: Game) -> Steps[Outcome]:
    """Change numbers on a sheet, or its name or status."""
    if not game.characters:
        return _NOBODY
    key = yield from _whose(game)
    fields = [field for field in sheets.EDITABLE.values() if field.kind in ("number", "choice")]
    shown = sheets.shown(game)
    changes: dict[str, str] = {}
    while True:
        values = sheets.values(game, key)
        options = [Option("done", "Done")] if changes else []
        options += [Option(f.key, f"{f.label}: {f.shown(values[f.key])}", listed=f in shown) for f in fields]
        usual = "" if changes else "grit" if game.is_full else "status"
        chosen = yield from choose("field", "Change what?", [*options, Option("name", "Name")], usual)
        if chosen == "done":
            break
        field = sheets.EDITABLE[chosen]
        if chosen == "name":
            taken = [who.name for who in game.characters.values()]
            value = yield from pick("value", "Name?", unused(READY["names"] + READY["hirelings"], taken))
        else:
            value = yield from _ask(field, values[chosen])
        most = f"max_{chosen}"
        if most in values and int(value) > int(values[most]):  # the released way to raise both
            sheets.edit_character(game, key, {most: value})
            changes[most] = value
        sheets.edit_character(game, key, {chosen: value})
        changes[chosen] = sheets.values(game, key)[chosen]
        yield Note(f"{field.label}: {field.shown(changes[chosen])}")
    told = ", ".join(f"{sheets.EDITABLE[k].label} {sheets.EDITABLE[k].shown(v)}" for k, v in changes.items())
    return Outcome("Changed", (f"{game.characters[key].name}: {told}",), changes)


@procedure("house", "House rules", "Party", asks="rule value", place=9)
def house_rules(game: Game) -> Steps[Outcome]:
    """Change a house rule."""
    values, shown = house.values(game), house.shown(game)
    rules = house.RULES | shown
    options = [
        Option(key, f"{r.label}: {r.shown(values[key])}", listed=key in shown) for key, r in rules.items()
    ]
    rule = rules[(yield from choose("rule", "Which rule?", options, "checks" if game.is_full else ""))]
    value = yield from _ask(rule, values[rule.key])
    house.set_rule(game, rule.key, value)
    return Outcome("Rule set", (f"{rule.label}: {rule.shown(value)}", rule.help), {rule.key: value})


@procedure("away", "Away tonight", "Party", asks="who", place=5, offered=_anyone)
def away(game: Game) -> Steps[Outcome]:
    """Leave a character out of everything for this evening, or bring them back."""
    living = {key: who for key, who in game.characters.items() if who.living and who.role != "stranger"}
    if not living:
        return _NOBODY
    options = [Option(RECORD + key, who.name, note="away" * who.away) for key, who in living.items()]
    who = person(game, (yield from choose("who", "Who comes or goes?", options)))
    who.away = not who.away
    line = f"{who.name} is {'away tonight' if who.away else 'back'}."
    return Outcome("Away" if who.away else "Back", (line,), {"name": who.name, "away": who.away})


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
