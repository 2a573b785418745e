"""A round of severe bleeding for one character."""

from dataclasses import replace

from threepenny_rules.engine.needs import RECORD, Option, Outcome, Steps
from threepenny_rules.engine.procedure import procedure
from threepenny_rules.model.game import Character, Game
from threepenny_rules.steps.asking import choose, number
from threepenny_rules.steps.combat.bleeding import (
    able_helpers,
    ask_helpers,
    bleed,
    end_battle,
    last_aid,
)
from threepenny_rules.steps.people import (
    ask_attribute,
    people,
    person,
    someone,
)

_ACTIONS = (
    Option("aid", "Give aid"),
    Option("none", "No aid"),
    Option("wait", "Rounds pass", ("rounds",)),
    Option("end", "Battle ends"),
)


@procedure(
    "bleeding",
    "Bleeding",
    asks="who action rounds state con helper* helpers int",
    place=1,
    offered=Game.bleeders,
    in_menu=lambda game: not game.battle.round,
)
def bleeding(game: Game) -> Steps[Outcome]:
    """A round of severe bleeding: aid, the d4, CON by the Turn, or the end of battle."""
    who = yield from _next_bleeder(game)
    state = f"{who.name}: {who.bleeding}, CON {who.attributes['CON']}"
    action = yield from choose("action", f"Round {who.rounds_bled + 1}?", _ACTIONS, detail=state)
    if action == "end":
        return (yield from (end_battle(game) if game.id_of(who) else last_aid(game, who)))
    rounds = 1
    if action == "wait":
        rest_of_turn = game.house.turn_rounds - who.rounds_bled % game.house.turn_rounds
        usual = rest_of_turn if who.bleeding == "reduced" else 2
        rounds = yield from number("rounds", "Rounds with no aid?", usual, 1, 100)
    helpers = (yield from ask_helpers(game, able_helpers(game, who))) if action == "aid" else []
    game.battle.bled += [game.id_of(who)] if game.battle.round and game.id_of(who) else []
    outcome = yield from bleed(game, who, rounds, helpers)
    return replace(outcome, then="bleeding" if game.bleeders() else None)


def _next_bleeder(game: Game) -> Steps[Character]:
    """Those who bleed take it in turns. With nobody bleeding, a terminal may still roll for Someone."""
    bleeders = game.bleeders()
    keys = list(bleeders)
    following = keys[(keys.index(game.scene.bleeder) + 1) % len(keys)] if game.scene.bleeder in keys else ""
    answer = yield from choose("who", "Who bleeds?", people(bleeders) or [someone()], RECORD + following)
    who = person(game, answer)
    game.scene.bleeder = game.id_of(who)
    if not bleeders:
        state = yield from choose("state", "How bad?", {"severe": "Severe", "reduced": "Reduced"})
        who.bleeding = "severe" if state == "severe" else "reduced"
        yield from ask_attribute(game, who, "CON")
    return who
