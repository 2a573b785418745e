"""Severe bleeding, a round at a time, and the end of battle (ruling 11)."""

from dataclasses import replace
from fractions import Fraction

from threepenny_rules.engine.needs import RECORD, Chance, Note, Option, Outcome, Steps
from threepenny_rules.engine.procedure import procedure
from threepenny_rules.model.game import Character, Game
from threepenny_rules.steps import harm
from threepenny_rules.steps.asking import ask_attribute, awake, choose, number, people, person, roll, someone
from threepenny_rules.steps.checks import check
from threepenny_rules.words import counted, listed

FATAL = 4  # on the d4
_ACTIONS = (
    Option("aid", "Give aid"),
    Option("none", "No aid"),
    Option("wait", "Rounds pass", ("rounds",)),
    Option("end", "Battle ends"),
)


@procedure("bleeding", "Bleeding", place=1, offered=lambda game: bool(game.bleeders()))
def bleeding(game: Game) -> Steps[Outcome]:
    """A round of severe bleeding: aid, the d4, CON by the Turn, or the end of battle."""
    who = yield from _next_bleeder(game)
    state = f"{who.name}: {who.bleeding}, CON {who.attributes['CON']}"
    action = yield from choose("action", f"Round {who.rounds_bled + 1}?", _ACTIONS, detail=state)
    if action == "end":
        return (yield from (end_battle(game) if game.id_of(who) else _last_aid(game, who)))
    rounds = 1
    if action == "wait":
        rest_of_turn = game.house.turn_rounds - who.rounds_bled % game.house.turn_rounds
        usual = rest_of_turn if who.bleeding == "reduced" else 2
        rounds = yield from number("rounds", "Rounds with no aid?", usual, 1, 100)
    helpers = (yield from _helpers(game, who)) if action == "aid" else []
    outcome = yield from _bleed(game, who, rounds, helpers)
    return replace(outcome, then="bleeding" if game.bleeders() else None)


@procedure("revive", "Battle ends", "Fight", place=9)
def battle_ends(game: Game) -> Steps[Outcome]:
    """The last try to stop any bleeding; then the Injured are revived, with 0 Grit."""
    return (yield from end_battle(game))


def end_battle(game: Game) -> Steps[Outcome]:
    fates = []
    for patient in game.bleeders().values():
        fates.append((yield from _last_aid(game, patient)))
    revived = [who for who in game.present().values() if who.unconscious]
    for who in revived:
        who.unconscious = False
    game.scene.searches, game.scene.cousins_due, game.scene.cousins_about = {}, 0, False

    lines = [line for fate in fates for line in fate.lines]
    if revived:
        lines.append(f"Revived with 0 Grit, still Injured: {listed([who.name for who in revived])}.")
    deaths = sum(fate.facts["dead"] for fate in fates)
    headline = "Revived" if revived else "Battle over"
    if fates:
        headline = fates[0].headline if len(fates) == 1 else f"{len(fates) - deaths} of {len(fates)} saved"
    facts = {"dead": deaths > 0, "revived": [who.name for who in revived]}
    return Outcome(headline, tuple(lines or ["Nobody is down."]), facts, notable="death" if deaths else None)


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


def _bleed(game: Game, who: Character, rounds: int, helpers: list[Character]) -> Steps[Outcome]:
    if game.house.aid == "before":
        yield from _aid(game, who, helpers)
    for _ in range(rounds if who.bleeding else 0):
        if death := (yield from _one_round(game, who)):
            return death
    if game.house.aid == "after":
        yield from _aid(game, who, helpers)

    con = who.attributes["CON"]
    facts = {"dead": False, "bleeding": who.bleeding, "con": con}
    if not who.bleeding:
        return Outcome("Stopped", (f"{who.name} bleeds no more. CON {con}.",), facts)
    if who.bleeding == "severe":
        line = f"{who.name} lives through round {who.rounds_bled}. CON {con}."
        return Outcome("Bleeds on", (line,), facts)
    left = game.house.turn_rounds - who.rounds_bled % game.house.turn_rounds
    return Outcome("Reduced", (f"{who.name}: next d4 in {counted(left, 'round')}. CON {con}.",), facts)


def _one_round(game: Game, who: Character) -> Steps[Outcome | None]:
    """The outcome is a death, if there is one."""
    who.rounds_bled += 1
    turn_ends = who.rounds_bled % game.house.turn_rounds == 0
    if who.bleeding == "severe" or turn_ends:
        last_point = turn_ends and who.attributes["CON"] == 1
        chance = Chance(Fraction(0 if last_point else 3, 4), "to live")
        die = yield from roll(
            "bleeding", "Bleeding: 4 kills", 4, chance=chance, matters=lambda d: d[0] == FATAL
        )
        yield Note(f"Round {who.rounds_bled}, d4 {die}: {'dies' if die == FATAL else 'lives'}")
        if die == FATAL:
            return harm.die(game, who, "bled out")
    return (yield from harm.drain(game, who, "CON", 1)) if turn_ends else None


def _aid(game: Game, who: Character, helpers: list[Character]) -> Steps[None]:
    """The first success reduces the bleeding, and the next stops it."""
    for helper in helpers:
        severe = who.bleeding == "severe"
        if not (yield from check(game, helper, "INT", to="to reduce" if severe else "to stop it")).passed:
            continue
        yield Note("Bleeding reduced" if severe else "Bleeding stopped")
        if not severe:
            harm.stop_bleeding(game, who)
            return
        who.bleeding = "reduced"


def _last_aid(game: Game, who: Character) -> Steps[Outcome]:
    helpers = yield from _helpers(game, who, f"Last try for {who.name}: stop it, or they die.")
    for helper in helpers if game.house.last_aid == "each" else helpers[:1]:
        if (yield from check(game, helper, "INT", to="to save them")).passed:
            harm.stop_bleeding(game, who)
            return Outcome("Saved", (f"{helper.name} stops {who.name}'s bleeding.",), {"dead": False})
    return harm.die(game, who, "nobody stopped the bleeding")


def _helpers(game: Game, patient: Character, detail: str = "") -> Steps[list[Character]]:
    """Everyone who can, cleverest first; or some, one by one; or people with no sheet."""
    able = [(key, who) for key, who in awake(game).items() if who is not patient]
    waiting = dict(sorted(able, key=lambda pair: -pair[1].attributes["INT"]))
    everyone = [Option("everyone", f"Everyone ({len(waiting)})")] if len(waiting) > 1 else []
    options = [*everyone, *people(waiting), someone("helpers", "int")]
    answer = yield from choose("helper", "Who helps?", options, detail=detail)
    if answer == "everyone":
        return list(waiting.values())
    if not answer.startswith(RECORD):
        helper, count = Character(), (yield from number("helpers", "How many help?", 1, 0, 20))
        if count and game.house.checks == "d20":
            yield from ask_attribute(game, helper, "INT")
        return [helper] * count
    helpers = []
    while answer != "nobody":
        helpers.append(waiting.pop(answer.removeprefix(RECORD)))
        answer = yield from choose("helper", "Anyone else?", [Option("nobody", "Nobody"), *people(waiting)])
    return helpers
