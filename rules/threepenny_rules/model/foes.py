"""The foes of a battle: bringing them in, telling them apart, and editing one."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace

from threepenny_rules.errors import RulesError
from threepenny_rules.model.forms import Field, field_named, number_field
from threepenny_rules.model.game import Foe, Game
from threepenny_rules.notation import read_notation
from threepenny_rules.tables.texts import OSR
from threepenny_rules.words import folded, quoted

MOST_FOES = 500  # in one battle, the fallen too
READY_MADE = [Foe(kind=kind, **numbers) for kind, numbers in OSR["foes"].items()]
COUSIN = READY_MADE[0]
_FIELDS = (
    Field("name", "Name", high=60),
    number_field("hp", "HP", 0, 999, "At 0 it has fallen."),
    number_field("armor", "AC", 0, 30),
    number_field("attack", "ATK", 0, 30),
    Field("damage", "Damage", "Dice, or a number."),
    number_field("morale", "Morale", 0, 20),
)
EDITABLE = {field.key: field for field in _FIELDS}


def known_kinds(game: Game) -> dict[str, Foe]:
    """By folded name: the FM's own, latest first, and then the ready-made ones."""
    own = {folded(foe.kind): foe for foe in reversed(game.foe_kinds.values())}
    return own | {folded(foe.kind): foe for foe in READY_MADE if folded(foe.kind) not in own}


def remember(game: Game, kind: Foe) -> None:
    game.scene.foe = kind.kind
    if kind != known_kinds(game).get(folded(kind.kind)):
        same = (key for key, foe in game.foe_kinds.items() if folded(foe.kind) == folded(kind.kind))
        game.foe_kinds[next(same, None) or game.new_id("foe_kinds")] = kind


def bring_in(game: Game, kind: Foe, count: int) -> list[Foe]:
    """They are numbered on from any of their kind. With no battle on, one starts."""
    if len(game.foes) + count > MOST_FOES:
        raise RulesError(f"A battle holds at most {MOST_FOES} foes. End this one, and start another.")
    taken = set(_names(game))
    names = (f"{kind.kind} {number}" for number in range(1, len(taken) + count + 1))
    new = [replace(kind, name=name) for name in names if folded(name) not in taken][:count]
    for foe in new:
        game.foes[game.new_id("foes")] = foe
    game.battle.round = game.battle.round or 1
    return new


def unlike(game: Game) -> dict[str, Foe]:
    """The first that stands of each that are alike, so that a list of forty is as short as one of four."""
    firsts: dict[str, str] = {}
    for key, foe in game.standing_foes().items():
        firsts.setdefault(repr(replace(foe, name="")), key)
    return {key: game.foes[key] for key in firsts.values()}


def tally(foes: Iterable[Foe]) -> list[str]:
    """Such as "Goblin x3"."""
    kinds = Counter(foe.kind for foe in foes)
    return [f"{kind} x{count}" if count > 1 else kind for kind, count in kinds.items()]


def values(foe: Foe) -> dict[str, str]:
    return {key: str(getattr(foe, key)) for key in EDITABLE}


def edit_foe(game: Game, foe_id: str, typed: Mapping[str, str]) -> None:
    if foe_id not in game.foes:
        raise RulesError("That foe is gone. Look at the battle again.")
    foe = game.foes[foe_id]
    for key, text in typed.items():
        field = field_named(EDITABLE, key, "part of a foe")
        value = read_notation(text).text if field.key == "damage" else field.read(text)
        setattr(foe, field.key, int(value) if field.kind == "number" else value)
    if not foe.name or _names(game).count(folded(foe.name)) > 1:
        raise RulesError(f"A foe needs a name of its own, and {quoted(foe.name)} is not one. Give another.")


def _names(game: Game) -> list[str]:
    names = [foe.name for foe in game.foes.values()] + [who.name for who in game.characters.values()]
    return list(map(folded, names))
