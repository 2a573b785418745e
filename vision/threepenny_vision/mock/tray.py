"""What the players do at the mock tray. Each move is a generator that takes one step a frame."""

import cmath
import math
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations, pairwise, product

import numpy as np

from threepenny_vision.errors import VisionError
from threepenny_vision.media.frame import Frame
from threepenny_vision.mock import art
from threepenny_vision.mock.cards import card
from threepenny_vision.mock.faults import FAULTS
from threepenny_vision.mock.stage import Coin, Prop, Stage, Style
from threepenny_vision.pixels import Pixels
from threepenny_vision.reading.faces.designs import us_pennies

Move = Iterator[None]

MISHAPS = {
    "long-spin": "A long spin",
    "overlap": "An overlap",
    "nudge": "A nudge",
    "leftover": "A leftover",
    "die": "A die in the tray",
    "palm": "Pennies in a palm",
    "bad-camera": "A bad camera",
    "lamp": "The lamp",
    "covered": "Covered lens",
}
MOST_COINS = MOST_DICE = 6
PLACING_TRIES = 2000
MOST_QUEUED = 50
MOST_PHOTOS_QUEUED = 3
COMMON_TAILS = ("memorial", "shield", "wheat")
DICE: tuple[art.Colour, ...] = ((44, 36, 190), (225, 235, 240), (170, 90, 30), (34, 30, 30))
OUTWARD = {"bottom": 1j, "right": 1, "top": -1j, "left": -1}

# Seconds.
FLIGHT = 0.6
ADMIRE = 0.9  # a throw lies at least this long, so that each one in a queue counts
LONGEST_STEP = 0.15  # on a busy computer the moves slow down, and skip nothing


def _eased(part: float) -> float:
    return part * part * (3 - 2 * part)


def _stepped(move: Move) -> bool:
    """Take one step of a move; false once it is over."""
    return any(True for _ in move)


