"""The game as rows. This knows no field of it by name, only that each is one record or records by id."""

import json
from collections.abc import Iterable, Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, get_args, get_origin, get_type_hints

from threepenny.campaign.changes import differences, taken_back
from threepenny.campaign.entry import Change, Entry
from threepenny.campaign.store import codec
from threepenny_rules.model.game import Game

Key = tuple[str, str]  # a field of the game, and a record's id
ONLY = ""  # the id of a field that is one record
LAST_IDS = ("last_ids", ONLY)  # no entry's change, since an undo must not free an id

_FIELDS = get_type_hints(Game)
_BY_ID = {kind for kind, hint in _FIELDS.items() if get_origin(hint) is dict}
_TYPES = {kind: get_args(hint)[1] if kind in _BY_ID else hint for kind, hint in _FIELDS.items()}


class Row(NamedTuple):
    born: (
        int  # the entry that made it. Release 0.1 used ids again, so this tells a record from its forerunner.
    )
    body: str


@dataclass(frozen=True)
class Records:
    """A game and its rows. Each change makes a new one, which shares the records that stayed the same."""

    game: Game
    rows: Mapping[Key, Row]
    unwritten: Mapping[Key, Row | None]  # since it was last settled; None is a row to delete

    @classmethod
    def load(cls, rows: Iterable[tuple[str, str, int, str]]) -> "Records":
        stored = {(kind, key): Row(born, body) for kind, key, born, body in rows}
        return cls(Game(), {}, {})._with(stored).settled()

    def changed_to(self, game: Game, number: int) -> tuple["Records", tuple[Change, ...]]:
        """The records after entry `number` has made them into `game`, and what it changed."""
        rows: dict[Key, Row | None] = {}
        changes: list[Change] = []
        for key, old, new in _unequal(self.game, game):
            row = self.rows.get(key) or Row(0, "{}")
            if key == LAST_IDS:
                rows[key] = Row(0, codec.dumps(new))
            elif new is None:
                rows[key] = None
                changes.append(Change("removed", key, before=json.loads(row.body), born=row.born))
            elif old is None:
                rows[key] = Row(number, codec.dumps(new))
                changes.append(Change("added", key, after=codec.of(new)))
            else:
                body = codec.of(new)
                changes += differences(key, codec.of(old), body)
                rows[key] = Row(row.born, codec.dumps(_over(json.loads(row.body), body)))
        return self._with(rows), tuple(changes)

    def without(self, entry: Entry) -> "Records":
        """The records with this entry's changes taken back."""
        rows: dict[Key, Row | None] = {}
        game = replace(self.game, last_ids=deepcopy(self.game.last_ids))
        for change in reversed(entry.changes):
            kind, name, *within = change.path
            key = (kind, name)
            row = rows.get(key, self.rows.get(key))
            if not within and change.how == "removed":
                if row and name.isdecimal():  # its id has gone to a newcomer, and both must live
                    key = (kind, game.new_id(kind))
                if not row or name.isdecimal():
                    rows[key] = Row(change.born, codec.dumps(change.before))
            elif not row or row.born > entry.number:
                continue  # the FM has removed it since
            elif not within and change.how == "added":
                rows[key] = None
                if kind in _BY_ID and name.isdecimal():
                    game.last_ids.note(kind, name)
            else:
                body = taken_back(json.loads(row.body), tuple(within), change)
                rows[key] = Row(row.born, codec.dumps(body))
        if game.last_ids != self.game.last_ids:
            rows[LAST_IDS] = Row(0, codec.dumps(game.last_ids))
        return self._with(rows)

    def settled(self) -> "Records":
        return replace(self, unwritten={})

    def _with(self, changed: Mapping[Key, Row | None]) -> "Records":
        """Records are built from their rows, so what is in play is just what the next start will read."""
        if not changed:
            return self
        rows = dict(self.rows)
        kinds = {kind for kind, _ in changed} & _TYPES.keys()
        fields = {kind: dict(_records(self.game, kind)) for kind in kinds}
        for (kind, name), row in changed.items():
            if row is None:
                rows.pop((kind, name), None)
                fields.get(kind, {}).pop(name, None)
            else:
                rows[kind, name] = row
                if kind in fields:
                    fields[kind][name] = codec.loads(row.body, _TYPES[kind])
        values = {kind: _in_order(each) if kind in _BY_ID else each[ONLY] for kind, each in fields.items()}
        return Records(replace(self.game, **values), rows, {**self.unwritten, **changed})


def _records(game: Game, kind: str) -> Mapping[str, Any]:
    value = getattr(game, kind)
    return value if kind in _BY_ID else {ONLY: value}


def _unequal(old: Game, new: Game) -> Iterator[tuple[Key, Any, Any]]:
    for kind in _FIELDS:
        before, after = _records(old, kind), _records(new, kind)
        if before != after:
            for name in {**before, **after}:
                was, now = before.get(name), after.get(name)
                if was is not now and was != now:
                    yield (kind, name), was, now


def _over(stored: Any, body: Any) -> Any:
    """Keeps the fields that a later release has added to a record."""
    return stored | body if isinstance(stored, dict) and isinstance(body, dict) else body


def _in_order(records: dict[str, Any]) -> Any:
    """So that a record which an undo brings back has its old place in the menus."""
    if not all(name.isdecimal() for name in records):
        return records
    return {name: records[name] for name in sorted(records, key=int)}
