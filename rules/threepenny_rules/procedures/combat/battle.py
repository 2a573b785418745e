"""A battle: its start, the foes' attacks, the end of a round, and its end."""

from collections import Counter
from dataclasses import replace

from threepenny_rules.engine.needs import Option, Outcome, Steps
from threepenny_rules.engine.procedure import procedure
from threepenny_rules.model import foes as foe_records
from threepenny_rules.model import turns
from threepenny_rules.model.game import Character, Foe, Game
from threepenny_rules.notation import read_notation
from threepenny_rules.steps.asking import choose, number, pick
from threepenny_rules.steps.combat import harm
from threepenny_rules.steps.combat.bleeding import (
    able_helpers,
    ask_helpers,
    bleed,
    end_battle,
)
from threepenny_rules.steps.combat.blows import land, strike
from threepenny_rules.steps.combat.cousins import is_cousin, reinforce, twist
from threepenny_rules.steps.people import (
    FOE,
    awake,
    person,
)
from threepenny_rules.tables.texts import READY
from threepenny_rules.words import clean_text, folded, listed

MOST_AT_ONCE = 99
REACH_EACH = 2  # foes that can usually get at one character
_NUMBERS = {"hp": "hp", "ac": "armor", "atk": "attack", "morale": "morale"}  # by question, the foe's field
_DAMAGES = ("d6", "d6+1", "d4", "d8", "d10", "2d6", "1", "2", "3")


def _is_on(game: Game) -> bool:
    return bool(game.battle.round or game.bleeders())


@procedure("battle", "Battle", "Fight", asks="name foes numbers hp ac atk damage morale", place=0)
def battle(game: Game) -> Steps[Outcome]:
    """Start a battle, or bring more foes into it."""
    known, scene = foe_records.known_kinds(game), game.scene
    usual = foe_records.COUSIN.kind if scene.cousins_met else scene.foe or READY["foes"][0]
    names = [
        *(foe.kind for foe in known.values()),
        *(name for name in READY["foes"] if folded(name) not in known),
    ]
    name = clean_text((yield from pick("name", "Which foes?", names, usual)), "A foe's name", 50)
    kind = replace(known.get(folded(name), Foe(kind=name)))
    were_met = is_cousin(kind) and scene.cousins_met
    count = yield from number("foes", "How many?", scene.cousins_met if were_met else 3, 1, MOST_AT_ONCE)
    yield from _ask_numbers(kind)
    foe_records.remember(game, kind)

    started, new = not game.battle.round, foe_records.bring_in(game, kind, count)
    [them] = foe_records.tally(new)
    lines = (f"{them}: {_stats(kind)}.", twist(game, new) if were_met else "")
    facts = {"round": game.battle.round, "foes": [foe.name for foe in new]}
    spoken = f"{kind.kind}, {count} of them" if count > 1 else kind.kind
    told = f"{'A battle begins' if started else 'More foes join the battle'}: {spoken}."
    headline = "Battle" if started else "More foes"
    return Outcome(headline, tuple(filter(None, lines)), facts, told=told, brief=True)


@procedure(
    "foes",
    "Foes attack",
    "Fight",
    asks="reach part* loss*",
    place=2,
    offered=lambda game: game.standing_foes() and turns.standing(game),
)
def foes_attack(game: Game) -> Steps[Outcome]:
    """All the foes that can reach attack, spread over those who stand."""
    held = {grapple.foe for grapple in game.battle.grapples.values()}
    free = [foe for key, foe in game.standing_foes().items() if key not in held]
    if not game.battle.round:
        return _NO_BATTLE
    usual = REACH_EACH * len(turns.fighters(game) or turns.standing(game))
    reach = (yield from number("reach", "How many reach?", usual, 1, len(free))) if len(free) > 1 else 1
    game.battle.foes_acted, blows = True, []
    taken: Counter[str] = Counter()
    for foe in free[:reach]:
        if victim := turns.likely_victim(game, foe.behind):
            blow = yield from strike(game, Character(foe.name, attack=foe.attack), game.characters[victim])
            blows.append(blow)
            taken[victim] += blow.facts.get("damage", 0)

    grave = [blow for blow in blows if blow.notable]
    standing = turns.standing(game)
    light = [
        f"{standing[key].name} takes {amount}, and has {standing[key].grit} Grit left."
        for key, amount in taken.items()
        if amount and key in standing
    ]
    hits = sum(blow.facts["hit"] for blow in blows)
    tally = f"{hits} of {len(blows)} hit" if hits else "All miss"
    lines = [*(line for blow in grave for line in blow.lines), *light] or ["The foes miss."]
    worst = next((blow for blow in grave if blow.notable == harm.gravest(grave)), None)
    return Outcome(
        worst.headline if worst else tally,
        tuple(lines),
        {"attacks": len(blows), "hits": hits, "dead": harm.gravest(grave) == "death"},
        notable=harm.gravest(grave),
        gist=tally,
        told=" ".join([*(blow.sentence for blow in grave), *light]),
    )


