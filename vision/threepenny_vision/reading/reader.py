"""Find the pennies in a picture and read their faces."""

import math
from dataclasses import dataclass, replace
from functools import partial

import cv2
import numpy as np

from threepenny_vision.errors import VisionError
from threepenny_vision.penny import COVERED, MIRRORED, MOST_PENNIES, Penny, in_order
from threepenny_vision.pixels import Pixels
from threepenny_vision.reading.faces import quality
from threepenny_vision.reading.faces.blurred import without_silver
from threepenny_vision.reading.faces.covered import with_covered
from threepenny_vision.reading.faces.decision import FaceReader
from threepenny_vision.reading.faces.designs import SILVER_WIDTHS, CoinSet, us_pennies
from threepenny_vision.reading.faces.unsure import unsure_pennies
from threepenny_vision.reading.finding.circles import MAX_PENNY_PX, MIN_PENNY_PX, candidates, far_candidates
from threepenny_vision.reading.finding.search import Search, Thing
from threepenny_vision.reading.finding.slant import Slant, Straightened, steep_slant

NOTABLE_STRETCH = 1.2  # a slant of 34 degrees; the fit of a rim makes up for less
MOST_STRAIGHTENINGS = 2  # The first may be only a guess, which the coins that it finds then correct.


@dataclass(frozen=True)
class _Sighting:
    """What one search found. The poses are those of all coins whose shape can be trusted."""

    pennies: list[Penny]
    poses: list[Pixels]
    is_whole_throw: bool
    coins: list[Penny]  # Every whole coin that was judged, as if it were an unsure penny.


class Reader:
    """Reads US pennies, or the coins of a taught set.

    >>> [penny.face for penny in Reader().read(load_photo("throw.jpg"))]
    ['heads', 'heads', 'tails']
    """

    def __init__(self, coins: CoinSet | None = None) -> None:
        self.coins = coins or us_pennies()
        if face := self.coins.missing_face:
            raise VisionError(f"This coin set has no {face} yet. Teach that face first.")
        self._faces = FaceReader(self.coins)

    def read(self, bgr: Pixels, penny_px: float | None = None) -> list[Penny]:
        """The pennies in an 8-bit BGR or grey picture, left to right, a tie going to the upper one.

        `penny_px` is a penny's width in the picture; knowing it is many times quicker. Other coins and
        clutter are left out, and a penny that cannot be read is `unsure`. Raises `VisionError` for an
        absurd width, or an array that is no picture.
        """
        return self._read(_as_bgr(bgr), penny_px, hasty=False)

    def glance(self, bgr: Pixels) -> list[Penny]:
        """Read a live frame with no scale, in which there is mostly no coin, at a small part of the cost.

        Only the plainest rings are tried. A faint penny among clutter may be missed, so once this has
        given a width, `read` the frame at that width.
        """
        return self._read(_as_bgr(bgr), None, hasty=True)

    def _read(self, bgr: Pixels, penny_px: float | None, *, hasty: bool) -> list[Penny]:
        seen, undone = self._search(bgr, penny_px, None, hasty), Slant()
        for _ in range(MOST_STRAIGHTENINGS):
            if seen.is_whole_throw:
                break
            slant = Slant.shared_by(seen.poses) if seen.poses else steep_slant(bgr, penny_px)
            if slant.stretch_beyond(undone) < NOTABLE_STRETCH:
                break
            again = self._search(bgr, penny_px, slant, hasty)
            seen, undone = replace(again, pennies=_merged(again, seen.pennies)), slant
            if not again.poses:
                break
        return list(in_order(seen.pennies))

    def _search(self, bgr: Pixels, penny_px: float | None, slant: Slant | None, hasty: bool) -> _Sighting:
        """Search the picture once, with this slant undone."""
        view = Straightened(bgr, slant)
        found = Search(view.bgr, self._faces, hasty=hasty)
        unsure = self._examine(found, penny_px)
        is_whole_throw = len(found.pennies) == MOST_PENNIES and not unsure
        radius = penny_px / 2 if penny_px else found.penny_radius
        others = unsure if is_whole_throw else with_covered(found, self._faces, unsure, radius)
        coins = found.pennies or [coin for coin in (*found.silver, *unsure) if coin.is_plain_coin]
        return _Sighting(
            [_as_penny(thing, view) for thing in (*found.pennies, *others)],
            [view.in_original(coin.pose) for coin in coins],
            is_whole_throw,
            [_placed(coin, view) for coin in (*found.silver, *found.unread) if slant and coin.is_plain_coin],
        )

    def _examine(self, found: Search, penny_px: float | None) -> list[Thing]:
        """Look at every likely place, and return the unread things that may be pennies."""
        bgr = found.bgr
        found.examine(candidates(bgr, penny_px), sized=bool(penny_px))
        if not penny_px and not found.known and not any(thing.is_plain_coin for thing in found.unread):
            found.examine_for_faces(far_candidates(bgr))
        radius = penny_px / 2 if penny_px else found.penny_radius
        if not penny_px and radius and MIN_PENNY_PX <= 2 * radius <= MAX_PENNY_PX:
            # Among rings of every size, a faint penny's comes too late. Now its size is known.
            found.examine(candidates(bgr, 2 * radius))
        if radius:
            found.examine_stains(radius)
        unsure = self._unsure(bgr, found, radius)
        if unsure and penny_px and self.coins.copper:
            # Part of a quarter can pass for a penny, until a ring of its own size finds it.
            found.examine(candidates(bgr, min(SILVER_WIDTHS["quarter"] * penny_px, MAX_PENNY_PX)))
            unsure = self._unsure(bgr, found, radius)
        return unsure

    def _unsure(self, bgr: Pixels, found: Search, radius: float | None) -> list[Thing]:
        if not found.unread:
            return []
        any_colour = self.coins.taught or quality.is_colourless(bgr)
        unsure = unsure_pennies(found, radius, any_colour=any_colour)
        if radius and self.coins.copper and not any_colour:
            return without_silver(unsure, found, self._faces, radius)
        return unsure


