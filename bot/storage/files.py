"""Locks and opens the database's file, and words what can be wrong with it. All of it blocks."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

APPLICATION_ID = 0x4E494E45  # "NINE"
OLDEST_SQLITE = (3, 35, 0)
"""This version is the first with RETURNING."""
OWNER_ONLY = 0o600
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_WAL_FORMAT = 2


class DatabaseFileError(Exception):
    """The file cannot be used. The message tells the operator what to do."""


def beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


def claim(path: Path) -> sqlite3.Connection:
    """Keep a second bot off this database until the connection closes or the process dies."""
    require_sqlite()
    with explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        lock = sqlite3.connect(beside(path, ".lock"), timeout=2, check_same_thread=False)
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            lock.close()
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise DatabaseFileError(
                f"Another Ninefold is already running on {path}. Stop it first."
            ) from None
    return lock


def is_claimed(path: Path) -> bool:
    """Tell whether a bot is running on this database."""
    lock = beside(path, ".lock")
    with explained(lock):
        if not lock.exists():
            return False
        try:
            with closing(sqlite3.connect(_uri(lock, "mode=ro"), uri=True, timeout=0)) as connection:
                connection.execute("PRAGMA user_version")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            return True
    return False


def require_file(path: Path) -> None:
    with explained(path):
        if not path.is_file():
            raise DatabaseFileError(f"There is no database at {path}.")


def open_to_read(path: Path) -> sqlite3.Connection:
    """An upgrade that was killed leaves a journal, and SQLite must write to roll that back."""
    mode = "rw" if beside(path, "-journal").exists() else "ro"
    return sqlite3.connect(_uri(path, f"mode={mode}"), uri=True)


def open_without_log(path: Path) -> sqlite3.Connection:
    """Read the file alone, whatever write-ahead log lies beside it."""
    return sqlite3.connect(_uri(path, "immutable=1"), uri=True)


def is_backup(path: Path) -> bool:
    """A database that a bot has opened is marked as having a write-ahead log. A backup is not."""
    with explained(path):
        if not path.is_file():
            return False
        with path.open("rb") as file:
            header = file.read(72)
    return header[68:] == APPLICATION_ID.to_bytes(4) and header[18] != _WAL_FORMAT


def require_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        found, needed = (
            ".".join(map(str, version)) for version in (sqlite3.sqlite_version_info, OLDEST_SQLITE)
        )
        raise DatabaseFileError(
            f"This Python has SQLite {found}, and Ninefold needs {needed} or later. "
            "Upgrade the system's SQLite, or use a Python that brings its own."
        )


def corrupt(path: Path, detail: object) -> DatabaseFileError:
    return DatabaseFileError(
        f"{path} is corrupt, or not a database ({' '.join(str(detail).split())}). "
        "It was left untouched. Put a backup in place with `ninefold restore FILE`, "
        "or set `database` to another file."
    )


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE:
            raise corrupt(path, error) from error
        raise DatabaseFileError(
            f"Cannot use {path}: {error}. Check that its folder exists, is writable and has room."
        ) from error


def _uri(path: Path, query: str) -> str:
    return f"{path.resolve().as_uri()}?{query}"
