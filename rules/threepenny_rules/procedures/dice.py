"""Plain dice."""

from fractions import Fraction

from threepenny_rules.engine.needs import Outcome, Steps
from threepenny_rules.engine.procedure import Procedure, procedure
from threepenny_rules.model.game import Game
from threepenny_rules.notation import MOST_DICE, Notation, read_notation
from threepenny_rules.steps.asking import choose, number, roll_notation

_USUAL_SIDES = ("4", "6", "8", "10", "12", "20", "100")


@procedure("dice", "Dice", asks="sides count plus", place=7)
def plain_dice(game: Game) -> Steps[Outcome]:
    """Roll plain dice. A terminal also takes them as the name: 3d6+2, d20 or d%."""
    sides = yield from choose(
        "sides", "Which die?", {sides: f"d{sides}" for sides in _USUAL_SIDES}, "6", free=True
    )
    count = yield from number("count", "How many?", 1, 1, MOST_DICE)
    plus = yield from number("plus", "Plus?", 0, -99, 99)
    added = f"{plus:+}" if plus else ""
    return (
        yield from _total(
            read_notation(f"{count if count > 1 else ''}d{sides.lower().removeprefix('d')}{added}")
        )
    )


def procedure_for(notation: Notation) -> Procedure:
    def steps(game: Game) -> Steps[Outcome]:
        """Roll these dice, and add them up."""
        return _total(notation)

    def odds() -> dict[str, Fraction]:
        return {str(total): share for total, share in notation.odds().items()}

    return Procedure(notation.text, notation.text, "", steps, odds=odds)


def _total(notation: Notation) -> Steps[Outcome]:
    total, dice = yield from roll_notation("dice", notation.text, notation)
    return Outcome(str(total), (f"{notation.text} comes to {total}.",), {"total": total, "dice": dice})
