"""Travel, the passing of days, conditions and treatment."""

from dataclasses import replace

from threepenny_rules.engine.needs import Note, Outcome, Steps
from threepenny_rules.engine.procedure import never, procedure
from threepenny_rules.model.game import Character, Game
from threepenny_rules.model.sheets import conditions_text
from threepenny_rules.steps import days
from threepenny_rules.steps.asking import choose, number, yes
from threepenny_rules.steps.checks import check
from threepenny_rules.steps.combat.bleeding import (
    joined,
    leave_battle,
)
from threepenny_rules.steps.people import (
    ask_attribute,
    company,
    who_rolls,
)
from threepenny_rules.tables.texts import OSR
from threepenny_rules.words import counted, listed

EASY_HOURS = 12  # of travel in a day
_NIGHTS = {"full": "8 hours", "short": "Under 8 hours", "none": "No night yet"}
_AID = "helper* helpers int"


@procedure("travel", "Travel", "Survival", asks=f"who hours con {_AID}", place=1)
def travel(game: Game) -> Steps[Outcome]:
    """A day's march: Fatigue for each hour past 12, which a player character may resist."""
    group = yield from company(game, "Who travels?", ["con"])
    hours = yield from number("hours", "Hours today?", EASY_HOURS + 1, 1, 24, "hours")
    before = yield from leave_battle(game)
    group = _still_here(group)
    for place, who in enumerate(group):
        if hours > EASY_HOURS and game.house.checks == "d20":
            yield from ask_attribute(game, who, "CON")
        for hour in range(EASY_HOURS + 1, hours + 1):
            if who.role != "player" or not (yield from check(game, who, "CON", to="to resist")).passed:
                days.change(who, "Fatigue", 1)
            yield Note("", state=(place, hour, *(other.conditions.get("Fatigue", 0) for other in group)))
    fatigue = [who.conditions.get("Fatigue", 0) for who in group]
    tired = [who.name for who in group if "Fatigue" in who.conditions]
    headline = (
        "No Fatigue" if not tired else f"Fatigue {fatigue[0]}" if len(group) == 1 else f"{len(tired)} tired"
    )
    tired_first = sorted(group, key=lambda who: "Fatigue" not in who.conditions)
    lines = [f"{who.name}: {conditions_text(who) or 'fresh'}" for who in tired_first]
    if tired:
        lines.append("Fatigue: one Bane on checks, saves and attacks.")
    told = f"A march of {counted(hours, 'hour')} tires {listed(tired) or 'nobody'}."
    outcome = Outcome(headline, tuple(lines), {"characters": list(map(days.facts_of, group))}, told=told)
    if days.is_everyone(game, group):
        outcome = replace(days.spend_hours(game, hours, outcome), then="day")
    return joined(before, outcome)


@procedure(
    "day",
    "A day passes",
    "Survival",
    asks=f"who water food sleep days resting overheated con {_AID}",
    place=2,
)
def day(game: Game) -> Steps[Outcome]:
    """Days pass: thirst, hunger, sleep, healing and wages."""
    group = yield from company(game, "For whom?", ["con", "overheated"])
    water = yield from yes("water", "Had water?", True)
    food = yield from yes("food", "Had food?", True)
    sleep = yield from choose("sleep", "Slept?", _NIGHTS)
    count = yield from number("days", "How many days?", 1, 1, 365)
    resting = water and food and sleep == "full" and (yield from yes("resting", "Spent resting?"))
    if not game.id_of(group[0]) and not (water and food):
        if not water and (yield from yes("overheated", "Overheated?")):
            days.change(group[0], "Overheated", 1)
        yield from ask_attribute(game, group[0], "CON")
    return (yield from _days_pass(game, group, count, days.Day(water, food, sleep, resting)))


@procedure("night", "A night's rest", "Survival", asks=f"who fatigue {_AID}", place=3, in_menu=never)
def night(game: Game) -> Steps[Outcome]:
    """A night's rest ends the day: one Fatigue goes, and Grit returns."""
    group = yield from company(game, "Who sleeps?")
    if not game.id_of(group[0]):
        days.change(group[0], "Fatigue", (yield from number("fatigue", "Fatigue?", 1, 0, 99)))
    before = yield from leave_battle(game)
    group = _still_here(group)
    everyone = days.is_everyone(game, group)
    ends_day = everyone and not game.clock.night_due
    for who in group:
        if ends_day:
            days.heal(game, who)
        days.sleep(game, who)
    game.clock.night_due &= not everyone
    outcome = days.report("Morning", "A night passes.", group, [])
    return joined(before, days.end_days(game, 1, outcome) if ends_day else outcome)