class MockTray:
    """Moves queue up, and play out as `frame` is called with later times. Not for several threads at once."""

    def __init__(self, seed: int | None = None, style: Style | None = None) -> None:
        self.style = style or Style()
        self.rested_at = 0.0  # when the last penny thrown came to rest
        self._rng = np.random.default_rng(seed)
        self._stage = Stage(self.style, self._rng)
        self._moves: deque[Move] = deque([self._pause(0.3)])
        self._at: float | None = None
        self._step = 0.0
        self._photo: Frame | None = None
        self._photos_asked = self._photos_shown = 0

    @property
    def busy(self) -> bool:
        return bool(self._moves)

    def frame(self, at: float) -> Frame:
        self._step, self._at = 0 if self._at is None else min(at - self._at, LONGEST_STEP), at
        while self._moves and not _stepped(self._moves[0]):
            self._moves.popleft()
        return replace(self._photo, at=at) if self._photo else self._stage.frame(at)

    def throw(self, faces: str | int) -> None:
        """Collect what lies there, then throw these faces, left to right, or this many at random."""
        self._queue(self._throw(self._faces(faces)))

    def add(self, faces: str | int) -> None:
        """Throw beside what lies there: to its right, if there is room."""
        self._queue(self._toss(self._faces(faces)))

    def roll(self, dice: Sequence[int] | int, beside: bool = False) -> None:
        """Roll these values, left to right, or this many dice. Earlier dice go first, unless `beside`."""
        count = dice if isinstance(dice, int) else len(dice)
        if not 1 <= count <= MOST_DICE or not (isinstance(dice, int) or set(dice) <= {1, 2, 3, 4, 5, 6}):
            raise VisionError(f"Cannot roll {dice!r}. Give 1 to {MOST_DICE} dice, each from 1 to 6.")
        self._queue(
            self._roll(self._rng.integers(1, 7, count).tolist() if isinstance(dice, int) else dice, beside)
        )

    def lay(self, cards: Mapping[int, Pixels], place: tuple[float, float] | None = None) -> None:
        """Lay printed tokens, by their markers, along the far edge or at a fraction of the frame."""
        self._queue(self._lay(cards, place))

    def lift(self, *markers: int) -> None:
        """Take these tokens out, or all."""
        self._queue(self._lift(markers))

    def collect(self) -> None:
        self._queue(self._collect())

    def mishap(self, name: str, faces: str | int = 3) -> None:
        """Play one of `MISHAPS`. Those that need a throw use these faces."""
        letters = self._faces(faces)
        moves: dict[str, Callable[[], Move]] = {
            "long-spin": lambda: self._throw(letters, spin=2.5),
            "overlap": lambda: self._throw(letters, overlap=True),
            "nudge": lambda: self._nudge(letters),
            "leftover": lambda: self._leftover(letters),
            "die": lambda: self._die(letters),
            "palm": lambda: self._palm(letters),
            "bad-camera": lambda: self._bad_camera(letters),
            "lamp": self._lamp,
            "covered": self._cover,
        }
        if name not in moves:
            raise VisionError(f"There is no mishap called {name!r}. Choose from {', '.join(MISHAPS)}.")
        self._queue(moves[name]())

    def show_photo(self, bgr: Pixels) -> None:
        """Lay a photo over the emptied tray, until the next move."""
        if self._photos_asked - self._photos_shown >= MOST_PHOTOS_QUEUED:
            raise VisionError("Other photos are waiting for the tray. Let them be read first.")
        self._queue(self._lay_photo(bgr))
        self._photos_asked += 1

    def _queue(self, move: Move) -> None:
        if len(self._moves) >= MOST_QUEUED:
            raise VisionError(f"{MOST_QUEUED} moves are waiting for the tray. Let it catch up.")
        self._moves.append(self._without_photo(move))

    def _faces(self, faces: str | int) -> str:
        if isinstance(faces, int) and 1 <= faces <= MOST_COINS:
            return "".join(self._rng.choice(["H", "T"], faces))
        if isinstance(faces, str) and 1 <= len(faces) <= MOST_COINS and set(faces) <= {"H", "T"}:
            return faces
        raise VisionError(f"Cannot throw {faces!r}. Give 1 to {MOST_COINS} pennies, or faces such as HHT.")

    def _during(self, seconds: float) -> Iterator[float]:
        """How much of this time has passed at each frame, ending with 1."""
        passed = 0.0
        while passed < seconds:
            passed += self._step
            yield min(passed / seconds, 1)

    def _pause(self, seconds: float) -> Move:
        for _ in self._during(seconds):
            yield

    def _without_photo(self, move: Move) -> Move:
        if self._photo:
            self._photo = None
            yield from self._pause(ADMIRE)
        yield from move

    def _lay_photo(self, bgr: Pixels) -> Move:
        self._stage.coins = []
        self._photos_shown += 1
        self._photo = Frame.of(bgr, 0, photo=self._photos_shown)
        yield from self._pause(2 * ADMIRE)

    def _throw(self, faces: str, spin: float = 0.0, overlap: bool = False) -> Move:
        yield from self._collect()
        yield from self._toss(faces, spin, overlap)

    def _toss(self, faces: str, spin: float = 0.0, overlap: bool = False) -> Move:
        if len(self._stage.coins) + len(faces) > MOST_COINS:
            yield from self._collect()
        size, rng = self.style.penny_px, self._rng
        places = self._free_places(len(faces), overlap)
        coins = [self._mint(face, place) for face, place in zip(faces, places, strict=True)]
        spins = rng.uniform(0.1, 0.3, len(coins))
        spins[rng.integers(len(coins))] += spin
        flights = [
            self._flight(coin, self._outside(coin.place, size) + size * rng.uniform(-1, 1), seconds)
            for coin, seconds in zip(coins, spins, strict=True)
        ]
        self._stage.coins += coins
        while flights := [flight for flight in flights if _stepped(flight)]:
            self.rested_at = self._at or 0.0
            yield
        yield from self._pause(ADMIRE)

    def _flight(self, coin: Coin, start: complex, spin: float) -> Move:
        """Tumble in with two bounces, then wobble on the rim ever faster and flatter."""
        place, turn, axis = coin.place, coin.turn, self._rng.uniform(0, math.pi)
        tumbles = math.tau * self._rng.integers(1, 3)
        for part in self._during(FLIGHT * self._rng.uniform(0.8, 1)):
            left = 1 - part
            coin.place = place + (start - place) * left**2
            coin.lift = 2 * left * abs(math.cos(2.5 * math.pi * part))
            coin.tilt, coin.axis, coin.turn = 0.9 + tumbles * left, axis - 2 * left, turn - 1 - 4 * left
            yield
        for part in self._during(spin):
            left = 1 - part
            coin.tilt = min(0.9 + spin / 5, 1.4) * math.sqrt(left)
            coin.axis, coin.turn = axis + spin * (9 * part + 5 * part**2), turn - (1 + 2 * spin) * left
            coin.place = place + cmath.rect(0.1 * self.style.penny_px * left, coin.axis)
            yield

    def _mint(self, face: str, place: complex) -> Coin:
        designs, age = us_pennies().designs, self._rng.random()
        head = next(design for design in designs if design.face == "heads")
        tails = [design for design in designs if design.name.lower() in COMMON_TAILS]
        sides = [art.copper(design.portrait, age) for design in (head, tails[self._rng.integers(len(tails))])]
        up, down = sides if face == "H" else sides[::-1]
        return Coin(up, down, place, self._rng.uniform(0, math.tau))

    def _free_places(self, count: int, overlap: bool = False, room: float = 1.05) -> list[complex]:
        """Places clear of what lies there, in a plain left-to-right order. Single pennies go rightwards."""
        (width, height), size, rng = self.style.size, self.style.penny_px, self._rng
        lying = [coin.place for coin in self._stage.coins]
        dice = [die.place for die in self._stage.dice]
        left, right = 1.2 * size, width - 1.2 * size
        if count == 1 and len(lying) < 3 and not dice:
            third = (right - left) / 3
            left, right = left + third * len(lying), left + third * (len(lying) + 1)
        for _ in range(PLACING_TRIES):
            places = [
                complex(x, rng.uniform(2.6 * size if self._stage.cards else size, height - size))
                for x in sorted(rng.uniform(left, right, count))
            ]
            pairs = list(combinations(range(count), 2))
            if overlap and pairs:
                places[1] = places[0] + cmath.rect(size * rng.uniform(0.6, 0.8), rng.uniform(-0.3, 0.3))
                pairs.remove((0, 1))
            gaps = [places[one] - places[other] for one, other in pairs]
            gaps += [place - other for place, other in product(places, lying)]
            if (
                all(abs(gap) > room * size and abs(gap.real) > 0.2 * size for gap in gaps)
                and all(one.real < other.real for one, other in pairwise(places))
                and all(abs(place - die) > 1.3 * size for place, die in product(places, dice))
            ):
                break
        return places

    def _outside(self, place: complex, beyond: float) -> complex:
        """Past the players' edge of the tray, level with a place."""
        width, height = self.style.size
        return {
            "bottom": complex(place.real, height + beyond),
            "right": complex(width + beyond, place.imag),
            "top": complex(place.real, -beyond),
            "left": complex(-beyond, place.imag),
        }[self.style.edge]

    def _reach(self, place: complex, seconds: float) -> Move:
        start = self._stage.hand
        if start is None:
            start = self._outside(place, art.HAND_REACH * self.style.penny_px)
        for part in self._during(seconds):
            self._stage.hand = start + (place - start) * _eased(part)
            yield

    def _withdraw(self) -> Move:
        if self._stage.hand is not None:
            yield from self._reach(
                self._outside(self._stage.hand, art.HAND_REACH * self.style.penny_px), 0.25
            )
            self._stage.hand = None
            yield from self._pause(0.2)

    def _collect(self, leave: Sequence[Coin | Prop] = ()) -> Move:
        stage = self._stage
        for coin in sorted(stage.coins, key=lambda coin: coin.place.real):
            if coin not in leave:
                yield from self._reach(coin.place, 0.25 if stage.hand is None else 0.13)
                stage.coins.remove(coin)
        for die in list(stage.dice):
            if die not in leave:
                yield from self._reach(die.place, 0.2)
                stage.dice.remove(die)
        yield from self._withdraw()

    def _nudge(self, faces: str) -> Move:
        if not self._stage.coins:
            yield from self._toss(faces)
        size, coins = self.style.penny_px, self._stage.coins
        coin = coins[self._rng.integers(len(coins))]
        others = [other.place for other in coins if other is not coin]
        start, turn = coin.place, coin.turn
        ends = [start + cmath.rect(0.45 * size, angle) for angle in self._rng.uniform(0, math.tau, 8)]
        end = max(ends, key=lambda end: min((abs(end - other) for other in others), default=0))
        behind = OUTWARD[self.style.edge] * 4.2 * size  # from the middle fingertip to the palm
        yield from self._reach(start + behind, 0.4)
        for part in self._during(0.3):
            coin.place, coin.turn = start + (end - start) * _eased(part), turn + 0.5 * part
            self._stage.hand = coin.place + behind
            yield
        yield from self._withdraw()
        yield from self._pause(ADMIRE)

    def _leftover(self, faces: str) -> Move:
        if len(self._stage.coins) < 2:
            yield from self._throw(faces)
        yield from self._collect(leave=self._stage.coins[:1])
        yield from self._pause(0.4)
        yield from self._toss(self._faces(2))

    def _die(self, faces: str) -> Move:
        yield from self._collect()
        yield from self._roll([int(self._rng.integers(1, 7))])
        yield from self._toss(faces)

    def _roll(self, values: Sequence[int], beside: bool = False) -> Move:
        stage, size, rng = self._stage, self.style.penny_px, self._rng
        if not beside or len(stage.dice) + len(values) > MOST_DICE:
            yield from self._collect(leave=stage.coins)
        colour, places = DICE[rng.integers(len(DICE))], self._free_places(len(values), room=1.3)
        turns, lying = rng.uniform(0, math.tau, len(values)), list(stage.dice)
        for part in self._during(FLIGHT):
            left = (1 - part) ** 2
            stage.dice = lying + [
                Prop(
                    art.die(
                        0.85 * size, colour, int(rng.integers(1, 7)) if part < 1 else value, turn + 6 * left
                    ),
                    place + (self._outside(place, size) - place) * left,
                )
                for value, place, turn in zip(values, places, turns, strict=True)
            ]
            self.rested_at = self._at or 0.0
            yield
        yield from self._pause(ADMIRE)

    def _lay(self, cards: Mapping[int, Pixels], at: tuple[float, float] | None) -> Move:
        stage, (width, height), size = self._stage, self.style.size, self.style.penny_px
        laid: dict[int, Prop] = {}
        for marker, printed in cards.items():
            others = [prop.place for key, prop in (stage.cards | laid).items() if key != marker]
            row = [complex(x, size) for x in np.arange(0.9 * size, width - 0.8 * size, 1.65 * size).tolist()]
            free = (spot for spot in row if all(abs(spot - other) > 1.5 * size for other in others))
            x, y = (
                min(max(part * side, size), side - size)
                for part, side in zip(at or (0, 0), (width, height), strict=True)
            )
            if (place := complex(x, y) if at else next(free, None)) is not None:
                laid[marker] = Prop(card(printed, size, self._rng.uniform(-0.1, 0.1)), place)
        if laid:
            yield from self._reach(next(iter(laid.values())).place, 0.3)
            stage.cards |= laid
            yield from self._withdraw()
            yield from self._pause(0.3)

    def _lift(self, markers: Sequence[int]) -> Move:
        for marker in [key for key in self._stage.cards if key in markers or not markers]:
            yield from self._reach(self._stage.cards[marker].place, 0.25)
            del self._stage.cards[marker]
        yield from self._withdraw()
        yield from self._pause(0.3)

    def _palm(self, faces: str) -> Move:
        """Hold the pennies still over the tray for all to see, and then throw them."""
        stage, size = self._stage, self.style.penny_px
        yield from self._collect()
        places = [cmath.rect(0.66 * size, 0.5 + math.tau * third / 3) for third in range(3)]
        stage.in_palm = [
            self._mint(face, place) for face, place in zip(self._faces(len(faces)), places, strict=False)
        ]
        yield from self._reach(complex(*self.style.size) / 2, 0.4)
        yield from self._pause(2)
        yield from self._withdraw()
        stage.in_palm = []
        yield from self._toss(faces)

    def _bad_camera(self, faces: str) -> Move:
        self._stage.fault = FAULTS[self._rng.integers(len(FAULTS))]
        yield from self._throw(faces)
        yield from self._pause(ADMIRE)
        self._stage.fault = None

    def _lamp(self) -> Move:
        self._stage.light = 0.55 if self._stage.light == 1 else 1.0
        yield from self._pause(0.5)

    def _cover(self) -> Move:
        light = self._stage.light
        for start, end, stay in ((light, 0.02, 2.0), (0.02, light, ADMIRE)):
            for part in self._during(0.2):
                self._stage.light = start * (1 - part) + end * part
                yield
            yield from self._pause(stay)
