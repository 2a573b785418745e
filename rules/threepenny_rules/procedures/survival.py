"""Conditions, travel, and the passing of time (rulings 10, 12 and 20)."""

from dataclasses import dataclass, replace

from threepenny_rules.engine.needs import Note, Outcome, Steps
from threepenny_rules.engine.procedure import procedure
from threepenny_rules.model.game import Character, Game
from threepenny_rules.model.sheets import conditions_text
from threepenny_rules.procedures.bleeding import end_battle
from threepenny_rules.steps import harm
from threepenny_rules.steps.asking import ask_attribute, choose, company, number, roll, who_rolls, yes
from threepenny_rules.steps.checks import check
from threepenny_rules.tables.texts import OSR
from threepenny_rules.words import counted

EASY_HOURS = 12  # of travel in a day
DAYS_PER_FLESH = 7
_STACKING = ("Fatigue", "Famished")
_NIGHTS = {"full": "8 hours", "short": "Under 8 hours", "none": "No night yet"}


@dataclass(frozen=True)
class _Day:
    water: bool = True
    food: bool = True
    sleep: str = "full"
    resting: bool = False


@procedure("travel", "Travel", "Survival", place=1)
def travel(game: Game) -> Steps[Outcome]:
    """A day's march: Fatigue for each hour past 12, which a player character may resist."""
    group = yield from company(game, "Who travels?", ["con"])
    hours = yield from number("hours", "Hours today?", EASY_HOURS + 1, 1, 24, "hours")
    before = yield from _after_battle(game)
    group = _still_here(game, group)
    for place, who in enumerate(group):
        if hours > EASY_HOURS and game.house.checks == "d20":
            yield from ask_attribute(game, who, "CON")
        for hour in range(EASY_HOURS + 1, hours + 1):
            if who.role != "player" or not (yield from check(game, who, "CON", to="to resist")).passed:
                _change(who, "Fatigue", 1)
            yield Note("", state=(place, hour, *(other.conditions.get("Fatigue", 0) for other in group)))
    fatigue = [who.conditions.get("Fatigue", 0) for who in group]
    tired = sum(map(bool, fatigue))
    headline = "No Fatigue" if not tired else f"Fatigue {fatigue[0]}" if len(group) == 1 else f"{tired} tired"
    tired_first = sorted(group, key=lambda who: "Fatigue" not in who.conditions)
    lines = [f"{who.name}: {conditions_text(who) or 'fresh'}" for who in tired_first]
    if tired:
        lines.append("Fatigue: one Bane on checks, saves and attacks.")
    return _joined(before, Outcome(headline, tuple(lines), {"characters": [_facts(who) for who in group]}))


@procedure("day", "A day passes", "Survival", place=2)
def day(game: Game) -> Steps[Outcome]:
    """Days pass: thirst, hunger, sleep, healing and wages."""
    group = yield from company(game, "For whom?", ["con", "overheated"])
    water = yield from yes("water", "Had water?", True)
    food = yield from yes("food", "Had food?", True)
    sleep = yield from choose("sleep", "Slept?", _NIGHTS)
    days = yield from number("days", "How many days?", 1, 1, 365)
    if not game.id_of(group[0]) and not (water and food):
        if not water and (yield from yes("overheated", "Overheated?")):
            _change(group[0], "Overheated", 1)
        yield from ask_attribute(game, group[0], "CON")
    return (yield from _days_pass(game, group, days, _Day(water, food, sleep)))


@procedure("night", "A night's rest", "Survival", place=3)
def night(game: Game) -> Steps[Outcome]:
    """A night's rest alone: one Fatigue goes, and Grit returns."""
    group = yield from company(game, "Who sleeps?")
    if not game.id_of(group[0]):
        _change(group[0], "Fatigue", (yield from number("fatigue", "Fatigue?", 1, 0, 99)))
    before = yield from _after_battle(game)
    group = _still_here(game, group)
    for who in group:
        _sleep(game, who, resting=False)
    return _joined(before, _report("Morning", group))


@procedure("rest", "Rest and heal", "Survival", place=4)
def rest(game: Game) -> Steps[Outcome]:
    """Days of rest, with food and water. Each week heals 1 Flesh."""
    group = yield from company(game, "Who rests?")
    days = yield from number("days", "How many days?", DAYS_PER_FLESH, 1, 365)
    if not game.id_of(group[0]):
        group[0].flesh = yield from number("flesh", "Flesh left, of 4?", 2, 0, group[0].max_flesh)
    return (yield from _days_pass(game, group, days, _Day(resting=True)))


@procedure("condition", "Conditions", "Survival", place=5)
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
            _change(who, name, -1 if name == "Fatigue" else -who.conditions.get(name, 0))
        elif name in cures:
            yield from ask_attribute(game, who, "CON")
            deaths.append((yield from (_thirst(game, who, 1) if name == "Thirst" else _starve(game, who))))
        else:
            _change(who, name, 1)
    outcome = _report(name if gained else "Relieved", group, [death for death in deaths if death])
    return replace(outcome, lines=(*outcome.lines, OSR["conditions"][name])) if gained else outcome


