"""Shares of loot and XP, wages, and the purse."""

from threepenny_rules.engine.needs import Note, Option, Outcome, Steps
from threepenny_rules.engine.procedure import procedure
from threepenny_rules.model.game import Character, Game, new_character
from threepenny_rules.steps.asking import choose, number
from threepenny_rules.words import counted


def _anyone_paid(game: Game) -> list[Character]:
    return [who for who in game.present().values() if who.wage or who.wages_owed]


@procedure("loot", "Share loot, XP", "Party", asks="total kind pcs henchmen", place=2)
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
    facts = {"each": each, "henchman": half, "over": over, "unit": unit}
    return Outcome(f"{each} each", tuple(lines), facts, told=f"The party shares {total} {unit}: {each} each.")


@procedure(
    "wages",
    "Pay wages",
    "Hirelings",
    asks="pay days hands",
    place=4,
    in_menu=lambda game: any(who.wages_owed for who in _anyone_paid(game)),
)
def wages(game: Game) -> Steps[Outcome]:
    """Pay the Hired Hands from the purse: 5 SP a day each, besides their keep."""
    hands = _anyone_paid(game)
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
    if game.id_of(hands[0]):
        game.clock.purse -= sum(pay)
        lines.append(_purse_text(game))
    lines.append("Living expenses are on top.")
    facts = {"paid": sum(pay), "short": max(-game.clock.purse, 0)}
    return Outcome(f"{sum(pay)} SP", tuple(lines), facts, told=f"{sum(pay)} SP is paid in wages.")


@procedure("purse", "The purse", "Hirelings", asks="amount how", place=5, in_menu=_anyone_paid)
def purse(game: Game) -> Steps[Outcome]:
    """Put silver in the purse that wages come from, or take some out."""
    amount = yield from number("amount", f"Purse {game.clock.purse}: how much?", 100, 0, 1_000_000, "SP")
    how = yield from choose(
        "how", f"{amount} SP?", {"add": "Put it in", "take": "Take it out", "set": "That is all"}
    )
    game.clock.purse = {"add": game.clock.purse + amount, "take": game.clock.purse - amount, "set": amount}[
        how
    ]
    return Outcome(f"Purse {game.clock.purse}", (_purse_text(game),), {"purse": game.clock.purse})


def _purse_text(game: Game) -> str:
    purse = game.clock.purse
    return f"The purse holds {purse} SP." if purse >= 0 else f"The purse is {-purse} SP short."
