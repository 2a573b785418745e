"""Flips for a stat and skill, and the two kinds of combat in Threepenny Space Opera."""

from dataclasses import replace
from fractions import Fraction
from math import comb

from threepenny_rules.engine.needs import Chance, Flip, Note, Option, Outcome, Steps
from threepenny_rules.engine.procedure import never, procedure
from threepenny_rules.flips import MOST_PENNIES, TRIPLES, flip
from threepenny_rules.model import traits, turns
from threepenny_rules.model.game import Character, Game
from threepenny_rules.steps.asking import choose, number, roll
from threepenny_rules.steps.checks import flip_chance
from threepenny_rules.steps.people import (
    FOE,
    awake,
    foe_of,
    foes,
    people,
    person,
    who_acts,
)
from threepenny_rules.tables.texts import READY
from threepenny_rules.words import counted

RESULTS = ("Success", "Failure")
_MOVES = {  # the label, then what a success and a failure mean
    "attack": ("Attack", "lands the attack", "misses"),
    "dodge": ("Dodge", "dodges", "fails to dodge"),
    "parry": ("Parry", "parries", "fails to parry"),
    "other": ("Something else", "pulls it off", "does not manage it"),
}


@procedure("flip", "Flip for a stat", "Fight", asks="who stat pennies", place=5, results=RESULTS)
def stat_flip(game: Game) -> Steps[Outcome]:
    """Flip for Mind or Body, with one more penny if a skill applies."""
    who = yield from who_acts(game, opens=["pennies"])
    pennies = yield from _pennies(game, who, ("mind", "body"))
    return (yield from _flipped(game, who, pennies))


@procedure(
    "fight", "Running fight", "Fight", asks="who move stat pennies", place=11, in_menu=never, results=RESULTS
)
def running_fight(game: Game) -> Steps[Outcome]:
    """One flip of a running fight: an attack, a dodge or a parry."""
    who = yield from who_acts(game, opens=["pennies"])
    move = yield from choose("move", "Doing what?", {value: words[0] for value, words in _MOVES.items()})
    pennies = yield from _pennies(game, who, ("body", "mind"))
    outcome = yield from _flipped(game, who, pennies)
    line = f"{who.name} {_MOVES[move][1 if outcome.facts['success'] else 2]}."
    lines = (line, *outcome.lines[1:])
    return replace(outcome, lines=lines, told=" ".join(lines), then="fight")


@procedure(
    "duel",
    "Duel",
    "Fight",
    asks="who stat pennies against their-stat",
    place=1,
    results=("Wins", "Bounce", "Loses"),
)
def duel(game: Game) -> Steps[Outcome]:
    """Settle a fight in one flip each: more heads wins, and a tie is a bounce."""
    who = yield from who_acts(game, opens=["pennies"])
    pennies = yield from _pennies(game, who, ("body",))
    foe, against = yield from _opponent(game, who)

    wins = sum(comb(pennies, heads) * _ways_under(heads, against) for heads in range(pennies + 1))
    chance = Chance(Fraction(wins, 2 ** (pennies + against)), "to win")
    faces: str = yield Flip("flip", f"{who.name} flips", pennies, chance)
    heads = faces.count("H")
    yield Note(f"{who.name} {faces}: {counted(heads, 'head')}", f"{who.name} has {counted(heads, 'head')}.")
    theirs: str = yield Flip("opponent", f"{foe.name} flips", against)
    their_heads = theirs.count("H")
    yield Note(f"{foe.name} {theirs}: {counted(their_heads, 'head')}")

    if heads == their_heads:
        headline, line = "Bounce", f"{heads} all: they bounce off each other."
    elif heads > their_heads:
        headline, line = "Wins", f"{who.name} beats {foe.name}, {heads} to {their_heads}."
    else:
        headline, line = "Loses", f"{who.name} loses to {foe.name}, {heads} to {their_heads}."
    lines = [line, *_triple(game, who, faces), *_triple(game, foe, theirs)]
    if heads != their_heads and (beaten := foe_of(game, foe if heads > their_heads else who)):
        beaten.hp = 0
        lines.append(f"{beaten.name} is out of the battle.")
    told = " ".join(lines)
    if theirs in TRIPLES and not game.party():
        lines.append(f"If the opponent is a player's: a new {TRIPLES[theirs]}.")
    facts = {"result": headline.lower(), "heads": [heads, their_heads], "faces": [faces, theirs]}
    return Outcome(headline, tuple(lines), facts, told=told)


