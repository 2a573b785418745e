"""Fair dice from pennies. Heads counts come 1:3:3:1, so these go by position: H is 1, leftmost is high."""

from collections.abc import Sequence

from threepenny_rules.errors import RulesError

_ODD_PENNY_OUT = {"HTT": 1, "THT": 2, "TTH": 3, "THH": 4, "HTH": 5, "HHT": 6}
_FAIR_BELOW = 60  # the largest multiple of 10, 12 and 20 that two throws (0 to 63) can make
_THROWS = {4: 1, 6: 1, 8: 1, 10: 2, 12: 2, 20: 2}


def pennies_for(sides: int) -> int:
    """How many pennies each throw of this die needs."""
    return 2 if sides == 4 else 3


def throws_for(sides: int) -> int:
    """How many throws make one try at this die; 0 if pennies cannot stand in for it."""
    return _THROWS.get(sides, 0)


def penny_die(sides: int, throws: Sequence[str]) -> int | None:
    """The die that these throws make, each read left to right; None if they must be thrown again."""
    count, pennies = throws_for(sides), pennies_for(sides)
    if not count:
        raise RulesError(f"Pennies make a d4, d6, d8, d10, d12 or d20, not a d{sides}.")
    faces = "".join(throw[:pennies].upper() for throw in throws)
    if len(throws) != count or len(faces) != count * pennies or set(faces) - {"H", "T"}:
        raise RulesError(f"A d{sides} takes {count} throw(s) of {pennies} pennies, each H or T.")
    if sides == 6:
        return _ODD_PENNY_OUT.get(faces)
    number = int(faces.replace("H", "1").replace("T", "0"), 2)
    return number % sides + 1 if number < _FAIR_BELOW else None
