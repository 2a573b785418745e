"""The house rules: each setting that the rulings leave to the table."""

from threepenny_rules.model.forms import Field, choice_field, field_named, number_field
from threepenny_rules.model.game import ROLLS, Game

_PENNIES = "pennies-"

# Each key is a field of `HouseRules`, with hyphens.
_SETTINGS = (
    choice_field(
        "checks",
        "Checks",
        {"d20": "d20", "pennies": "Pennies"},
        "Checks and saves roll a d20 at or under the score, or flip Mind or Body.",
    ),
    number_field("turn-rounds", "Rounds a Turn", 1, 100, "Bleeding costs 1 CON each Turn."),
    choice_field(
        "aid", "Aid", {"before": "Before d4", "after": "After d4"}, "When aid comes in a round of bleeding."
    ),
    choice_field(
        "last-aid",
        "Last aid",
        {"each": "Each helper", "one": "One try"},
        "Who may try to stop bleeding when battle ends.",
    ),
    choice_field(
        "grit-returns",
        "Grit back",
        {"overnight": "Overnight", "rest": "Day of rest"},
        "When Grit returns to one who is not Injured.",
    ),
    number_field("attribute-healing", "Heal a day", 0, 20, "Points that a damaged attribute regains a day."),
    number_field("research-answers", "Most answers", 1, 50, "Where a chain of research answers stops."),
    number_field("race-norms", "Race norms", 1, 10, "How many different norms a new race has."),
)
_SOURCES = tuple(
    choice_field(
        _PENNIES + key,
        label,
        {"pennies": "Pennies", "device": "Device"},
        "What these dice usually come from.",
    )
    for key, label in ROLLS.items()
)
RULES: dict[str, Field] = {rule.key: rule for rule in _SETTINGS + _SOURCES}


def values(game: Game) -> dict[str, str]:
    settings = {rule.key: str(getattr(game.house, rule.key.replace("-", "_"))) for rule in _SETTINGS}
    return settings | {
        _PENNIES + key: "pennies" if key in game.house.penny_rolls else "device" for key in ROLLS
    }


def set_rule(game: Game, key: str, typed: str) -> None:
    rule = field_named(RULES, key, "house rule")
    value = rule.read(typed)
    if rule in _SETTINGS:
        setattr(game.house, rule.key.replace("-", "_"), int(value) if rule.kind == "number" else value)
    elif value != values(game)[rule.key]:
        switched = set(game.house.penny_rolls) ^ {rule.key.removeprefix(_PENNIES)}
        game.house.penny_rolls = [roll for roll in ROLLS if roll in switched]
