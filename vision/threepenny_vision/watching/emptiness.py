"""Whether the tray has been empty, judged on moving frames: a quick player leaves it no time to settle."""

from collections.abc import Sequence

import numpy as np

from threepenny_vision.penny import Penny
from threepenny_vision.pixels import Pixels
from threepenny_vision.watching.backdrop import View
from threepenny_vision.watching.motion import Grid
from threepenny_vision.watching.throws import apart, differ

HAND_ONLY_SECONDS = 0.19  # a flicked penny is under the hand for less


class Vacancy:
    """Follows one set of lying pennies until the next survey."""

    def __init__(self, grid: Grid, pennies: Sequence[Penny], view: View) -> None:
        self._grid = grid
        self.pennies = tuple(pennies)
        self._places = grid.discs(pennies, 0.7)
        self._light = view.light
        self._hand_only_since: float | None = None
        self._handled: Pixels | None = None  # where a hand has been since it was last alone in the tray

    @property
    def seen(self) -> bool:
        """Whether the tray has held nothing but a hand."""
        return self._handled is not None

    def follow(self, view: View, at: float) -> bool:
        """Take in a frame; true if nothing at all stands out in it."""
        only_hand = not np.count_nonzero(view.things & (~view.reaching | self._places))
        if not only_hand:
            self._hand_only_since = None
        elif self._hand_only_since is None:
            self._hand_only_since = at
        if self._hand_only_since is not None and at - self._hand_only_since >= HAND_ONLY_SECONDS:
            self._handled = view.reaching.copy()
        elif self._handled is not None:
            self._handled |= view.hand
        return only_hand and not np.count_nonzero(view.things)

    def thrown(self, pennies: Sequence[Penny]) -> bool:
        """Whether these landed clear of that hand. One that it slid or put down comes out from under it."""
        handled = self._handled
        return handled is not None and any(self._grid.share(handled, penny) < 0.2 for penny in pennies)

    def same_light(self, view: View) -> bool:
        """If not, what looks like a bare tray may be a sleeve across the lens."""
        return bool(np.abs(view.light - self._light).max() < 0.1)

    def falling(self, view: View) -> bool:
        """Whether things are tumbling in, away from where these pennies lay and from any hand."""
        elsewhere = np.count_nonzero(view.things & ~self._grid.discs(self.pennies, 1.5))
        return bool(elsewhere > 0.15 * self._grid.penny_area and not view.reaching.any())

    def back(self, pennies: Sequence[Penny]) -> bool:
        """Whether any of these lies exactly as one did before."""
        return any(
            apart(penny, old) < 0.04 and not differ(penny, old) for penny in pennies for old in self.pennies
        )
