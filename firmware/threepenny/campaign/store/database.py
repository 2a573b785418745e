"""The SQLite file: its tables, and how to open one without harming a file that is not ours."""

import os
import sqlite3
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

from threepenny.campaign.errors import Unusable
from threepenny.campaign.store.codec import Unfit
from threepenny.campaign.store.files import BACKUP, SUSPECT, beside, set_aside, size_of
from threepenny.config.drafts import drafted

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"3pny")
SMALLEST_DATABASE_BYTES = 512
# A file this small is checked whole at every start, in a few milliseconds. A larger one is checked later.
CHECK_AT_ONCE_BYTES = 1_000_000

STANDING = "kind IN ('flip', 'roll') AND NOT undone"
EVENING = "kind = 'evening'"
SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE campaign (id TEXT NOT NULL, revision INTEGER NOT NULL, progress TEXT);
CREATE TABLE records (
    kind TEXT NOT NULL, id TEXT NOT NULL, born INTEGER NOT NULL, body TEXT NOT NULL, PRIMARY KEY (kind, id)
);
CREATE TABLE entries (
    number INTEGER PRIMARY KEY, kind TEXT NOT NULL, undone INTEGER NOT NULL, body TEXT NOT NULL
);
CREATE INDEX standing ON entries (number) WHERE {STANDING};
CREATE INDEX evenings ON entries (number) WHERE {EVENING};
"""

# How SQLite says that the disk, and not the file's content, is at fault.
_DISK_FAULTS = {
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_PERM,
}


def error_code(error: Exception) -> int:
    """SQLite's primary result code, or 0."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def is_busy(error: Exception) -> bool:
    return error_code(error) in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL)


def is_disk_fault(error: Exception) -> bool:
    return isinstance(error, OSError) or is_busy(error) or error_code(error) in _DISK_FAULTS


def connect(path: Path, options: str) -> sqlite3.Connection:
    # Only SQLite may open these files: closing any other handle to one drops the whole process's locks on it.
    name = quote(os.fsencode(path), safe="")  # SQLite refuses what `as_uri` makes of a Windows network path
    return sqlite3.connect(f"file:{name}?{options}", uri=True, isolation_level=None, check_same_thread=False)


def in_memory(source: sqlite3.Connection | None = None) -> sqlite3.Connection:
    """A copy of `source`, or a blank campaign."""
    db = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
    if source:
        source.backup(db)
    else:
        db.executescript(SCHEMA)
        db.execute("INSERT INTO campaign VALUES (?, 0, NULL)", (str(uuid.uuid4()),))
    return db


def copy(source: sqlite3.Connection, path: Path) -> None:
    with closing(connect(path, "mode=rwc")) as target:
        source.backup(target)


def is_new(path: Path) -> bool:
    """An empty file with a backup or a WAL is not new: it has been emptied."""
    if not path.exists():
        return True
    return path.is_file() and not any(size_of(beside(path, ending)) for ending in ("", "-wal", BACKUP))


def create(path: Path, blank: sqlite3.Connection) -> None:
    with drafted(path) as draft:
        copy(blank, draft)
        if size_of(beside(path, "-wal")):
            set_aside(path)


def for_writing(path: Path) -> sqlite3.Connection:
    """Open a file that `for_reading` has accepted."""
    if not os.access(path, os.W_OK):  # SQLite would quietly open it for reading, and leave read-only parts
        raise PermissionError("it may not be written to")
    db = connect(path, "mode=rw")
    with _closed_on_failure(db):
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA fullfsync = ON")  # macOS's plain fsync stops at the drive's cache
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("SELECT revision FROM campaign").fetchall()
        db.execute("PRAGMA busy_timeout = 100")  # the table does not wait for another program's write
    return db


def for_reading(path: Path) -> sqlite3.Connection:
    """Open a campaign of a format that we know, on a full or read-only disk too, or raise `Unusable`."""
    with explained(path):
        if not path.is_file():
            raise unusable(path, "is not a file", "Give a campaign's file.")
        if size_of(path) < SMALLEST_DATABASE_BYTES:  # SQLite takes a single byte for an empty database
            raise damaged(path)
        writable = os.access(path, os.W_OK)
        if beside(path, "-wal").exists():
            return _with_its_wal(path, writable)
        # Only a connection that may write clears away its -wal and -shm. This one has nothing to write.
        if writable and not beside(path, "-journal").exists():
            with _unless_the_disk_refuses():
                return _identified(path, "mode=rw")
        return _identified(path, "immutable=1")


