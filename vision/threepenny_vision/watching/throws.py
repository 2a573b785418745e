"""When a throw counts, given the pennies that lie still. No pixels here."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations

from threepenny_vision.penny import Penny, in_order
from threepenny_vision.watching.report import Throw, Tray

MOST_PENNIES = 3
NUDGE = 2.0  # diameters; a penny farther than this from where any lay was thrown again


def apart(one: Penny, other: Penny) -> float:
    """The distance between centres, in diameters."""
    return math.hypot(one.x - other.x, one.y - other.y) / (one.r + other.r)


def differ(one: Penny, other: Penny) -> bool:
    return {one.face, other.face} == {"heads", "tails"}


class ThrowKeeper:
    """Opens, grows and finishes throws. `news` hands over each change once."""

    def __init__(self, join_seconds: float) -> None:
        self.lying: tuple[Penny, ...] = ()
        self.open: Throw | None = None
        self.wanted: int | None = None
        self._join_seconds = join_seconds
        self._landed = 0.0
        self._spoiled = False
        self._part_hidden = False
        self._number = 0
        self._news: dict[int, Throw] = {}

    @property
    def tray(self) -> Tray:
        if not self.lying:
            return Tray.READY
        return Tray.CLEAR if self._spoiled else Tray.LANDED

    def news(self) -> tuple[Throw, ...]:
        news, self._news = tuple(self._news.values()), {}
        return news

    def emptied(self) -> None:
        self.finish()
        self.lying, self._spoiled = (), False

    def returned(self, pennies: Sequence[Penny]) -> None:
        """The tray only seemed empty: these had lain there all along."""
        self.lying = in_order(pennies)

    def found(self, pennies: Sequence[Penny]) -> None:
        """These lie there, and whatever is new among them was not seen to land."""
        unmoved = all(any(apart(penny, old) < 0.25 for old in self.lying) for penny in pennies)
        if unmoved and len(pennies) == len(self.lying):
            return
        self.finish()
        self.lying, self._spoiled = in_order(pennies), self._spoiled or not unmoved

    def settled(self, pennies: Sequence[Penny], at: float, hand_in_view: bool = False) -> None:
        """These have come to rest. A hand in view may hide more of the same handful."""
        before, self.lying = self.lying, in_order(pennies)
        added = len(pennies) - len(before)
        if not before and added <= MOST_PENNIES:
            self._number += 1
            self._show(self.lying, at)
        elif self.open and (grown := self._joined(self.open, added)):
            if added:
                self._show(grown, at)
            else:
                self.open = replace(self.open, pennies=grown)
        else:
            self.finish()
            strayed = any(all(apart(penny, old) > NUDGE for old in before) for penny in pennies)
            self._spoiled |= added > 0 or strayed
        self._part_hidden = hand_in_view and (not before or self._part_hidden)

    def read_again(self, unsure: Penny, penny: Penny, at: float) -> None:
        """A further look has made out a face."""

        def mended(pennies: tuple[Penny, ...]) -> tuple[Penny, ...]:
            return tuple(replace(penny, x=old.x, y=old.y) if old == unsure else old for old in pennies)

        self.lying = mended(self.lying)
        if self.open and unsure in self.open.pennies:
            self._show(mended(self.open.pennies), at)

    def tick(self, at: float) -> None:
        """Finish the open throw if it is complete, or nothing joined it by this time."""
        if not self.open:
            return
        complete = len(self.open.pennies) >= min(self.wanted or MOST_PENNIES, MOST_PENNIES)
        if complete or (not self.wanted and at - self._landed > self._join_seconds):
            self.finish()

    def finish(self) -> None:
        if self.open:
            self._news[self.open.number] = replace(self.open, finished=True)
            self.open = None

    def _show(self, pennies: tuple[Penny, ...], at: float) -> None:
        self._landed = at
        self.open = self._news[self._number] = Throw(self._number, pennies, at, finished=False)

    def _joined(self, throw: Throw, added: int) -> tuple[Penny, ...] | None:
        """The open throw with what has joined it, or None if it cannot go on. Faces once shown stay."""
        if added < 0 or len(self.lying) > MOST_PENNIES or (added > 1 and not self._part_hidden):
            return None

        def mismatch(order: tuple[Penny, ...]) -> float:
            return sum(apart(*pair) + differ(*pair) for pair in zip(throw.pennies, order, strict=False))

        order = min(permutations(self.lying), key=mismatch)
        pairs = list(zip(throw.pennies, order, strict=False))
        if any(differ(*pair) or (not added and apart(*pair) > NUDGE) for pair in pairs):
            return None  # picked up and put back
        kept = [replace(old, x=now.x, y=now.y) for old, now in pairs]
        return in_order([*kept, *order[len(kept) :]]) if added else tuple(kept)
