"""Plain checks and saves."""

from threepenny_rules.engine.needs import Outcome, Steps
from threepenny_rules.engine.procedure import never, procedure
from threepenny_rules.model.game import ATTRIBUTES, Character, Game
from threepenny_rules.steps.asking import choose
from threepenny_rules.steps.checks import ask_edge, ask_score, check, score
from threepenny_rules.steps.people import (
    foes,
    who_rolls,
)

RESULTS = ("Passes", "Fails")


@procedure("check", "Check", asks="who stat edge score", place=6, results=RESULTS)
def attribute_check(game: Game) -> Steps[Outcome]:
    """Check an attribute or make a save, with a Boon or Bane."""
    who = yield from who_rolls(game, opens=["score"], also=foes(game, listed=False))
    if game.id_of(who):
        stats = {stat.lower(): stat for stat in (*ATTRIBUTES, "Save")}
        labels = {value: f"{stat} {score(who, stat)}" for value, stat in stats.items()}
        stat = stats[(yield from choose("stat", "Check what?", labels))]
        return (yield from _checked(game, who, stat))
    yield from ask_score(game, who, "score", "Score to roll under?")
    return (yield from _checked(game, who, "Score"))


@procedure("save", "Save", "Fight", asks="who edge save", place=10, in_menu=never, results=RESULTS)
def saving_throw(game: Game) -> Steps[Outcome]:
    """Make a saving throw that is not against death."""
    who = yield from who_rolls(game, among=game.present(), opens=["save"], also=foes(game, listed=False))
    yield from ask_score(game, who, "save", "Save?")
    return (yield from _checked(game, who, "Save"))


def _checked(game: Game, who: Character, stat: str) -> Steps[Outcome]:
    edge = yield from ask_edge()
    result = yield from check(game, who, stat, edge)
    what = {"Save": "save", "Score": "check"}.get(stat, f"{stat} check")
    headline = "Passes" if result.passed else "Fails"
    return Outcome(headline, (f"{who.name} {headline.lower()} the {what}.",), {"passed": result.passed})