@procedure("treat", "Treat an injury", "Survival", place=7)
def treat(game: Game) -> Steps[Outcome]:
    """Have an injury treated in a settlement."""
    injured = {key: who for key, who in game.present().items() if who.injury}
    if game.scene.rolling not in injured and injured:
        game.scene.rolling = next(iter(injured))
    who = yield from who_rolls(game, "Who is treated?", among=injured)
    harm.stop_bleeding(game, who)
    who.unconscious = False
    if who.recovery_days:
        line = f"Only time mends this. {who.name} is Injured for {counted(who.recovery_days, 'more day')}."
        return Outcome("Needs time", (line,), {"injured": True})
    who.injury = ""
    return Outcome("Treated", (f"{who.name} is no longer Injured. Lasting harm stays.",), {"injured": False})


def _days_pass(game: Game, group: list[Character], days: int, day: _Day) -> Steps[Outcome]:
    before = yield from _after_battle(game)
    group, deaths = _still_here(game, group), []
    for who in group:
        for _ in range(days):
            if death := (yield from _one_day(game, who, day)):
                deaths.append(death)
                break
    headline = counted(days, "day")
    if len(group) == 1 and not (day.water and day.food):
        headline = f"CON {group[0].attributes['CON']}"
    return _joined(before, _report(headline, group, deaths))


def _one_day(game: Game, who: Character, day: _Day) -> Steps[Outcome | None]:
    """The outcome is a death, if there is one."""
    who.wages_owed += who.wage
    if day.water:
        who.conditions.pop("Thirst", None)
    elif death := (yield from _thirst(game, who, 2 if "Overheated" in who.conditions else 1)):
        return death
    if day.food:
        who.conditions.pop("Famished", None)
    elif death := (yield from _starve(game, who)):
        return death
    _heal(game, who, day)
    if day.sleep == "full":
        _sleep(game, who, day.resting)
    elif day.sleep == "short":
        _change(who, "Fatigue", 1)
    return None


def _heal(game: Game, who: Character, day: _Day) -> None:
    for attribute, most in who.max_attributes.items():
        # Otherwise a point a day would heal just what hunger takes.
        if attribute != "CON" or (day.water and day.food):
            who.attributes[attribute] = min(who.attributes[attribute] + game.house.attribute_healing, most)
    if who.recovery_days:
        who.recovery_days -= 1
        who.injury = who.injury if who.recovery_days else ""
    if day.resting and who.flesh < who.max_flesh:
        healed, who.days_rested = divmod(who.days_rested + 1, DAYS_PER_FLESH)
        who.flesh += healed


def _sleep(game: Game, who: Character, resting: bool) -> None:
    _change(who, "Fatigue", -1)
    if not who.injury and (resting or game.house.grit_returns == "overnight"):
        who.grit = who.max_grit


def _thirst(game: Game, who: Character, dice: int) -> Steps[Outcome | None]:
    _change(who, "Thirst", 1)
    points = yield from roll("thirst", f"{who.name}: thirst", 6, dice)
    return (yield from harm.drain(game, who, "CON", points))


def _starve(game: Game, who: Character) -> Steps[Outcome | None]:
    _change(who, "Famished", 1)
    return (yield from harm.drain(game, who, "CON", 1))


def _change(who: Character, condition: str, by: int) -> None:
    count = who.conditions.pop(condition, 0) + by
    if count > 0:
        who.conditions[condition] = count if condition in _STACKING else 1


def _after_battle(game: Game) -> Steps[Outcome | None]:
    """Hours cannot pass in mid-fight. The outcome is worth telling only if someone was down."""
    anyone_down = any(who.unconscious or who.bleeding for who in game.present().values())
    outcome = yield from end_battle(game)
    return outcome if anyone_down else None


def _still_here(game: Game, group: list[Character]) -> list[Character]:
    return [who for who in group if who.present and who.role != "stranger"]


def _joined(first: Outcome | None, then: Outcome) -> Outcome:
    if first is None:
        return then
    return replace(then, lines=first.lines + then.lines, notable=first.notable or then.notable)


def _report(headline: str, group: list[Character], deaths: list[Outcome] | None = None) -> Outcome:
    lines = [death.lines[0] for death in deaths or []] + [_state(who) for who in group if not who.dead]
    if deaths:
        headline = "Dead" if len(group) == 1 else f"{len(deaths)} dead"
    facts = {"characters": [_facts(who) for who in group]}
    return Outcome(headline, tuple(lines), facts, notable="death" if deaths else None)


def _state(who: Character) -> str:
    """Only what is amiss."""
    scores = [("Grit", who.grit, who.max_grit), ("Flesh", who.flesh, who.max_flesh)]
    scores += [(name, who.attributes[name], most) for name, most in who.max_attributes.items()]
    parts = [f"{name} {now}/{most}" for name, now, most in scores if now < most]
    parts += ["Injured" if who.injury else "", conditions_text(who)]
    return f"{who.name}: {', '.join(filter(None, parts)) or 'well'}"


def _facts(who: Character) -> dict[str, object]:
    numbers = {"con": who.attributes["CON"], "grit": who.grit, "flesh": who.flesh, "slots": who.slots_used}
    return {"name": who.name, "dead": who.dead, "conditions": dict(who.conditions), **numbers}
