"""What a scan means for the throws and rolls: which pieces landed, which only moved, and which have gone."""

from collections.abc import Sequence
from itertools import product

from threepenny_vision.die import Die
from threepenny_vision.penny import Penny
from threepenny_vision.watching.emptiness import Emptiness
from threepenny_vision.watching.landed.pieces import Piece, apart, differ, of_kind
from threepenny_vision.watching.landed.scan import Scan
from threepenny_vision.watching.landed.throws import DiceKeeper, PennyKeeper
from threepenny_vision.watching.thresholds import Place


class Tally:
    """Holds the two keepers, which outlive any one camera and its backdrop."""

    def __init__(self, join_seconds: float) -> None:
        self.pennies, self.dice = PennyKeeper(join_seconds), DiceKeeper(join_seconds)

    @property
    def lying(self) -> tuple[Piece, ...]:
        return (*self.pennies.lying, *self.dice.lying)

    def is_open(self, piece: Piece) -> bool:
        return any(keeper.open and piece in keeper.open.pieces for keeper in (self.pennies, self.dice))

    def tick(self, at: float) -> None:
        self.pennies.tick(at)
        self.dice.tick(at)

    def finish(self) -> None:
        self.pennies.finish()
        self.dice.finish()

    def emptied(self) -> None:
        self.pennies.emptied()
        self.dice.picked_up(self.dice.lying)

    def read_again(self, unread: Piece, piece: Piece, at: float) -> None:
        if isinstance(unread, Penny) and isinstance(piece, Penny):
            self.pennies.read_again(unread, piece, at)
        elif isinstance(unread, Die) and isinstance(piece, Die):
            self.dice.read_again(unread, piece, at)

    def picked_up(self, pieces: Sequence[Piece], emptiness: Emptiness) -> None:
        """These are taken, and their places are bare. A hand may still lie on other taken pennies."""
        self.dice.picked_up(of_kind(Die, pieces))
        if of_kind(Penny, pieces):
            self.pennies.finish()
            if set(self.pennies.lying) <= set(emptiness.taken(Penny)):
                self.pennies.emptied()

    def found(self, pieces: Sequence[Piece], emptiness: Emptiness, at: float) -> None:
        """The whole tray was read after it could not be seen. Nothing in it has landed."""
        pennies = of_kind(Penny, pieces)
        self.dice.finish()
        self.dice.lying = tuple(of_kind(Die, pieces))
        if pennies:
            self.pennies.lying = self.pennies.lying or tuple(emptiness.taken(Penny))
            emptiness.forget(emptiness.taken(Penny))
            self.pennies.found(pennies)
        else:
            emptiness.take(self.pennies.lying, at)
            self.pennies.emptied()

    def scanned(self, scan: Scan, emptiness: Emptiness, at: float) -> None:
        emptiness.forget(scan.kept)
        self.dice.picked_up(of_kind(Die, scan.never_landed))
        if of_kind(Penny, scan.never_landed):
            self.pennies.emptied()
        self._count_pennies(scan, emptiness, at)
        self._count_dice(scan, emptiness, at)

    def _count_pennies(self, scan: Scan, emptiness: Emptiness, at: float) -> None:
        keeper, taken = self.pennies, emptiness.taken(Penny)
        kept, fresh, covered = (of_kind(Penny, pieces) for pieces in (scan.kept, scan.fresh, scan.covered))
        pennies, missing = [*kept, *fresh], [penny for penny in keeper.lying if penny not in kept]
        not_thrown = emptiness.not_thrown(fresh, taken) if fresh else []
        if (
            fresh
            and missing
            and set(keeper.lying) <= set(taken)
            and not not_thrown
            and not (covered and keeper.open)
        ):
            keeper.emptied()
        elif scan.hand_in_view and missing and (covered or len(pennies) < len(keeper.lying)):
            return  # picked up, slid or only covered: that shows when the hand has moved
        elif not pennies:
            emptiness.take(missing, at)
            keeper.emptied()
            return
        elif not fresh and not missing:
            return

        if not_thrown and not keeper.lying:
            keeper.lying = tuple(taken)
            keeper.settled(pennies, at)
        elif of_kind(Penny, scan.unseen) or (not_thrown and not missing):
            keeper.found(pennies)
        else:
            keeper.settled(pennies, at, scan.hand_in_view)
        emptiness.forget([penny for penny in taken if not scan.hides(penny)])

    def _count_dice(self, scan: Scan, emptiness: Emptiness, at: float) -> None:
        keeper, fresh, taken = self.dice, of_kind(Die, scan.fresh), emptiness.taken(Die)
        not_thrown = [*emptiness.not_thrown(fresh, taken), *of_kind(Die, scan.unseen)] if fresh else []
        missing = [die for die in keeper.lying if die not in scan.kept]
        # A die that was never seen to leave was nudged, bumped or struck, if there is one that it can be.
        for old, now in sorted(product(missing, fresh), key=lambda pair: apart(*pair) + 2 * differ(*pair)):
            plausible = old not in scan.covered or (
                apart(old, now) < Place.NUDGE_WIDTHS and not differ(old, now)
            )
            if old in missing and now in fresh and plausible and (old not in taken or now in not_thrown):
                keeper.moved(old, now)
                missing.remove(old)
                fresh.remove(now)
        gone = [die for die in missing if die not in scan.covered]
        keeper.picked_up(gone)
        keeper.lying += tuple(die for die in fresh if die in not_thrown)
        keeper.landed([die for die in fresh if die not in not_thrown], at, scan.hand_in_view)
        if of_kind(Die, scan.fresh):
            emptiness.forget([die for die in taken if not scan.hides(die)])
        else:
            emptiness.take(gone, at)
