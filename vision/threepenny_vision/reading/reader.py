"""Find the pennies in a picture and read their faces."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from threepenny_vision.errors import VisionError
from threepenny_vision.penny import Penny, in_order
from threepenny_vision.pixels import Pixels
from threepenny_vision.reading import quality
from threepenny_vision.reading.circles import COIN_STRENGTH, Circle, candidates
from threepenny_vision.reading.decision import Judge
from threepenny_vision.reading.designs import CoinSet, us_pennies
from threepenny_vision.reading.rims import ANGLES, Cutout, as_found, cut_out

PATIENCE = 45  # candidates in a row that are no coin, before the weaker rest are left alone
MIN_WHOLENESS = 0.25  # of a rim, for its face to be worth a glance
ECHO = 0.36  # the share of a coin's strength that a ring gets just from touching it
MIN_UNSURE_STRENGTH = 0.2  # A weaker ring counts only if its face is read.
SAME_PLACE = 0.5  # centres this many radii apart are one coin
PENNY_SIZES = (0.86, 1.1)  # of the expected radius; a nickel is 1.11


@dataclass(frozen=True)
class _Unread:
    """Something round whose face was not read."""

    circle: Circle
    cutout: Cutout
    plain_coin: bool
    near_miss: bool


class Reader:
    """Reads US pennies, or the coins of a taught set.

    >>> [penny.face for penny in Reader().read(load_photo("throw.jpg"))]
    ['heads', 'heads', 'tails']
    """

    def __init__(self, coins: CoinSet | None = None) -> None:
        self.coins = coins or us_pennies()
        if face := self.coins.missing_face:
            raise VisionError(f"This coin set has no {face} yet. Teach that face first.")
        self._judge = Judge(self.coins)

    def read(self, bgr: Pixels, penny_px: float | None = None) -> list[Penny]:
        """The pennies in an 8-bit BGR or grey picture, left to right, a tie going to the upper one.

        `penny_px` is a penny's width in the picture; knowing it is many times quicker. Other coins and
        clutter are left out, and a penny that cannot be read is `unsure`. Raises `VisionError` for an
        absurd width, or an array that is no picture.
        """
        bgr = _as_bgr(bgr)
        pennies, unread = self._examine(bgr, candidates(bgr, penny_px))
        if unread:
            radii = [penny_px / 2] if penny_px else [penny.r for penny in pennies]
            radius = statistics.median(radii) if radii else None
            pennies += self._unsure(unread, pennies, radius, colourless=quality.is_colourless(bgr))
        return list(in_order(pennies))

    def _examine(self, bgr: Pixels, circles: list[Circle]) -> tuple[list[Penny], list[_Unread]]:
        pennies: list[Penny] = []
        unread: list[_Unread] = []
        coins: list[Circle] = []
        fruitless = 0
        for circle in circles:
            if fruitless > PATIENCE:
                break
            if _taken(circle, pennies) or any(_is_echo(circle, coin) for coin in coins):
                continue
            fruitless += 1
            cutout = cut_out(bgr, circle)
            rim = cutout.circle(cutout.rim)
            if cutout.wholeness < MIN_WHOLENESS or any(rim.is_like(other.circle) for other in unread):
                continue
            verdict = self._judge.verdict(cutout)
            place = cutout.circle(verdict.match.pose)
            if not verdict.face and not cutout.is_round and circle.strength > COIN_STRENGTH:
                # On a ground of its own colour, a coin's lettering can be a plainer ring than its rim.
                unfitted = as_found(bgr, circle)
                if (second := self._judge.verdict(unfitted)).face:
                    verdict, place = second, unfitted.circle(second.match.pose)
            plain_coin = cutout.is_round and circle.strength > COIN_STRENGTH
            if verdict.face and not _taken(place, pennies):
                pennies.append(Penny(place.x, place.y, place.r, verdict.face))
            elif not verdict.face and circle.strength > MIN_UNSURE_STRENGTH:
                unread.append(_Unread(rim, cutout, plain_coin, verdict.near_miss))
            if verdict.face or plain_coin:
                coins.append(Circle(rim.x, rim.y, rim.r, circle.strength))
                fruitless = 0
        return pennies, unread

    def _unsure(
        self, unread: list[_Unread], read: list[Penny], radius: float | None, *, colourless: bool
    ) -> list[Penny]:
        """Those that have a penny's size, colour and shape."""
        coins = [*(Circle(p.x, p.y, p.r) for p in read), *(u.circle for u in unread if u.plain_coin)]
        unsure: list[Penny] = []
        for thing in unread:
            circle, cutout = thing.circle, thing.cutout
            if radius and not PENNY_SIZES[0] < circle.r / radius < PENNY_SIZES[1]:
                continue
            if _taken(circle, [*read, *unsure]):
                continue
            any_colour = colourless or not self.coins.copper or (thing.plain_coin and thing.near_miss)
            if not (any_colour or quality.may_be_copper(cutout)):
                continue
            if _is_covered(thing, coins):
                unsure.append(Penny(circle.x, circle.y, circle.r, "unsure", "partly covered"))
            elif thing.plain_coin or thing.near_miss:
                unsure.append(Penny(circle.x, circle.y, circle.r, "unsure", quality.why_unreadable(cutout)))
        return unsure


def _as_bgr(picture: Pixels) -> Pixels:
    """Raises `VisionError` unless this is an 8-bit grey, BGR or BGRA picture."""
    if not (isinstance(picture, np.ndarray) and picture.dtype == np.uint8 and picture.size):
        raise VisionError("A picture must be a non-empty array of 8-bit pixels, as load_photo gives.")
    if picture.ndim == 2:
        return cv2.cvtColor(picture, cv2.COLOR_GRAY2BGR)
    if picture.shape[2:] not in [(3,), (4,)]:
        raise VisionError(f"An array of shape {picture.shape} is no picture. Give grey or BGR pixels.")
    return picture[..., :3]


def _taken(circle: Circle, pennies: Sequence[Penny]) -> bool:
    """Whether a known penny lies at this circle, or all round it."""
    return any(
        abs(complex(circle.x - penny.x, circle.y - penny.y)) < max(SAME_PLACE * penny.r, penny.r - circle.r)
        for penny in pennies
    )


def _is_echo(circle: Circle, coin: Circle) -> bool:
    """Whether a weak ring owes its votes to a coin's rim or relief. A round tray is too large to count."""
    weak = circle.strength < ECHO * coin.strength
    return weak and coin.r < 4 * circle.r and circle.gap(coin) < coin.r + 1.2 * circle.r


def _is_covered(thing: _Unread, coins: list[Circle]) -> bool:
    """Whether other coins hide some of this rim, and the rest of it can be seen."""
    circle = thing.circle
    rim = complex(circle.x, circle.y) + circle.r * np.exp(1j * ANGLES)
    hidden = np.zeros(len(rim), bool)
    for coin in coins:
        if SAME_PLACE * coin.r < circle.gap(coin) < 0.9 * (coin.r + circle.r):
            hidden |= np.abs(rim - complex(coin.x, coin.y)) < 1.05 * coin.r
    return bool(0 < hidden.mean() < 0.6 and thing.cutout.edged[~hidden].mean() > 0.8)