def _with_its_wal(path: Path, writable: bool) -> sqlite3.Connection:
    """A WAL is read through the -shm file, which a full or read-only disk cannot give."""
    index = beside(path, "-shm")
    if writable or index.exists():  # else SQLite would make one with the file's own permissions
        with _unless_the_disk_refuses():
            db = _identified(path, "mode=ro")
            return db if os.access(index, os.W_OK) else _detached(db)
    return _detached(_identified(path, f"mode=ro&vfs={'win32' if os.name == 'nt' else 'unix'}-none"))


def _detached(db: sqlite3.Connection) -> sqlite3.Connection:
    """Left open, one with no locks or a read-only -shm would harm the writer once the disk recovers."""
    with closing(db):
        return in_memory(db)


@contextmanager
def _unless_the_disk_refuses() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        if is_busy(error) or not is_disk_fault(error):
            raise


def _identified(path: Path, options: str) -> sqlite3.Connection:
    db = connect(path, options)
    with _closed_on_failure(db):
        if options.endswith("-none"):
            db.execute("PRAGMA locking_mode = EXCLUSIVE")  # keeps the WAL's index in our own memory
        db.execute("PRAGMA query_only = ON")
        if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise unusable(path, "is another program's database", "Choose another file.")
        version = db.execute("PRAGMA user_version").fetchone()[0]
        if version > FORMAT:
            raise unusable(path, "is from a newer Threepenny", "Update Threepenny.")
        if version < 1:
            raise damaged(path)
    return db


def check_if_due(db: sqlite3.Connection, path: Path) -> None:
    suspect = beside(path, SUSPECT)
    if suspect.exists() or size_of(path) <= CHECK_AT_ONCE_BYTES:
        if not is_whole(db):
            raise damaged(path)
        with suppress(OSError):
            suspect.unlink()


def is_whole(db: sqlite3.Connection) -> bool:
    """SQLite checks its own pages, but not the text in them, nor that the log has every number."""
    faults = """SELECT (SELECT count(*) != 1 FROM campaign),
        (SELECT count(*) != coalesce(max(number), 0) FROM entries),
        EXISTS (SELECT 1 FROM entries WHERE NOT json_valid(body)),
        EXISTS (SELECT 1 FROM records WHERE NOT json_valid(body))"""
    try:
        pages = db.execute("PRAGMA integrity_check(1)").fetchall()
        return pages == [("ok",)] and not any(db.execute(faults).fetchone())
    except sqlite3.Error as error:
        if is_disk_fault(error):
            raise
        return False


def unusable(path: Path, fault: str, cure: str) -> Unusable:
    backup = _usable_backup(path)
    message = f"{path} {fault}, and has been left as it is. {cure}"
    if backup:
        message += f' Or go back to its backup: threepenny campaigns restore --campaign "{path}"'
    return Unusable(message, f"The campaign file {fault}.", backup)


def _usable_backup(path: Path) -> Path | None:
    backup = beside(path, BACKUP)
    with suppress(OSError, Unusable):
        if backup.is_file():
            for_reading(backup).close()
            return backup
    return None


def damaged(path: Path) -> Unusable:
    return unusable(
        path, "is damaged or is not a campaign", "Choose another campaign, or a copy of this one."
    )


@contextmanager
def explained(path: Path | None) -> Iterator[None]:
    """Turn a failure to read the file into `Unusable`."""
    try:
        yield
    except (sqlite3.Error, OSError, Unfit, UnicodeDecodeError) as error:  # SQLite may quote garbled bytes
        if path is None:
            raise
        if not is_disk_fault(error):
            raise damaged(path) from error
        reason = getattr(error, "strerror", None) or error
        raise Unusable(
            f"Cannot read {path}: {reason}. Check its permissions, and close any program that has it open.",
            "The campaign file cannot be read.",
        ) from error


@contextmanager
def _closed_on_failure(db: sqlite3.Connection) -> Iterator[None]:
    try:
        yield
    except BaseException:
        db.close()
        raise
