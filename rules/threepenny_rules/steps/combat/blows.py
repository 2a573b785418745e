"""An attack: the roll to hit, and its damage on a foe or a character."""

from dataclasses import replace

from threepenny_rules.engine.needs import Note, Outcome, Steps
from threepenny_rules.model.game import Character, Game
from threepenny_rules.notation import read_notation
from threepenny_rules.steps.asking import roll_notation
from threepenny_rules.steps.checks import roll_under
from threepenny_rules.steps.combat import harm
from threepenny_rules.steps.people import foe_of

UNLISTED_FOE = "the foe"  # the name of one whose HP are the FM's to keep


def strike(
    game: Game, who: Character, target: Character, edge: int = 0, sneak: bool = False
) -> Steps[Outcome]:
    needs = who.attack + 10 - target.armor
    yield Note(f"ATK {who.attack}+10-AC {target.armor}={needs}")
    if deadly := bool(target.injury):
        yield Note(f"A hit kills {target.name}", f"A hit kills {target.name}.")
    if game.battle.round and (key := game.id_of(target)):
        game.battle.blows[key] = game.battle.blows.get(key, 0) + 1
    hit = yield from roll_under(who, needs, edge, "attack", f"{who.name} attacks", "Attack", "to hit", deadly)
    if not hit.passed:
        return Outcome("Miss", (f"{who.name} misses {target.name}.",), {"hit": False})
    outcome = yield from land(game, who, target, sneak)
    return replace(outcome, facts={"hit": True, **outcome.facts})


def land(game: Game, who: Character, target: Character, sneak: bool = False) -> Steps[Outcome]:
    """The damage of a blow that has hit."""
    attacker = foe_of(game, who)
    total, _ = yield from roll_notation(
        "damage", "Damage", read_notation(attacker.damage if attacker else "d6")
    )
    amount = max(total, 1)
    if target.name == UNLISTED_FOE and not game.id_of(target):
        return Outcome(
            f"Hit for {amount}", (f"{who.name} hits for {amount} damage.",), {"damage": amount}, gist="Hit"
        )
    if not (foe := foe_of(game, target)):
        return (yield from harm.wound(game, target, amount, sneak))
    fell = yield from harm.hurt_foe(foe, amount)
    line = f"{who.name} fells {foe.name}." if fell else f"{who.name} hits {foe.name} for {amount}."
    facts = {"damage": amount, "hp": foe.hp}
    return Outcome("It falls" if fell else f"Hit for {amount}", (line,), facts, gist="Hit")
