"""The mirror race in a battle: those met with their twist, and their reinforcements."""

from threepenny_rules.engine.needs import Outcome, Steps
from threepenny_rules.model import foes
from threepenny_rules.model.game import Foe, Game
from threepenny_rules.steps.asking import number, roll
from threepenny_rules.words import folded

NEARBY_PER_PIP = 40
TOUGH, STURDY, FIERCE, STEADY, HEMMED_IN, SNEAK = range(1, 7)  # the twists


def is_cousin(foe: Foe) -> bool:
    return folded(foe.kind) == folded(foes.COUSIN.kind)


def twist(game: Game, met: list[Foe]) -> str:
    """Put the encounter's twist in force, and say what it is."""
    scene, first = game.scene, met[0]
    which, scene.twist, scene.cousins_met = scene.twist, 0, 0
    if which in (TOUGH, STURDY):
        first.hp = scene.tough_hp if which == TOUGH else 3
        return f"{first.name} has {first.hp} HP."
    if which in (FIERCE, STEADY):
        first.damage = "d6+1" if which == FIERCE else "3"
        return f"{first.name} does {first.damage} damage."
    if which == HEMMED_IN:
        for foe in met[1::2]:
            foe.behind = True
        return f"{len(met) // 2} are behind."
    game.battle.ambush = which == SNEAK
    return "One strikes unseen at whoever walks last." if game.battle.ambush else ""


def reinforce(game: Game, alive: bool) -> Steps[Outcome]:
    scene = game.scene
    scene.cousins_due = 0
    if not alive:
        scene.cousins_about = False
        return Outcome("None come", ("They all died in time.",), {"arrived": 0})
    nearby = scene.cousins_nearby
    if nearby is None:
        nearby = yield from number("nearby", "How many nearby?", NEARBY_PER_PIP, 0, 10 * NEARBY_PER_PIP)
    arrived = min((yield from roll("underground", "More arrive", 20, plus=3)), nearby)
    scene.cousins_nearby = nearby - arrived
    if game.battle.round:
        kind = foes.known_kinds(game)[folded(foes.COUSIN.kind)]
        foes.bring_in(game, kind, min(arrived, foes.MOST_FOES - len(game.foes)))
    line = f"{arrived} more arrive, and {scene.cousins_nearby} are left nearby."
    facts = {"arrived": arrived, "nearby": scene.cousins_nearby}
    return Outcome(f"{arrived} more", (line,), facts, told=f"{arrived} more cousins arrive.")