@procedure(
    "round",
    "Next round",
    "Fight",
    asks="helper* helpers* int* nearby part* loss*",
    place=1,
    offered=_is_on,
    in_menu=lambda game: game.battle.round,
)
def next_round(game: Game) -> Steps[Outcome]:
    """End the round: aid and bleeding, close weapons in grapples, and reinforcements."""
    if not _is_on(game):
        return _NO_BATTLE
    battle, scene = game.battle, game.scene
    events = yield from _bleeding(game)
    events += yield from _close_weapons(game)
    if battle.round >= scene.cousins_due > 0 and any(map(is_cousin, game.foes.values())):
        events.append((yield from reinforce(game, any(map(is_cousin, game.standing_foes().values())))))
    battle.round += bool(battle.round)
    battle.acted, battle.aided, battle.bled, battle.foes_acted, battle.ambush = [], [], [], False, False

    begins = f"Round {battle.round}" if battle.round else "Next round"
    worst = next((event for event in events if event.notable == harm.gravest(events)), None)
    facts = {
        "round": battle.round or None,
        "dead": harm.gravest(events) == "death",
        "arrived": sum(event.facts.get("arrived", 0) for event in events),
    }
    return Outcome(
        worst.headline if worst and (worst.notable or not battle.round) else begins,
        tuple(line for event in events for line in event.lines),
        facts,
        then="round" if game.bleeders() else None,
        notable=harm.gravest(events),
        told=" ".join([*(event.sentence for event in events), *[f"{begins}."] * bool(battle.round)]),
    )


@procedure(
    "revive",
    "Battle ends",
    "Fight",
    asks="helper* helpers int",
    place=20,
    in_menu=lambda game: _is_on(game) or len(awake(game)) < len(game.present()),
)
def battle_ends(game: Game) -> Steps[Outcome]:
    """The last try to stop any bleeding; then the Injured are revived, with 0 Grit."""
    return (yield from end_battle(game))


_NO_BATTLE = Outcome("No battle", ("There is no battle. Start one first.",), {"round": None}, logged=False)


def _stats(kind: Foe) -> str:
    return f"HP {kind.hp}, AC {kind.armor}, ATK {kind.attack}, damage {kind.damage}, Morale {kind.morale}"


def _ask_numbers(kind: Foe) -> Steps[None]:
    options = [Option("usual", "As they are"), Option("change", "Change them", (*_NUMBERS, "damage"))]
    brief = f"HP {kind.hp} AC {kind.armor} ATK {kind.attack} {kind.damage} damage"
    if (yield from choose("numbers", "Their numbers?", options, detail=brief)) == "change":
        for key, name in _NUMBERS.items():
            field = foe_records.EDITABLE[name]
            low = max(field.low, int(key == "hp"))
            setattr(
                kind, name, (yield from number(key, f"{field.label}?", getattr(kind, name), low, field.high))
            )
        kind.damage = read_notation((yield from pick("damage", "Damage?", (kind.damage, *_DAMAGES)))).text


def _bleeding(game: Game) -> Steps[list[Outcome]]:
    """A helper aids one bleeder a round, so the helpers are shared out."""
    patients = [who for key, who in game.bleeders().items() if key not in game.battle.bled]
    if not patients:
        return []
    able = {key: who for key, who in able_helpers(game, patients[0]).items() if not who.bleeding}
    able = {key: who for key, who in able.items() if key not in game.battle.aided}
    detail = f"Bleeding: {listed([who.name for who in patients])}"
    free = (yield from ask_helpers(game, able, detail, optional=True)) if able or not game.party() else []
    fates = []
    for waiting, who in zip(range(len(patients), 0, -1), patients, strict=True):
        helpers = free[::waiting]
        del free[::waiting]
        fates.append((yield from bleed(game, who, 1, helpers)))
        free += helpers
    return fates


def _close_weapons(game: Game) -> Steps[list[Outcome]]:
    blows = []
    for key, grapple in list(game.battle.grapples.items()):
        if _holds(game, key) and grapple.armed in ("grappler", "both"):
            blows.append((yield from land(game, game.characters[key], person(game, FOE + grapple.foe))))
        if _holds(game, key) and grapple.armed in ("foe", "both"):
            blows.append((yield from land(game, person(game, FOE + grapple.foe), game.characters[key])))
        if not _holds(game, key):
            del game.battle.grapples[key]
    return blows


def _holds(game: Game, grappler: str) -> bool:
    return grappler in turns.standing(game) and game.battle.grapples[grappler].foe in game.standing_foes()
