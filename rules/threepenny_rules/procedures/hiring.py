"""Hiring, wages and shares (rulings 15 and 16)."""

from collections import Counter
from fractions import Fraction

from threepenny_rules.engine.needs import RECORD, Again, Chance, Note, Option, Outcome, Steps
from threepenny_rules.engine.procedure import procedure
from threepenny_rules.model.game import Character, Faction, Game, Role, new_character
from threepenny_rules.steps.asking import choose, number, people, person, roll
from threepenny_rules.tables.texts import OSR, READY
from threepenny_rules.words import counted, folded, unused

_ROLES: dict[str, Role] = {"henchman": "henchman", "hand": "hired hand"}
_KINDS = {"henchman": "Henchman", "hand": "Hired Hand"}
_ACCEPTING = ("Impressed", "Accepts")


@procedure("hiring", "Hire", "Hirelings", place=1, results=(*_ACCEPTING, "Refuses", "Insulted"))
def hiring(game: Game) -> Steps[Outcome]:
    """Offer work to a Henchman or a Hired Hand. A faction remembers insults."""
    role = _ROLES[(yield from choose("role", "Hire whom?", _KINDS))]
    faction = yield from _faction(game)
    ways = Counter(
        _reaction(first + second + faction.insults) for first in range(1, 7) for second in range(1, 7)
    )
    chance = Chance(Fraction(sum(ways[word] for word in _ACCEPTING), 36 - ways["again"]), "to hire")
    while True:
        reaction = _reaction(
            (yield from roll("hiring", "Reaction", 6, 2, plus=faction.insults, chance=chance))
        )
        if reaction != "again":
            break
        yield Again("Unsure: roll again")

    facts = {"reaction": reaction.lower(), "hired": reaction in _ACCEPTING}
    if reaction == "Refuses":
        return Outcome(reaction, ("The offer is turned down.",), facts)
    if reaction == "Insulted":
        faction.insults += 1
        if faction.name and not any(known is faction for known in game.factions.values()):
            game.factions[game.new_id("factions")] = faction
        line = f"No, and word spreads. {faction.name or 'Here'}: +{faction.insults} on hiring. Low is good."
        return Outcome(reaction, (line,), facts)
    who = yield from _take_on(game, role, faction)
    who.morale += reaction == "Impressed"
    lines = (
        f"{who.name} joins as a {role.title()}, Morale {who.morale}.",
        *_stat_block(who),
        f"FM: pick a trade, its gear and a {'small ' if who.wage else ''}weapon.",
    )
    return Outcome(reaction, lines, facts | {"name": who.name, "morale": who.morale})


@procedure("loot", "Share loot, XP", "Hirelings", place=3)
def loot(game: Game) -> Steps[Outcome]:
    """Share out loot or XP. A Henchman takes half a share."""
    party, followers = list(game.party().values()), list(game.present("henchman").values())
    total = yield from number("total", "How much in all?", 100, 0, 1_000_000)
    unit = (yield from choose("kind", "Of what?", {"sp": "Silver", "xp": "XP"})).upper()
    pcs = yield from number("pcs", "How many PCs?", len(party) or 4, 1, 99)
    henchmen = yield from number("henchmen", "How many Henchmen?", len(followers), 0, 99)

    shares = 2 * pcs + henchmen if henchmen else pcs
    share, over = divmod(total, shares)
    each, half = (2 * share, share) if henchmen else (share, 0)
    yield Note(f"{total}/{shares}={share}, {over} over")
    lines = [
        f"Each PC: {each} {unit}.",
        *([f"Each Henchman: {half}."] if henchmen else []),
        f"Left over: {over}.",
    ]
    if (pcs, henchmen) == (len(party), len(followers)):
        for who in party + followers:
            amount = each if who.role == "player" else half
            who.silver += amount if unit == "SP" else 0
            who.xp += amount if unit == "XP" else 0
    elif party:
        lines.append("Not the whole party, so no sheet is changed.")
    return Outcome(f"{each} each", tuple(lines), {"each": each, "henchman": half, "over": over, "unit": unit})


@procedure("wages", "Pay wages", "Hirelings", place=4)
def wages(game: Game) -> Steps[Outcome]:
    """Pay the Hired Hands: 5 SP a day each, besides their keep."""
    hands = [who for who in game.present().values() if who.wage or who.wages_owed]
    owed = sum(who.wages_owed for who in hands)
    options = [Option("owed", f"Owed: {owed} SP")] if owed else []
    way = yield from choose("pay", "Pay what?", [*options, Option("days", "For some days", ("days",))])
    days = (yield from number("days", "How many days?", 1, 1, 365)) if way == "days" else 0
    if not hands:
        count = yield from number("hands", "How many Hired Hands?", 1, 1, 99)
        hands = [new_character(counted(count, "Hired Hand"), "hired hand")]
        hands[0].wage *= count
    pay = [who.wage * days or who.wages_owed for who in hands]
    for who, amount in zip(hands, pay, strict=True):
        who.silver += amount
        who.wages_owed = max(who.wages_owed - amount, 0)
    lines = [f"{who.name}: {amount} SP." for who, amount in zip(hands, pay, strict=True)]
    return Outcome(f"{sum(pay)} SP", (*lines, "Living expenses are on top."), {"paid": sum(pay)})


@procedure("hirelings", "About hirelings", "Hirelings", place=6)
def about_hirelings(game: Game) -> Steps[Outcome]:
    """The stat block of a Henchman or a Hired Hand, and what each will do."""
    kind = yield from choose("role", "About whom?", _KINDS)
    who = new_character("", _ROLES[kind])
    lines = (*_stat_block(who), f"Morale {who.morale}. Attributes 10, or 3d6.", *OSR["hirelings"][kind])
    return Outcome(_KINDS[kind], lines, logged=False)


def _stat_block(who: Character) -> tuple[str, str]:
    terms = f"{who.wage} SP a day and keep." if who.wage else "Half a share of loot and XP."
    return terms, f"HD {who.hit_dice}, Grit {who.grit}, ATK {who.attack}, AC {who.armor}."


def _reaction(total: int) -> str:
    return str(next(word for highest, word in OSR["hiring"]["reactions"] if min(total, 12) <= highest))


def _faction(game: Game) -> Steps[Faction]:
    """One that is not yet on record joins it with its first insult."""
    known = {folded(faction.name): faction for faction in game.factions.values()}
    met = [who.faction for who in game.characters.values() if who.faction]
    names = [game.scene.faction, *(f.name for f in known.values()), *met]
    names += [*(race.name for race in reversed(game.races.values())), *READY["factions"]]
    factions = {folded(name): known.get(folded(name), Faction(name)) for name in names if name}
    options = [Option(f.name, f"{f.name} +{f.insults}" if f.insults else f.name) for f in factions.values()]
    passing = Option("elsewhere", "Elsewhere", ("insults",))
    name = yield from choose("faction", "From which faction?", [*options, passing], free=True)
    if name == passing.value:
        return Faction("", (yield from number("insults", "Insults given there?", 0, 0, 20)))
    game.scene.faction = name
    return factions.get(folded(name), Faction(name))


def _take_on(game: Game, role: Role, faction: Faction) -> Steps[Character]:
    who = new_character(unused(READY["hirelings"], [c.name for c in game.characters.values()])[0], role)
    who.faction = faction.name
    if role == "henchman" and game.party():
        options = people(game.party())
        answer = yield from choose("employer", "Hired! Serving whom?", options, RECORD + game.scene.rolling)
        who.employer = game.id_of(person(game, answer))
    game.scene.hireling = game.add(who)
    return who