@procedure("rest", "Rest and heal", "Survival", asks=f"who days flesh {_AID}", place=4, in_menu=never)
def rest(game: Game) -> Steps[Outcome]:
    """Days of rest, with food and water. Each week heals 1 Flesh."""
    group = yield from company(game, "Who rests?")
    count = yield from number("days", "How many days?", days.DAYS_PER_FLESH, 1, 365)
    if not game.id_of(group[0]):
        group[0].flesh = yield from number("flesh", "Flesh left, of 4?", 2, 0, group[0].max_flesh)
    return (yield from _days_pass(game, group, count, days.Day(resting=True)))


@procedure("condition", "Conditions", "Survival", asks="who change con", place=5)
def condition(game: Game) -> Steps[Outcome]:
    """Gain or lose Fatigue, Soaked, Cold, Overheated, Famished or Thirst."""
    group = yield from company(game, "Who?", ["con"])
    options = {name.lower(): f"+ {name}" for name in OSR["conditions"]}
    held = [name for name in OSR["conditions"] if any(name in who.conditions for who in group)]
    cures = {"Famished": "Eat", "Thirst": "Drink"}
    options = {f"no-{name.lower()}": cures.get(name, f"- {name}") for name in held} | options
    change = yield from choose("change", "Gain or lose?", options)
    name, gained = change.removeprefix("no-").title(), not change.startswith("no-")
    deaths = []
    for who in group:
        if not gained:
            days.change(who, name, -1 if name == "Fatigue" else -who.conditions.get(name, 0))
        elif name in cures:
            yield from ask_attribute(game, who, "CON")
            deaths.append(
                (yield from (days.thirst(game, who, 1) if name == "Thirst" else days.starve(game, who)))
            )
        else:
            days.change(who, name, 1)
    told = f"{listed([who.name for who in group])}: {name if gained else f'relieved of {name}'}."
    outcome = days.report(name if gained else "Relieved", told, group, [death for death in deaths if death])
    return replace(outcome, lines=(*outcome.lines, OSR["conditions"][name])) if gained else outcome


def _injured(game: Game) -> dict[str, Character]:
    return {key: who for key, who in game.present().items() if who.injury}


@procedure("treat", "Treat an injury", "Survival", asks=f"who {_AID}", place=7, in_menu=_injured)
def treat(game: Game) -> Steps[Outcome]:
    """Have an injury treated in a settlement, once any battle is over."""
    injured = _injured(game)
    usual = game.scene.rolling if game.scene.rolling in injured else next(iter(injured), "")
    who = yield from who_rolls(game, "Who is treated?", among=injured, usual=usual)
    before = yield from leave_battle(game)
    if who.dead:
        outcome = Outcome("Dead", (), {"injured": True, "dead": True}, told="It is too late.")
    elif who.recovery_days:
        line = f"Only time mends this. {who.name} is Injured for {counted(who.recovery_days, 'more day')}."
        outcome = Outcome("Needs time", (line,), {"injured": True})
    else:
        who.injury = ""
        outcome = Outcome(
            "Treated", (f"{who.name} is no longer Injured.", "Lasting harm stays."), {"injured": False}
        )
    return joined(before, outcome)


def _days_pass(game: Game, group: list[Character], count: int, day: days.Day) -> Steps[Outcome]:
    before = yield from leave_battle(game)
    group = _still_here(group)
    everyone = days.is_everyone(game, group)
    deaths = yield from days.live_days(game, group, count, day)
    headline = counted(count, "day")
    lacking = listed([*["water"] * (not day.water), *["food"] * (not day.food)], "or")
    told = f"{headline} {'passes' if count == 1 else 'pass'}{f' with no {lacking}' if lacking else ''}."
    if len(group) == 1 and lacking:
        headline = f"CON {group[0].attributes['CON']}"
    outcome = days.report(headline, told, group, deaths)
    if everyone:
        outcome = days.end_days(game, count, outcome)
        game.clock.night_due = day.sleep == "none"
    return joined(before, outcome)


def _still_here(group: list[Character]) -> list[Character]:
    return [who for who in group if who.present and who.role != "stranger"]
