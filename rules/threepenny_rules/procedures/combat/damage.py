"""Attacks, damage and injury."""

from dataclasses import replace

from threepenny_rules.engine.needs import RECORD, Option, Outcome, Steps
from threepenny_rules.engine.procedure import never, procedure
from threepenny_rules.model import foes as foe_records
from threepenny_rules.model import turns
from threepenny_rules.model.game import ATTRIBUTES, Character, Game
from threepenny_rules.steps.asking import choose, number, roll, yes
from threepenny_rules.steps.checks import ask_edge
from threepenny_rules.steps.combat import harm
from threepenny_rules.steps.combat.blows import UNLISTED_FOE, strike
from threepenny_rules.steps.people import (
    FOE,
    ask_attribute,
    awake,
    foe_of,
    foes,
    people,
    person,
    someone,
    who_is_hurt,
    who_rolls,
)


@procedure("injury", "Injury", asks="who save part loss score", place=2, results=harm.RESULTS)
def injury(game: Game) -> Steps[Outcome]:
    """Flesh is lost: save or die, then anatomy, severity and scar."""
    who = yield from who_is_hurt(game, "Who lost Flesh?", ["save"])
    return (yield from harm.save_or_die(game, who))


@procedure("damage", "Damage", asks="who blow amount sneak stat grit save part loss score", place=5)
def damage(game: Game) -> Steps[Outcome]:
    """Take damage to Grit, then Flesh, and on to the save and the injury."""
    who = yield from who_is_hurt(game, "Who is hit?", ["grit", "save"], foes(game))
    foe = foe_of(game, who)
    blows = [Option("d6", "Roll d6"), Option("d6+1", "Roll d6+1"), Option("set", "A set amount", ("amount",))]
    blows += [] if foe else [Option("attribute", "To an attribute")]
    warning = f"{who.name} is Injured: any damage kills." if who.injury else ""
    blow = yield from choose("blow", "How much?", blows, detail=warning)
    if blow == "attribute":
        return (yield from _lose_attribute(game, who))
    amount = (yield from number("amount", "How much damage?", 3, 1, 999)) if blow == "set" else 0
    sneak = not foe and (yield from yes("sneak", "Sneak attack?"))
    amount = amount or (yield from roll("damage", "Damage", 6, plus=int(blow == "d6+1")))
    if not foe:
        return (yield from harm.wound(game, who, amount, sneak))
    fell = yield from harm.hurt_foe(foe, amount)
    line = f"{foe.name} takes {amount}{', and falls' * fell}."
    return Outcome("It falls" if fell else f"HP {foe.hp}", (line,), {"damage": amount, "hp": foe.hp})


@procedure("attack", "Attack", "Fight", asks="who atk target ac edge grit save part loss score", place=3)
def attack(game: Game) -> Steps[Outcome]:
    """Roll to hit against AC, then the damage."""
    able = turns.listed_with_employers(awake(game))
    characters = [
        replace(option, listed=who.role != "hired hand")
        for option, who in zip(people(able), able.values(), strict=True)
    ]
    usual = (game.battle.round and turns.next_to_act(game)) or game.scene.rolling
    options = [*characters, *foes(game), Option("foe", "A foe", ("atk",))]
    first = next(option.value for option in options if option.listed)
    fits = usual in able and able[usual].role != "hired hand"
    answer = yield from choose("who", "Who attacks?", options, RECORD + usual if fits else first)
    who = person(game, answer)
    if key := game.id_of(who):
        game.scene.rolling = key
        turns.has_acted(game, who)
        game.battle.grapples.pop(key, None)
    elif answer == "foe":
        who.name, who.attack = "Attacker", (yield from number("atk", "Attacker's ATK?", 10, 0, 30))
    target = yield from _target(game, who)
    return (yield from strike(game, who, target, (yield from ask_edge())))


@procedure(
    "sneak",
    "Sneak attack",
    "Fight",
    asks="who ac atk save part loss score",
    place=9,
    in_menu=lambda game: game.battle.ambush,
)
def sneak_attack(game: Game) -> Steps[Outcome]:
    """A foe strikes unseen: roll to hit, then d6 straight to Flesh."""
    if game.battle.ambush:
        game.battle.ambush, game.scene.rolling = False, turns.likely_victim(game, from_behind=True)
    target = yield from who_is_hurt(game, "Sneak attack on?", ["ac", "save"])
    if not game.id_of(target):
        target.armor = yield from number("ac", "Target's AC?", 10, 0, 30)
    foe = Character("Foe", attack=(yield from number("atk", "Attacker's ATK?", 10, 0, 30)))
    return (yield from strike(game, foe, target, sneak=True))


@procedure("drain", "Attribute loss", "Survival", asks="who stat amount score", place=6, in_menu=never)
def attribute_loss(game: Game) -> Steps[Outcome]:
    """Damage an attribute. At 0 the character is dead."""
    return (
        yield from _lose_attribute(game, (yield from who_rolls(game, among=game.present(), opens=["score"])))
    )


def _lose_attribute(game: Game, who: Character) -> Steps[Outcome]:
    labels = {name.lower(): f"{name} {who.attributes[name]}" for name in ATTRIBUTES}
    attribute = (yield from choose("stat", "Which attribute?", labels, "con")).upper()
    yield from ask_attribute(game, who, attribute, "score")
    points = yield from number("amount", "Points lost?", 1, 1, 20)
    death = yield from harm.drain(game, who, attribute, points)
    left = who.attributes[attribute]
    facts = {"dead": False, "attribute": attribute, "score": left}
    return death or Outcome(f"{attribute} {left}", (f"{who.name} loses {points} {attribute}.",), facts)


def _target(game: Game, who: Character) -> Steps[Character]:
    """A character's usual target is a foe, and a foe's is a character who is not Injured."""
    others = turns.listed_with_employers(
        {key: other for key, other in game.present().items() if other is not who}
    )
    unhurt = {key: other for key, other in others.items() if not other.injury}
    characters, attacker = people(unhurt | others), foe_of(game, who)
    enemies = [
        *(option for option in foes(game) if option.label != who.name),
        Option("foe", "A foe", ("ac",)),
    ]
    if game.id_of(who):
        options, usual = [*enemies, *characters], FOE + turns.likely_foe(game)
    else:
        victim = turns.likely_victim(game, attacker.behind) if attacker else game.scene.rolling
        options, usual = [*characters, *enemies], (RECORD + victim if unhurt else "foe")
        usual = usual if victim in unhurt or not unhurt else ""
    answer = yield from choose("target", "At whom?", [*options, someone("grit", "save")], usual)
    target = person(game, answer)
    if answer.startswith(FOE):
        game.battle.target = answer.removeprefix(FOE)
    elif not game.id_of(target):
        armor = foe_records.COUSIN.armor if game.scene.cousins_about and answer == "foe" else 10
        target.armor = yield from number("ac", "Target's AC?", armor, 0, 30)
        target.name = UNLISTED_FOE if answer == "foe" else target.name
    return target
