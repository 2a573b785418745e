"""Morale: the check, and what moves the score (rulings 13 and 14)."""

from fractions import Fraction

from threepenny_rules.engine.needs import RECORD, Chance, Note, Option, Outcome, Steps
from threepenny_rules.engine.procedure import procedure
from threepenny_rules.model.game import SOMEONE, Character, Game, new_character
from threepenny_rules.steps.asking import choose, number, people, person, roll, someone
from threepenny_rules.tables.texts import OSR

PASSES_TO_LOYALTY = 2
HIGHEST_MORALE = 20
PERKS: dict[str, str] = OSR["morale"]["perks"]
PENALTIES: dict[str, tuple[str, int]] = OSR["morale"]["penalties"]


@procedure("morale", "Morale", place=3)
def morale(game: Game) -> Steps[Outcome]:
    """Check morale on 2d6: for anyone, a Hired Hand in danger, or a Henchman."""
    who = yield from _whose(game, Option("hand", "A Hired Hand"), Option("henchman", "A Henchman"))
    if who.role == "hired hand":
        reasons = {"danger": "Into danger", "plain": "Plain check"}
        reason = (yield from choose("why", "Why?", reasons)) if game.id_of(who) else "danger"
        return (yield from _hired_hand(who, reason == "danger"))
    if who.role == "henchman":
        reasons = {"strain": "Near unbearable", "mistreated": "Mistreated"}
        detail = "Loyal: checks only if mistreated." if _loyal(who) else "A fair fight needs no check."
        if game.id_of(who) and (yield from choose("why", "Why?", reasons, detail=detail)) == "mistreated":
            who.morale_passes = 0
        return (yield from henchman_check(who))
    passed = yield from _holds(who)
    line = "Morale holds." if passed else "Morale breaks."
    return Outcome("Passes" if passed else "Fails", (line,), {"passed": passed, "morale": who.morale})


@procedure("adjust", "Adjust morale", "Hirelings", place=2)
def adjust_morale(game: Game) -> Steps[Outcome]:
    """Raise or lower a hireling's morale for how they are treated."""
    who = yield from _whose(game)
    before = who.morale
    change = yield from choose("change", f"Morale {who.morale}: why?", _changes(who))
    while change != "done":
        yield Note(_adjust(who, change))
        change = yield from choose("change", f"Morale {who.morale}: more?", {"done": "Done"} | _changes(who))
    line = f"{who.name}'s Morale was {before}."
    return Outcome(f"Morale {who.morale}", (line,), {"morale": who.morale})


def henchman_check(who: Character) -> Steps[Outcome]:
    """A failure ends the employment for good, and two passes end the checks."""
    facts = {"passed": True, "morale": who.morale}
    if _loyal(who):
        return Outcome("Loyal", (f"{who.name} has passed twice, and needs no check.",), facts)
    if not (yield from _holds(who)):
        who.left = True
        return Outcome("Leaves", (f"{who.name} quits the party for good.",), facts | {"passed": False})
    who.morale_passes += 1
    tally = "Second pass: no more checks." if _loyal(who) else "First pass of two."
    return Outcome("Stays", (f"{who.name} stays. {tally}",), facts)


def _hired_hand(who: Character, in_danger: bool) -> Steps[Outcome]:
    passed = yield from _holds(who)
    lines = [f"{who.name} {'does' if passed else 'refuses'} the job."]
    if in_danger:
        who.morale = max(who.morale - 1, 0)
        lines.append(f"Morale drops to {who.morale}.")
    return Outcome("Obeys" if passed else "Refuses", tuple(lines), {"passed": passed, "morale": who.morale})


def _holds(who: Character) -> Steps[bool]:
    ways = sum(first + second <= who.morale for first in range(1, 7) for second in range(1, 7))
    prompt = f"Morale {who.morale}" if who.name == SOMEONE else f"{who.name}: Morale {who.morale}"
    total = yield from roll("morale", prompt, 6, 2, chance=Chance(Fraction(ways, 36), "to pass"))
    passed = total <= who.morale
    yield Note(f"Morale {total}{'<=' if passed else '>'}{who.morale} {'yes' if passed else 'no'}")
    return passed


def _loyal(who: Character) -> bool:
    return who.morale_passes >= PASSES_TO_LOYALTY


def _whose(game: Game, *unlisted: Option) -> Steps[Character]:
    """This is remembered apart from who is rolling, so that a check in mid-fight disturbs nothing."""
    options = [*people(game.hirelings()), someone("score"), *unlisted]
    answer = yield from choose("who", "Whose morale?", options, RECORD + game.scene.hireling)
    who = person(game, answer)
    if game.id_of(who):
        game.scene.hireling = game.id_of(who)
        return who
    if answer in ("hand", "henchman"):
        who = new_character(SOMEONE, "hired hand" if answer == "hand" else "henchman")
    who.morale = yield from number("score", "Morale score?", who.morale, 0, HIGHEST_MORALE)
    return who


def _changes(who: Character) -> dict[str, str]:
    gains = {perk: f"+1 {label}" for perk, label in PERKS.items() if perk not in who.perks}
    penalties = {penalty: f"{points} {label}" for penalty, (label, points) in PENALTIES.items()}
    losses = {f"no-{perk}": f"-1 Lost: {label}" for perk, label in PERKS.items() if perk in who.perks}
    mistreated = {"mistreated": "Mistreated"} if who.morale_passes else {}
    return gains | penalties | losses | mistreated


def _adjust(who: Character, change: str) -> str:
    """Make one of the `_changes`, and say what it did."""
    if change == "mistreated":
        who.morale_passes = 0
        return "Checks start again"
    label = _changes(who)[change]
    if change in PERKS:
        who.perks.append(change)
        who.morale += 1
    elif change in PENALTIES:
        who.morale += PENALTIES[change][1]
    else:
        who.perks.remove(change.removeprefix("no-"))
        who.morale -= 1
    who.morale = min(max(who.morale, 0), HIGHEST_MORALE)
    return label
