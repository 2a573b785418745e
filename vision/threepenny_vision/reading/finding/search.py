"""Work through a picture's candidate circles, sorting them into pennies, silver coins and unread things."""

import statistics
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from threepenny_vision.penny import MOST_PENNIES, Face
from threepenny_vision.pixels import Pixels
from threepenny_vision.reading.faces import glare
from threepenny_vision.reading.faces.decision import FAINT_RIM, FaceReader, FaceReading
from threepenny_vision.reading.faces.designs import SILVER_WIDTHS
from threepenny_vision.reading.faces.matching import Match
from threepenny_vision.reading.finding.circles import COIN_STRENGTH, Circle, circles_of_any_size
from threepenny_vision.reading.finding.outline import outline_of
from threepenny_vision.reading.finding.rims import Cutout, as_found, cut_out, cut_out_tilted, taken_as_round
from threepenny_vision.reading.finding.tilt import ellipse_near

# Which candidates are looked at. Strengths are those of `Circle`.
PATIENCE = 45  # candidates in a row that are no coin, before the weaker rest are left alone
HASTY_LOOKS = 8  # candidates in all that show no known design, in a hasty search
HASTY_WHOLENESS = 0.6  # the share of a faint ring's rim that must show then; a fingertip shows half
ECHO = 0.36  # the share of a coin's strength that a ring gets just from touching it
SAME_PLACE = 0.5  # centres this many radii apart are one coin
MIN_WHOLENESS = 0.25  # the share of a rim that must show, for its face to be tried
PLAIN_STRENGTH = 0.5  # A ring this strong is well centred, and of the right size.
MIN_UNREAD_STRENGTH = 0.2  # A weaker ring counts only if its face is read.
MIN_STRENGTH_BESIDE_A_THROW = 0.16  # Once three pennies are read, weaker rings are left alone.

LARGE_SIZES = (1.4, 2.2)  # of a penny's width; a half dollar is 1.6, and an old dollar 2
LARGE_WHOLENESS = 0.6  # Its rim is lost where it lies on other coins.

# Which are taken for tilted coins.
MIN_TILTED_STRENGTH = 0.16  # the least that a ring gets from a coin at 50 degrees
TILTED_GAIN = 1.2  # times the ring's strength; among many ellipses, one always fits a little better
TILTED_WHOLENESS = 0.6  # of the ellipse; a fingertip shows half of one


@dataclass(frozen=True)
class Thing:
    """A candidate that was looked at. `circle` is its design's if that was read, and otherwise its rim's."""

    circle: Circle
    cutout: Cutout
    reading: FaceReading
    covered: bool = False  # Another coin lies on it.

    @property
    def face(self) -> Face:
        return self.reading.face or "unsure"

    @property
    def long_radius(self) -> float:
        """Of the rim, in pixels. A tilt leaves it as it is."""
        return self.cutout.zoom * float(np.linalg.norm(self.cutout.rim[:, :2], 2))

    @property
    def pose(self) -> Pixels:
        """The 2x3 matrix that takes the unit disc to the thing, in the picture's pixels."""
        return self.cutout.in_picture(self.reading.match.pose if self.reading.face else self.cutout.rim)

    @property
    def is_plain_coin(self) -> bool:
        return self.cutout.is_round and self.circle.strength > COIN_STRENGTH


