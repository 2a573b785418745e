"""Every key that lets someone in: the FM's phone, the players' code, and each seat."""

import hmac
import logging
import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from threepenny.config import private_files
from threepenny.drivers.system.hotspot import Network
from threepenny.errors import ThreepennyError
from threepenny.web.serving.limits import MOST_SEATS

FILE = "seats.json"
KEY_BYTES = 16  # 22 letters, so the longest address is 52 bytes; a version 3 QR code holds 53

log = logging.getLogger(__name__)


def new_key() -> str:
    return secrets.token_urlsafe(KEY_BYTES)


def same_key(given: str, key: str) -> bool:
    return bool(key) and hmac.compare_digest(given.encode(), key.encode())


@dataclass(frozen=True)
class Seat:
    """A player's phone, or a big screen. Number 0 stands for the players' code itself."""

    number: int
    key: str
    is_screen: bool = False
    characters: dict[str, str] = field(default_factory=dict)  # an id, by campaign


@dataclass(frozen=True)
class Kept:
    """While any seat lives, this outlasts a restart."""

    port: int = 0
    phone_port: int = 0
    phone_key: str = ""  # the FM's; empty while Phone is off
    join_key: str = field(default_factory=new_key)
    seats: tuple[Seat, ...] = ()
    last_number: int = 0
    hotspot: Network | None = None  # the Pi's own Wi-Fi, if the seats are on it


class Seats:
    """Any thread may read `kept`, which each change replaces."""

    def __init__(self, changed: Callable[[], None]) -> None:
        stored = private_files.load(FILE, Kept)
        self.kept = stored if stored.seats else Kept()
        self._changed, self._lock = changed, threading.RLock()

    def find(self, key: str) -> Seat | None:
        kept = self.kept
        return next((seat for seat in (Seat(0, kept.join_key), *kept.seats) if same_key(key, seat.key)), None)

    def taken(self, campaign: str) -> dict[str, Seat]:
        """By the id of each character who has one."""
        return {seat.characters[campaign]: seat for seat in self.kept.seats if campaign in seat.characters}

    def check_room(self, seat: Seat | None = None) -> None:
        if not (seat and seat.number) and len(self.kept.seats) >= MOST_SEATS:
            raise ThreepennyError(f"All {MOST_SEATS} seats are taken. The FM can end one, under Seats.")

    def add_screen(self) -> Seat:
        with self._lock:
            return self._add(is_screen=True)

    def sit(self, seat: Seat, campaign: str, character: str) -> Seat:
        """Whoever comes by the players' code gets a new seat, with a key of its own."""
        with self._lock:
            if self.taken(campaign).get(character, seat).number != seat.number:
                raise ThreepennyError("That character has a seat already. The FM can end it, under Seats.")
            seat = seat if seat.number else self._add()
            seat = replace(seat, characters=seat.characters | {campaign: character})
            self.change(seats=tuple(seat if old.number == seat.number else old for old in self.kept.seats))
            return seat

    def end(self, number: int) -> None:
        with self._lock:
            self.change(seats=tuple(seat for seat in self.kept.seats if seat.number != number))

    def end_all(self) -> None:
        """The players' code ends with them."""
        self.change(seats=(), join_key=new_key())

    def change(self, **changes: Any) -> None:
        """It holds now, even if the disk then refuses it."""
        with self._lock:
            before, self.kept = self.kept, replace(self.kept, **changes)
            if self.kept != before and (before.seats or self.kept.seats):
                try:
                    private_files.save(FILE, self.kept if self.kept.seats else Kept(join_key=""))
                except ThreepennyError as error:
                    log.warning("%s Seats will not outlast a restart.", error)
        self._changed()

    def _add(self, is_screen: bool = False) -> Seat:
        self.check_room()
        seat = Seat(self.kept.last_number + 1, new_key(), is_screen)
        self.change(seats=(*self.kept.seats, seat), last_number=seat.number)
        return seat
