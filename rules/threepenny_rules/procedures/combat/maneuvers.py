"""What else a combat round can be spent on: maneuvers, grappling, and digging in a pack."""

from dataclasses import replace
from fractions import Fraction

from threepenny_rules.engine.needs import Chance, Note, Outcome, Steps
from threepenny_rules.engine.procedure import procedure
from threepenny_rules.model import turns
from threepenny_rules.model.game import Character, Game, Grapple
from threepenny_rules.steps.asking import choose, only_detail, pick, roll
from threepenny_rules.steps.checks import ask_edge, ask_score, check, score
from threepenny_rules.steps.combat import harm
from threepenny_rules.steps.people import (
    FOE,
    foes,
    who_acts,
    who_rolls,
)
from threepenny_rules.tables.texts import OSR, READY

MANEUVERS: dict[str, tuple[str, str]] = OSR["maneuvers"]
SURE_TRY = 4  # finds the item with no roll


@procedure(
    "maneuver",
    "Maneuver",
    "Fight",
    asks="who move target armed stat edge score* grit save part loss",
    place=7,
)
def maneuver(game: Game) -> Steps[Outcome]:
    """Shove, trip, disarm, grapple or break through, instead of attacking."""
    who = yield from who_acts(game, opens=["score"])
    move = yield from choose("move", "Which maneuver?", {value: row[0] for value, row in MANEUVERS.items()})
    if move == "grapple":
        return (yield from _grapple(game, who))
    if (yield from _attempt(game, who, "dex")):
        return Outcome(
            "It works", (MANEUVERS[move][1],), {"passed": True}, told=f"{who.name}'s maneuver works."
        )
    return _foiled(who)


@procedure(
    "grapple",
    "Grapple",
    "Fight",
    asks="who target armed stat edge score* grit save part loss",
    place=6,
    in_menu=lambda game: game.battle.round,
)
def grapple(game: Game) -> Steps[Outcome]:
    """A round of grappling. Close weapons hit with no roll."""
    return (yield from _grapple(game, (yield from who_acts(game, "Who grapples?", opens=["score"]))))


@procedure("item", "Find an item", "Fight", asks="who item again*", place=8)
def find_item(game: Game) -> Steps[Outcome]:
    """Dig an item out of a pack in combat. Each try takes the round."""
    who = yield from who_acts(game, "Who digs?")
    key = game.id_of(who)
    tries = game.scene.searches.pop(key, 0)
    options = {"same": f"Same, try {tries + 1}"} if tries else {}
    options |= {"new": "A new item" if tries else "In the pack", "handy": who.handy_item or "The handy item"}
    item = yield from choose("item", "Which item?", options)
    if item == "handy":
        line = f"{who.name} needs no roll, but spends the round."
        return Outcome("Found", (line,), {"found": True, "rounds": 1}, gist="Found in round 1")

    for attempt in range(tries + 1 if item == "same" else 1, SURE_TRY):
        chance = Chance(Fraction(attempt, 4), "to find it")
        die = yield from roll("item", f"Try {attempt}: {attempt} or less", 4, chance=chance)
        yield Note(f"Try {attempt}, d4 {die}: {'found' if die <= attempt else 'no'}")
        if die <= attempt:
            return _found(who, attempt)
        ways = {"no": "Later"} if game.battle.round else {"yes": "Look again", "no": "Later"}
        if (yield from choose("again", "Round lost. Next?", ways)) == "no":
            game.scene.searches[key] = attempt
            line = f"{who.name} digs on. The next try is {attempt + 1} in 4."
            return Outcome("Not yet", (line,), {"found": False, "rounds": attempt})
    return _found(who, SURE_TRY)


@procedure(
    "handy",
    "Handy item",
    "Party",
    asks="who item",
    place=7,
    offered=Game.present,
    in_menu=lambda game: not game.battle.round,
)
def handy_item(game: Game) -> Steps[Outcome]:
    """Out of combat, put one item where it can be found with no roll."""
    who = yield from who_rolls(game)
    who.handy_item = yield from pick(
        "item", "Keep what handy?", [*READY["items"], *who.items], who.handy_item
    )
    return Outcome("Handy", (f"{who.name} keeps this to hand: {who.handy_item}.",), {"item": who.handy_item})


def _found(who: Character, rounds: int) -> Outcome:
    line = f"{who.name} spends round {rounds} finding it."
    return Outcome("Found", (line,), {"found": True, "rounds": rounds}, gist=f"Found in round {rounds}")


def _attempt(game: Game, who: Character, usual: str) -> Steps[bool]:
    stat = "Score"
    if game.id_of(who):
        labels = {name.lower(): f"{name} {score(who, name)}" for name in ("STR", "DEX", "ATK")}
        stat = (yield from choose("stat", "Check what?", labels, usual)).upper()
    yield from ask_score(game, who, "score", "STR, DEX or ATK?")
    edge = yield from ask_edge("Hard to stop: Boon. Easy to stop: Bane.")
    return (yield from check(game, who, stat, edge)).passed


def _foiled(who: Character) -> Outcome:
    return Outcome("Foiled", (f"The foe puts {who.name} in a bad spot.",), {"passed": False})


def _grapple(game: Game, who: Character) -> Steps[Outcome]:
    arms = {"none": "Nobody", "grappler": "The grappler", "foe": "The foe", "both": "Both"}
    key = game.id_of(who)
    hold = game.battle.grapples.pop(key, None) or Grapple(turns.likely_foe(game))
    if in_battle := key and game.standing_foes():
        hold.foe = (yield from choose("target", "With whom?", foes(game), FOE + hold.foe)).removeprefix(FOE)
    armed = yield from choose("armed", "Close weapons?", arms, hold.armed, "Dagger, derringer, fangs, claws")
    if not (yield from _attempt(game, who, "str")):
        return _foiled(who)
    if in_battle:
        game.battle.grapples[key] = Grapple(hold.foe, armed)
        weapons = ["Close weapons hit as the round ends."] if armed != "none" else []
        return Outcome(
            "Held", (f"{who.name} holds {game.foes[hold.foe].name}.", *weapons), {"passed": True, "dealt": 0}
        )
    lines, facts = [f"{who.name} holds on. Check each round."], {"passed": True, "dealt": 0}
    if armed in ("grappler", "both"):
        facts["dealt"] = yield from roll("damage", "Damage dealt", 6, matters=only_detail)
        lines.append(f"Close weapon: {facts['dealt']} damage to the foe.")
    if armed not in ("foe", "both"):
        return Outcome("Held", tuple(lines), facts, then="grapple")
    hurt = yield from harm.wound(game, who, (yield from roll("damage", "Damage taken", 6)))
    facts |= hurt.facts
    if hurt.notable:
        return replace(hurt, lines=(*hurt.lines, *lines[1:], "The hold is broken."), facts=facts)
    return Outcome(
        "Held", (*lines, f"{who.name} takes {facts['damage']}: Grit {who.grit}."), facts, then="grapple"
    )