class Search:
    """What has been found in one picture so far. A `hasty` search tries only the plainest rings."""

    def __init__(self, bgr: Pixels, faces: FaceReader, *, hasty: bool = False) -> None:
        self.pennies: list[Thing] = []
        self.silver: list[Thing] = []
        self.unread: list[Thing] = []
        self.bgr = bgr
        self._faces, self._hasty = faces, hasty
        self._coins: list[Circle] = []

    @property
    def known(self) -> list[Thing]:
        return self.pennies + self.silver

    @property
    def penny_radius(self) -> float | None:
        """In pixels, as the pennies that were read give it or, failing them, the silver coins."""
        coins = self.pennies or [coin for coin in self.silver if coin.is_plain_coin]
        radii = [radius_of_a_penny(coin) for coin in coins]
        return statistics.median(radii) if radii else None

    def examine(self, circles: Iterable[Circle], *, sized: bool = False) -> None:
        """For circles that come strongest first. If `sized`, they have a penny's width."""
        fruitless, known_before, looks = 0, len(self.known), 0
        for circle in circles:
            if fruitless > PATIENCE:
                break
            if self._hasty and looks - (len(self.known) - known_before) >= HASTY_LOOKS:
                break
            if sized and len(self.pennies) >= MOST_PENNIES and circle.strength < MIN_STRENGTH_BESIDE_A_THROW:
                break
            if is_taken(circle, self.known) or any(_is_echo(circle, coin) for coin in self._coins):
                continue
            thing = (self._plain_penny_at(circle) if sized else None) or self._thing_at(circle)
            looks += 1
            fruitless = 0 if thing and self._keep(thing) else fruitless + 1

    def examine_for_faces(self, circles: Iterable[Circle]) -> None:
        """Look at circles so small that any speck or letter makes one. Only a face that is read counts."""
        unread = list(self.unread)
        self.examine(circles)
        self.unread, self._coins = unread, [coin.circle for coin in self.known]

    def examine_stains(self, radius: float) -> None:
        """Look where glare has left a penny of this radius no rim."""
        for circle in glare.stains(self.bgr, radius):
            if not is_taken(circle, self.known):
                cutout = as_found(self.bgr, circle)
                reading = self._faces.read(cutout, rimless=True)
                self._keep(
                    Thing(cutout.circle(reading.match.pose) if reading.face else circle, cutout, reading)
                )

    def large_coins(self, radius: float) -> list[Thing]:
        """Coins too large to have been sought, such as a dollar. None is sought if all was read."""
        if not self.unread or min(self.bgr.shape[:2]) < 2 * LARGE_SIZES[0] * radius:
            return []
        coins: list[Thing] = []
        for circle in circles_of_any_size(self.bgr, LARGE_SIZES[0] * radius):
            if circle.strength < COIN_STRENGTH:
                break
            if circle.r < LARGE_SIZES[1] * radius and not is_taken(circle, [*self.known, *coins]):
                cutout = cut_out(self.bgr, circle)
                rim = cutout.circle(cutout.rim, circle.strength)
                if cutout.wholeness > LARGE_WHOLENESS and rim.r > LARGE_SIZES[0] * radius:
                    coins.append(Thing(rim, cutout, FaceReading(Match(0, 0, cutout.rim))))
        return coins

    def _plain_penny_at(self, circle: Circle) -> Thing | None:
        """Most pennies on a tray are read at their ring, which saves fitting the rim."""
        if circle.strength < PLAIN_STRENGTH:
            return None
        cutout = taken_as_round(self.bgr, circle)
        if not (reading := self._faces.read_if_plain(cutout)):
            return None
        return Thing(cutout.circle(reading.match.pose, circle.strength), cutout, reading)

    def _thing_at(self, circle: Circle) -> Thing | None:
        cutout = cut_out(self.bgr, circle)
        if cutout.wholeness < FAINT_RIM and circle.strength > COIN_STRENGTH and outline_of(cutout).is_square:
            return None
        if not cutout.is_round and circle.strength > MIN_TILTED_STRENGTH:
            ellipse, squash = ellipse_near(self.bgr, circle)
            if ellipse.strength > max(COIN_STRENGTH, TILTED_GAIN * circle.strength):
                tilted = cut_out_tilted(self.bgr, ellipse, squash)
                if tilted.wholeness > max(TILTED_WHOLENESS, cutout.wholeness):
                    circle, cutout = ellipse, tilted
        rim = cutout.circle(cutout.rim, circle.strength)
        if cutout.wholeness < MIN_WHOLENESS or any(rim.is_like(other.circle) for other in self.unread):
            return None
        if self._hasty and cutout.wholeness < HASTY_WHOLENESS and circle.strength < PLAIN_STRENGTH:
            return None
        reading = self._faces.read(cutout)
        if not (reading.face or reading.silver or cutout.is_round) and circle.strength > COIN_STRENGTH:
            # On a ground of its own colour, a coin's lettering can be a plainer ring than its rim.
            unfitted = as_found(self.bgr, circle)
            if (second := self._faces.read(unfitted)).face:
                cutout, reading = unfitted, second
        reading = self._faces.read_closely(self.bgr, cutout, reading)
        return Thing(
            cutout.circle(reading.match.pose, circle.strength) if reading.face else rim, cutout, reading
        )

    def _keep(self, thing: Thing) -> bool:
        """File the thing, and say whether it is a coin."""
        is_known = bool(thing.reading.face or thing.reading.silver)
        if is_known and not is_taken(thing.circle, self.pennies):
            (self.pennies if thing.reading.face else self.silver).append(thing)
        elif not is_known and thing.circle.strength > MIN_UNREAD_STRENGTH:
            self.unread.append(thing)
        if is_coin := is_known or thing.is_plain_coin:
            self._coins.append(thing.circle)
        return is_coin


def radius_of_a_penny(coin: Thing) -> float:
    """In pixels, where this penny or silver coin lies."""
    return coin.circle.r / (SILVER_WIDTHS[coin.reading.silver] if coin.reading.silver else 1)


def is_taken(circle: Circle, coins: Sequence[Thing]) -> bool:
    """Whether one of the coins lies at this circle, or all round it."""
    return any(circle.gap(c.circle) < max(SAME_PLACE * c.circle.r, c.circle.r - circle.r) for c in coins)


def _is_echo(circle: Circle, coin: Circle) -> bool:
    """Whether a weak ring owes its votes to a coin's rim or relief. A round tray is too large to count."""
    weak = circle.strength < ECHO * coin.strength
    return weak and coin.r < 4 * circle.r and circle.gap(coin) < coin.r + 1.2 * circle.r
