"""Plain checks and saves."""

from threepenny_rules.asking import choose, number, who_rolls
from threepenny_rules.checking import ask_edge, check
from threepenny_rules.game import ATTRIBUTES, Character, Game
from threepenny_rules.needs import Outcome, Steps
from threepenny_rules.procedure import procedure

RESULTS = ("Passes", "Fails")


@procedure("check", "Check", place=6, results=RESULTS)
def attribute_check(game: Game) -> Steps[Outcome]:
    """Check an attribute or make a save, with a Boon or Bane."""
    who = yield from who_rolls(game, opens=["score"])
    if game.id_of(who):
        stats = {stat.lower(): stat for stat in (*ATTRIBUTES, "Save")}
        scores = {**who.attributes, "Save": who.save}
        labels = {value: f"{stat} {scores[stat]}" for value, stat in stats.items()}
        stat = stats[(yield from choose("stat", "Check what?", labels))]
        return (yield from _checked(game, who, stat))
    if game.house.checks == "d20":
        who.save = yield from number("score", "Score to roll under?", 10, 1, 20)
    return (yield from _checked(game, who, "Score"))


@procedure("save", "Save", "Fight", place=8, results=RESULTS)
def saving_throw(game: Game) -> Steps[Outcome]:
    """Make a saving throw that is not against death."""
    who = yield from who_rolls(game, among=game.present(), opens=["save"])
    if not game.id_of(who) and game.house.checks == "d20":
        who.save = yield from number("save", "Save?", 10, 1, 20)
    return (yield from _checked(game, who, "Save"))


def _checked(game: Game, who: Character, stat: str) -> Steps[Outcome]:
    edge = yield from ask_edge()
    result = yield from check(game, who, stat, edge)
    what = {"Save": "save", "Score": "check"}.get(stat, f"{stat} check")
    headline = "Passes" if result.passed else "Fails"
    return Outcome(headline, (f"{who.name} {headline.lower()} the {what}.",), {"passed": result.passed})
