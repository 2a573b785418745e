"""The backup that each good start leaves, and the way back to it."""

import logging
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from threepenny.campaign.errors import CampaignError, Unusable
from threepenny.campaign.store import database
from threepenny.campaign.store.files import (
    BACKUP,
    SQLITE_PARTS,
    beside,
    free_name,
    real,
    set_aside,
    size_of,
    take_lock,
)
from threepenny.config.drafts import drafted

SPARE_BYTES = 10_000_000  # a backup must not be what fills the disk

log = logging.getLogger(__name__)


class _Mark(NamedTuple):
    id: str
    entries: int


def back_up(path: Path) -> bool:
    """Check the campaign and copy it. False if it is damaged; the old backup then stays."""
    try:
        with closing(database.for_reading(path)) as db:
            db.execute("BEGIN")  # what is copied is what was checked
            if not database.is_whole(db):
                return False
            _keep_copy(db, path)
    except (Unusable, sqlite3.Error, OSError) as error:
        log.warning("No backup of %s was taken: %s", path, error)
    return True


def restore_backup(path: Path) -> Path | None:
    """Put the backup in the campaign's place. Returns the name that the replaced file now has."""
    path = real(path)
    backup = beside(path, BACKUP)
    try:
        if not backup.is_file():
            raise CampaignError(f"{path} has no backup. Use a downloaded copy, or start a new campaign.")
        with closing(database.for_reading(backup)) as db:
            with database.explained(backup):
                if not database.is_whole(db):
                    raise database.damaged(backup)
            lock = take_lock(path)
            try:
                with drafted(path) as draft:
                    database.copy(db, draft)
                    return _keep_aside(path)
            finally:
                lock.release()
    except (sqlite3.Error, OSError) as error:
        reason = getattr(error, "strerror", None) or error
        raise CampaignError(
            f"Cannot restore {path}: {reason}. Free some space, or check the disk."
        ) from error


def _keep_aside(path: Path) -> Path | None:
    """As `set_aside`, but the database also keeps its own name until the draft replaces it.

    With no file under that name, a start after a power cut would begin a blank campaign.
    """
    if not path.exists():
        return set_aside(path)
    aside = free_name(path)
    try:
        aside.hardlink_to(path)
    except OSError:  # FAT has no links
        with drafted(aside) as draft:
            shutil.copyfile(path, draft)
    for part in filter(None, SQLITE_PARTS):
        with suppress(FileNotFoundError):
            beside(path, part).rename(beside(aside, part))
    return aside


def _keep_copy(db: sqlite3.Connection, path: Path) -> None:
    backup = beside(path, BACKUP)
    now, then = _mark(db), _mark_of(backup)
    if then and not now.entries:
        return  # so that a campaign that was deleted by mistake can still be restored
    for draft in path.parent.iterdir():
        if draft.name.startswith(f"{backup.name}.draft-"):  # left by a pulled plug
            shutil.rmtree(draft, ignore_errors=True)
    if shutil.disk_usage(path.parent).free < size_of(path) + size_of(beside(path, "-wal")) + SPARE_BYTES:
        log.warning("No backup of %s was taken: the disk is nearly full.", path)
        return
    with drafted(backup) as draft:
        database.copy(db, draft)
        if not (then and then.id == now.id and then.entries <= now.entries):  # it holds what this one lacks
            _keep_aside(backup)


def _mark(db: sqlite3.Connection) -> _Mark:
    row = db.execute("SELECT (SELECT id FROM campaign), coalesce(max(number), 0) FROM entries").fetchone()
    return _Mark(*row)


def _mark_of(backup: Path) -> _Mark | None:
    try:
        with closing(database.for_reading(backup)) as db:
            return _mark(db)
    except (Unusable, sqlite3.Error):
        return None
