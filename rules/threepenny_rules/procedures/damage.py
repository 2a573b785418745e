"""Attacks, damage and injury."""

from dataclasses import replace

from threepenny_rules.engine.needs import RECORD, Note, Option, Outcome, Steps
from threepenny_rules.engine.procedure import procedure
from threepenny_rules.model.game import ATTRIBUTES, Character, Game
from threepenny_rules.steps import harm
from threepenny_rules.steps.asking import (
    ask_attribute,
    awake,
    choose,
    number,
    people,
    person,
    roll,
    someone,
    who_is_hurt,
    who_rolls,
    yes,
)
from threepenny_rules.steps.checks import ask_edge, roll_under
from threepenny_rules.tables.texts import OSR


@procedure("injury", "Injury", place=2, results=harm.RESULTS)
def injury(game: Game) -> Steps[Outcome]:
    """Flesh is lost: save or die, then anatomy, severity and scar."""
    who = yield from who_is_hurt(game, "Who lost Flesh?", ["save"])
    return (yield from harm.save_or_die(game, who))


@procedure("damage", "Damage", place=5)
def damage(game: Game) -> Steps[Outcome]:
    """Take damage to Grit, then Flesh, and on to the save and the injury."""
    who = yield from who_is_hurt(game, "Who is hit?", ["grit", "save"])
    blows = [Option("d6", "Roll d6"), Option("d6+1", "Roll d6+1"), Option("set", "A set amount", ("amount",))]
    warning = f"{who.name} is Injured: any damage kills." if who.injury else ""
    blow = yield from choose("blow", "How much?", blows, detail=warning)
    amount = (yield from number("amount", "How much damage?", 3, 1, 999)) if blow == "set" else 0
    sneak = yield from yes("sneak", "Sneak attack?")
    amount = amount or (yield from roll("damage", "Damage", 6, plus=int(blow == "d6+1")))
    return (yield from harm.wound(game, who, amount, sneak))


@procedure("attack", "Attack", "Fight", place=1)
def attack(game: Game) -> Steps[Outcome]:
    """Roll to hit against AC, then d6 damage."""
    foe = Option("foe", "A foe", ("atk",))
    answer = yield from choose(
        "who", "Who attacks?", [*people(awake(game)), foe], RECORD + game.scene.rolling
    )
    who = person(game, answer)
    if game.id_of(who):
        game.scene.rolling = game.id_of(who)
    else:
        who.name, who.attack = "Attacker", (yield from number("atk", "Attacker's ATK?", 10, 0, 30))
    return (yield from _attack(game, who))


@procedure("sneak", "Sneak attack", "Fight", place=7)
def sneak_attack(game: Game) -> Steps[Outcome]:
    """A foe strikes unseen: roll to hit, then d6 straight to Flesh."""
    target = yield from who_is_hurt(game, "Sneak attack on?", ["ac", "save"])
    if not game.id_of(target):
        target.armor = yield from number("ac", "Target's AC?", 10, 0, 30)
    foe = Character("Foe", attack=(yield from number("atk", "Attacker's ATK?", 10, 0, 30)))
    if not (yield from _hits(foe, target, 0)):
        return _miss(foe, target)
    return (yield from _struck(game, target, sneak=True))


@procedure("drain", "Attribute loss", "Survival", place=6)
def attribute_loss(game: Game) -> Steps[Outcome]:
    """Damage an attribute. At 0 the character is dead."""
    who = yield from who_rolls(game, among=game.present(), opens=["score"])
    labels = {name.lower(): f"{name} {who.attributes[name]}" for name in ATTRIBUTES}
    attribute = (yield from choose("stat", "Which attribute?", labels, "con")).upper()
    yield from ask_attribute(game, who, attribute, "score")
    points = yield from number("amount", "Points lost?", 1, 1, 20)
    death = yield from harm.drain(game, who, attribute, points)
    left = who.attributes[attribute]
    facts = {"dead": False, "attribute": attribute, "score": left}
    return death or Outcome(f"{attribute} {left}", (f"{who.name} loses {points} {attribute}.",), facts)


def _attack(game: Game, who: Character) -> Steps[Outcome]:
    """A character's default target is a foe, whose HP are the FM's to keep; a foe's is a character."""
    present = {key: other for key, other in game.present().items() if other is not who}
    unhurt = {key: other for key, other in present.items() if not other.injury}
    others = people(unhurt | present)
    foe, unlisted = Option("foe", "A foe", ("ac",)), someone("grit", "save")
    options = [foe, *others, unlisted] if game.id_of(who) else [*others, foe, unlisted]
    last = RECORD + game.scene.rolling if game.scene.rolling in unhurt else ""
    answer = yield from choose("target", "At whom?", options, last if unhurt else "foe")
    target = person(game, answer)
    if not game.id_of(target):
        usual = OSR["underground"]["armor"] if game.scene.cousins_about and answer == "foe" else 10
        target.armor = yield from number("ac", "Target's AC?", usual, 0, 30)
    if answer == "foe":
        target.name = "the foe"
    if not (yield from _hits(who, target, (yield from ask_edge()))):
        return _miss(who, target)
    if answer != "foe":
        return (yield from _struck(game, target, sneak=False))
    amount = yield from roll("damage", "Damage", 6)
    line = f"{who.name} hits for {amount} damage."
    return Outcome(f"Hit for {amount}", (line,), {"hit": True, "damage": amount}, gist="Hit")


def _hits(who: Character, target: Character, edge: int) -> Steps[bool]:
    needs = who.attack + 10 - target.armor  # ruling 6
    yield Note(f"ATK {who.attack}+10-AC {target.armor}={needs}")
    return (yield from roll_under(who, needs, edge, key="attack", label="Attack", to="to hit")).passed


def _miss(who: Character, target: Character) -> Outcome:
    return Outcome("Miss", (f"{who.name} misses {target.name}.",), {"hit": False})


def _struck(game: Game, target: Character, sneak: bool) -> Steps[Outcome]:
    outcome = yield from harm.wound(game, target, (yield from roll("damage", "Damage", 6)), sneak)
    return replace(outcome, facts={"hit": True, **outcome.facts})
