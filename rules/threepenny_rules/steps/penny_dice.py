"""Fair dice from pennies. Heads counts come 1:3:3:1, so these go by position: H is 1, leftmost is high."""

from collections.abc import Sequence
from itertools import count

from threepenny_rules.errors import RulesError
from threepenny_rules.notation import MOST_SIDES

_ODD_PENNY_OUT = {"HTT": 1, "THT": 2, "TTH": 3, "THH": 4, "HTH": 5, "HHT": 6}
PAIRS = {66: 6, 100: 10}  # dice that are two smaller ones, tens first


def pennies_for(sides: int) -> int:
    """How many pennies each throw of this die needs."""
    return 2 if sides == 4 else 3


def throws_for(sides: int) -> int:
    """How many throws make one try at a single die."""
    return next(throws for throws in count(1) if 8**throws >= sides)


def single_die(sides: int, throws: Sequence[str]) -> int | None:
    """None past the last whole multiple of its sides, or for a d6, on a triple."""
    faces = "".join(throw[: pennies_for(sides)] for throw in throws)
    if sides == 6:
        return _ODD_PENNY_OUT.get(faces)
    number = int(faces.replace("H", "1").replace("T", "0"), 2)
    return number % sides + 1 if number < 2 ** len(faces) // sides * sides else None


def percentile(tens: int, units: int) -> int:
    """From two d10, on which 10 reads as 0. Two of those are 100."""
    return tens % 10 * 10 + units % 10 or 100


def penny_die(sides: int, throws: Sequence[str]) -> int | None:
    """The die that these throws make, each read left to right; None if they must be thrown again."""
    if not 1 <= sides <= MOST_SIDES:
        raise RulesError(f"Pennies make a die of 1 to {MOST_SIDES:,} sides, not a d{sides}.")
    single, pennies = PAIRS.get(sides, sides), pennies_for(sides)
    each = throws_for(single)
    wanted = each if single == sides else 2 * each
    faces = [throw[:pennies].upper() for throw in throws]
    if len(faces) != wanted or any(len(throw) != pennies or set(throw) - {"H", "T"} for throw in faces):
        raise RulesError(f"A d{sides} takes {wanted} throw(s) of {pennies} pennies, each H or T.")
    if single == sides:
        return single_die(sides, faces)
    tens, units = single_die(single, faces[:each]), single_die(single, faces[each:])
    return tens and units and (percentile(tens, units) if sides == 100 else 10 * tens + units)