@procedure(
    "idea",
    "Stuck? An idea",
    "Party",
    asks="kind keep*",
    place=8,
    private=True,
    in_menu=lambda game: any(not trait.name for trait in game.traits.values()),
)
def idea(game: Game) -> Steps[Outcome]:
    """A prompt for an ability or a hindrance. These are ours, not the rules'."""
    unnamed = [(key, trait) for key, trait in reversed(game.traits.items()) if not trait.name]
    kinds = {"ability": "An ability", "hindrance": "A hindrance"}
    kind = yield from choose("kind", "An idea for?", kinds, unnamed[0][1].kind if unnamed else "")
    key = next((key for key, trait in unnamed if trait.kind == kind), None)
    while True:
        ideas = READY["ideas"][kind]
        text = ideas[(yield from roll("idea", "Our idea", len(ideas))) - 1]
        lines = [f"{text}.", "(Our prompt, not a rule.)"]
        if key is None:
            break
        options = {"yes": "Keep it", "another": "Another idea", "no": "Leave unnamed"}
        keep = yield from choose("keep", "Our idea: keep it?", options, detail=text)
        if keep == "yes":
            game.traits[key] = replace(game.traits[key], name=text)
            lines.insert(1, f"Kept as {traits.title(game, game.traits[key])}.")
        if keep != "another":
            break
    return Outcome("An idea", tuple(lines), {"kind": kind, "idea": text}, gist=text)


def _pennies(game: Game, who: Character, stats: tuple[str, ...], key: str = "stat") -> Steps[int]:
    """The stat's pennies, and one more for skills, however many apply."""
    if not game.id_of(who):
        asked = "pennies" if key == "stat" else key
        return (yield from number(asked, "How many pennies?", 2, 1, MOST_PENNIES))
    counts = {}
    for stat in stats:
        counts[stat] = who.mind if stat == "mind" else who.body
        if who.skills:
            counts[f"{stat}+skill"] = min(counts[stat] + 1, MOST_PENNIES)
    labels = {value: f"{value.capitalize()}: {pennies}" for value, pennies in counts.items()}
    return counts[(yield from choose(key, f"{who.name} flips?", labels, detail=", ".join(who.skills)))]


def _flipped(game: Game, who: Character, pennies: int) -> Steps[Outcome]:
    faces: str = yield Flip("flip", f"{who.name} flips", pennies, Chance(flip_chance(pennies), "to succeed"))
    result = flip(faces)
    yield Note(f"{faces}: {counted(faces.count('H'), 'head')}")
    lines = (f"{who.name} {'succeeds' if result.success else 'fails'}.", *_triple(game, who, faces))
    facts = {
        "faces": faces,
        "success": result.success,
        "trait": result.trait if who.role == "player" else None,
    }
    return Outcome(result.headline, lines, facts, told=" ".join(lines))


def _opponent(game: Game, who: Character) -> Steps[tuple[Character, int]]:
    """The FM's, with as many pennies as the FM likes, or another character."""
    unnamed = [Option(str(n), f"Foe, {counted(n, 'penny', 'pennies')}") for n in range(1, MOST_PENNIES + 1)]
    named = [option for option in foes(game) if option.label != who.name]
    others = people({key: other for key, other in awake(game).items() if other is not who})
    usual = FOE + turns.likely_foe(game) if named and game.id_of(who) else "2"
    answer = yield from choose("against", "Against?", [*named, *unnamed, *others], usual)
    if answer.isdigit():
        return Character("Foe", "neutral"), int(answer)
    foe = person(game, answer)
    return foe, (yield from _pennies(game, foe, ("body",), "their-stat"))


def _ways_under(heads: int, pennies: int) -> int:
    return sum(comb(pennies, fewer) for fewer in range(heads))


def _triple(game: Game, who: Character, faces: str) -> list[str]:
    trait = traits.award(game, who, faces)
    return (
        [f"Three {'heads' if 'H' in faces else 'tails'}! New: {traits.title(game, trait)}."] if trait else []
    )
