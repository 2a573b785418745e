"""The FM's Party page, as records that are sent only when they have changed."""

import secrets
import threading
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from threepenny_rules.model import foes, sheets, traits
from threepenny_rules.model.game import Game


class PartyView:
    """A page names the stamp of its last answer. One from another run of the device gets everything."""

    def __init__(self) -> None:
        self._lock, self._run = threading.Lock(), secrets.token_hex(4)
        self._game: Game | None = None
        self._edition = 0
        self._records: dict[str, tuple[int, Any]] = {}  # each with the edition that last changed it

    def since(self, game: Game, stamp: str) -> dict[str, Any]:
        with self._lock:
            if game is not self._game:
                self._game, self._edition, old = game, self._edition + 1, self._records
                self._records = {
                    key: old[key] if key in old and old[key][1] == record else (self._edition, record)
                    for key, record in _records(game)
                }
            run, _, edition = stamp.partition("-")
            known = int(edition) if run == self._run and edition.isdecimal() and len(edition) < 12 else 0
            changed = {key: record for key, (at, record) in self._records.items() if at > known}
            return {"stamp": f"{self._run}-{self._edition}", "changed": changed}


def _records(game: Game) -> Iterator[tuple[str, Any]]:
    """Under the name of each kind are its ids, in order."""
    for kind in ("characters", "traits", "races", "factions", "foes"):
        yield kind, list(getattr(game, kind))
    purse = f"Purse {game.clock.purse} SP" * bool(game.is_full and game.clock.purse)
    clock = ". ".join(filter(None, (sheets.clock_line(game), purse)))
    yield "game", {"full": game.is_full, "round": game.battle.round, "clock": clock}
    for key, who in game.characters.items():
        name, *lines = sheets.sheet(game, key)
        yield f"characters/{key}", {"name": name, "role": who.role, "living": who.living, "lines": lines}
    for key, trait in game.traits.items():
        yield f"traits/{key}", {"title": traits.title(game, trait), **vars(trait)}
    for key, race in game.races.items():
        yield f"races/{key}", {"lines": sheets.race_sheet(race)}
    for key, faction in game.factions.items():
        yield f"factions/{key}", asdict(faction)
    for key, foe in game.foes.items():
        yield f"foes/{key}", {"values": foes.values(foe), "stands": foe.stands, "fled": foe.fled}