def _placed(thing: Thing, view: Straightened) -> Penny:
    x, y = view.place_in_original(thing.circle.x, thing.circle.y)
    return Penny(x, y, thing.circle.r, thing.face, tilt=Slant.of(view.in_original(thing.pose)).degrees)


def _as_penny(thing: Thing, view: Straightened) -> Penny:
    penny = _placed(thing, view)
    if thing.reading.face:
        return penny
    if thing.reading.mirrored:
        return replace(penny, why=MIRRORED)
    return replace(penny, why=COVERED if thing.covered else quality.why_unreadable(thing.cutout))


def _merged(straightened: _Sighting, earlier: list[Penny]) -> list[Penny]:
    """Join two readings of a picture. A face that one alone read stands, and a disputed one is unsure."""
    pennies, unmatched = [], list(earlier)
    for penny in sorted(straightened.pennies, key=lambda penny: penny.face == "unsure"):
        twin = min(unmatched, key=partial(_gap, penny), default=None)
        if twin and _gap(penny, twin) < penny.r / 2:
            unmatched.remove(twin)
            if twin.face not in ("unsure", penny.face):
                pennies.append(twin if penny.face == "unsure" else replace(penny, face="unsure"))
                continue
        pennies.append(penny)
    # A steep silver coin, or half of a steep penny, can pass for an unsure penny until it is seen whole.
    judged = [*pennies, *straightened.coins]
    for old in unmatched:
        if old.face != "unsure" or all(_gap(old, coin) > max(coin.r, old.r) for coin in judged):
            pennies.append(old)
    return pennies


def _gap(one: Penny, other: Penny) -> float:
    return math.hypot(one.x - other.x, one.y - other.y)


def _as_bgr(picture: Pixels) -> Pixels:
    """Raises `VisionError` unless this is an 8-bit grey, BGR or BGRA picture."""
    if not (isinstance(picture, np.ndarray) and picture.dtype == np.uint8 and picture.size):
        raise VisionError("A picture must be a non-empty array of 8-bit pixels, as load_photo gives.")
    if picture.ndim == 2:
        return cv2.cvtColor(picture, cv2.COLOR_GRAY2BGR)
    if picture.shape[2:] not in [(3,), (4,)]:
        raise VisionError(f"An array of shape {picture.shape} is no picture. Give grey or BGR pixels.")
    return picture[..., :3]
