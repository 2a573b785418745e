"""The SQLite file: its tables, and how to open one without harming a file that is not ours."""

import os
import sqlite3
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from threepenny.campaign.errors import Unusable
from threepenny.campaign.files import BACKUP, SUSPECT, beside, drafted, set_aside, size_of

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"3pny")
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
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_PROTOCOL,
}


def error_code(error: Exception) -> int:
    """SQLite's primary result code, or 0."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def is_disk_fault(error: Exception) -> bool:
    return isinstance(error, OSError) or error_code(error) in _DISK_FAULTS


def connect(path: Path, options: str) -> sqlite3.Connection:
    # Only SQLite may open these files: closing any other handle to one drops the whole process's locks on it.
    uri = f"{path.absolute().as_uri()}?{options}"
    return sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False)


def in_memory() -> sqlite3.Connection:
    return sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)


def lay_out(db: sqlite3.Connection) -> sqlite3.Connection:
    db.executescript(f"BEGIN; {SCHEMA} INSERT INTO campaign VALUES ('{uuid.uuid4()}', 0, NULL); COMMIT;")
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
        raise PermissionError(path)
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
        if not size_of(path):
            raise damaged(path)
        for options in _ways_to_read(path):
            try:
                return _identified(path, options)
            except sqlite3.Error as error:
                if not is_disk_fault(error):
                    raise
                failure = error
        raise failure


def _ways_to_read(path: Path) -> list[str]:
    """Reading a WAL file takes shared memory, which a full or read-only disk cannot give: hence the second way."""
    if beside(path, "-wal").exists():
        return ["mode=ro", f"mode=ro&vfs={'win32' if os.name == 'nt' else 'unix'}-none"]
    # Only a connection that may write clears away its -wal and -shm. This one has nothing to write.
    tidy = os.access(path, os.W_OK) and not beside(path, "-journal").exists()
    return ["mode=rw", "immutable=1"] if tidy else ["immutable=1"]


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
        if not is_sound(db):
            raise damaged(path)
        with suppress(OSError):
            suspect.unlink()


def is_sound(db: sqlite3.Connection) -> bool:
    return bool(db.execute("PRAGMA quick_check(1)").fetchall() == [("ok",)])


def unusable(path: Path, fault: str, cure: str) -> Unusable:
    backup = beside(path, BACKUP)
    short = f"The campaign file {fault}."
    message = f"{path} {fault}, and has been left as it is. {cure}"
    if not os.path.isfile(backup) or not size_of(backup):  # noqa: PTH113 (Path's raises if access is denied)
        return Unusable(message, short)
    return Unusable(
        f'{message} To go back to its backup: threepenny campaigns restore --campaign "{path}"', short, backup
    )


def damaged(path: Path) -> Unusable:
    return unusable(
        path, "is damaged or is not a campaign", "Choose another campaign, or a copy of this one."
    )


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn a failure to read the file into `Unusable`."""
    try:
        yield
    except (sqlite3.Error, OSError) as error:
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
