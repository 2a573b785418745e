"""The backup that each good start leaves, and the way back to it."""

import logging
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from threepenny.campaign import database
from threepenny.campaign.errors import CampaignError, Unusable
from threepenny.campaign.files import BACKUP, beside, drafted, set_aside, size_of, take_lock

SPARE_BYTES = 10_000_000  # a backup must not be what fills the disk

log = logging.getLogger(__name__)


def back_up(path: Path) -> bool:
    """Check the campaign and copy it. False if it is damaged; the old backup then stays."""
    try:
        with closing(database.for_reading(path)) as db:
            db.execute("BEGIN")  # what is copied is what was checked
            if not _is_whole(db):
                return False
            _keep_copy(db, path)
    except Unusable as error:
        log.warning("No backup was taken. %s", error)
        return bool(isinstance(error.__cause__, Exception) and database.is_disk_fault(error.__cause__))
    except (sqlite3.Error, OSError) as error:
        log.warning("No backup of %s was taken: %s", path, error)
        return database.is_disk_fault(error)
    return True


def restore_backup(path: Path) -> Path | None:
    """Put the backup in the campaign's place. Returns the name that the replaced file now has."""
    path = path.resolve()
    backup = beside(path, BACKUP)
    if not backup.is_file():
        raise CampaignError(f"{path} has no backup. Use a copy that you downloaded, or start a new campaign.")
    try:
        with closing(database.for_reading(backup)) as db:
            with database.explained(backup):
                if not _is_whole(db):
                    raise database.damaged(backup)
            lock = take_lock(path)
            try:
                with drafted(path) as draft:
                    database.copy(db, draft)
                    return set_aside(path)
            finally:
                lock.release()
    except (sqlite3.Error, OSError) as error:
        reason = getattr(error, "strerror", None) or error
        raise CampaignError(
            f"Cannot restore {path}: {reason}. Free some space, or check the disk."
        ) from error


def _is_whole(db: sqlite3.Connection) -> bool:
    """SQLite checks its own pages, but not the text in them, nor that the log has every number."""
    if db.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
        return False
    faults = """SELECT (SELECT count(*) != 1 FROM campaign),
        (SELECT count(*) != coalesce(max(number), 0) FROM entries),
        EXISTS (SELECT 1 FROM entries WHERE NOT json_valid(body)),
        EXISTS (SELECT 1 FROM records WHERE NOT json_valid(body))"""
    return not any(db.execute(faults).fetchone())


def _keep_copy(db: sqlite3.Connection, path: Path) -> None:
    backup = beside(path, BACKUP)
    now, then = _mark(db), _mark_of(backup)
    if now[2] == 0:
        return  # nothing to keep, and a campaign that was deleted by mistake can still be restored
    for draft in path.parent.iterdir():
        if draft.name.startswith(f"{backup.name}.draft-"):  # left by a pulled plug
            shutil.rmtree(draft, ignore_errors=True)
    if shutil.disk_usage(path.parent).free < size_of(path) + size_of(beside(path, "-wal")) + SPARE_BYTES:
        log.warning("No backup of %s was taken: the disk is nearly full.", path)
        return
    with drafted(backup) as draft:
        database.copy(db, draft)
        grew_from_it = then and then[0] == now[0] and then[1] <= now[1] and then[2] <= now[2]
        if not grew_from_it:
            set_aside(backup)


def _mark(db: sqlite3.Connection) -> tuple[str, int, int]:
    """Which campaign this is, its revision, and its last entry."""
    last = "SELECT coalesce(max(number), 0) FROM entries"
    mark: tuple[str, int, int] = db.execute(f"SELECT id, revision, ({last}) FROM campaign").fetchone()
    return mark


def _mark_of(backup: Path) -> tuple[str, int, int] | None:
    try:
        with closing(database.for_reading(backup)) as db:
            return _mark(db)
    except (Unusable, sqlite3.Error):
        return None
