"""Checks, migrates, copies and locks the database as a file. All of it blocks."""

import json
import logging
import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from importlib import resources
from pathlib import Path

from bot.rules import MoveError, Side, likeness, read_record
from bot.rules.daily import NO_TIE_BREAK, TieBreak
from bot.storage import hashes

log = logging.getLogger(__name__)

APPLICATION_ID = 0x4E494E45  # "NINE"
OLDEST_SQLITE = (3, 35, 0)
"""This version is the first with RETURNING."""
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_OWNER_ONLY = 0o600
_WAL_FORMAT = 2


class DatabaseFileError(Exception):
    """The file cannot be used. The message tells the operator what to do."""


def migrations() -> list[str]:
    """Return the scripts in order. A database's version is the number of them that it has had."""
    folder = resources.files("bot.storage") / "migrations"
    scripts = sorted((file for file in folder.iterdir() if file.name.endswith(".sql")), key=str)
    return [script.read_text(encoding="utf-8") for script in scripts]


def check(path: Path, newest: int) -> int:
    """Return the version of a sound database, or 0 if it is new. Changes nothing."""
    _require_sqlite()
    with _explained(path):
        if not path.exists():
            return 0
        with closing(_open_to_read(path)) as connection:
            (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
            (owner,) = connection.execute("PRAGMA application_id").fetchone()
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            (tables,) = connection.execute("SELECT count(*) FROM sqlite_master").fetchone()
    if verdict != "ok":
        raise _corrupt(path, verdict)
    if version > newest and owner == APPLICATION_ID:
        raise DatabaseFileError(
            f"{path} was written by a newer release of Ninefold (schema {version}; this release "
            f"knows {newest}). It was left untouched. Upgrade, or restore an older backup."
        )
    if tables and owner != APPLICATION_ID:
        raise DatabaseFileError(
            f"{path} is not a Ninefold database. It was left untouched. "
            "Set `database` to another file."
        )
    return int(version) if tables else 0


def migrate(path: Path, scripts: Sequence[str]) -> None:
    """Create or upgrade the database, all or nothing, after a backup of any data it holds."""
    version = check(path, len(scripts))
    if 0 < version < len(scripts):
        copy = path.with_name(f"{path.name}.v{version}.backup")
        log.info("Upgrading the database to schema %d, after a backup to %s", len(scripts), copy)
        back_up(path, copy)
    with _explained(path):
        if not path.exists():
            path.touch(mode=_OWNER_ONLY)
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            if version < len(scripts):
                _upgrade(connection, scripts, version)
            connection.execute("PRAGMA journal_mode = WAL")


def back_up(path: Path, destination: Path) -> None:
    """Write a consistent copy, even while the bot runs. It appears whole or not at all."""
    if not path.is_file():
        raise DatabaseFileError(f"There is no database at {path}.")
    if destination.exists():
        if destination.samefile(path):
            raise DatabaseFileError("That is the database itself. Name another file.")
        if not _is_backup(destination):
            raise DatabaseFileError(f"{destination} exists and is not a backup. Name another file.")
    partial = destination.with_name(f"{destination.name}.{os.getpid()}.partial")
    with _explained(destination):
        partial.touch(mode=_OWNER_ONLY)
    try:
        with (
            _explained(path),
            closing(_open_to_read(path)) as source,
            closing(sqlite3.connect(partial)) as copy,
        ):
            source.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
            (verdict,) = copy.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise _corrupt(path, verdict)
        partial.replace(destination)
    finally:
        partial.unlink(missing_ok=True)


def claim(path: Path) -> sqlite3.Connection:
    """Keep a second bot off this database until the connection closes or the process dies."""
    _require_sqlite()
    with _explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        lock = sqlite3.connect(f"{path}.lock", timeout=2, check_same_thread=False)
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


def _upgrade(connection: sqlite3.Connection, scripts: Sequence[str], version: int) -> None:
    def report(step: int) -> None:
        if version:
            log.info("Upgrading: schema %d of %d", step, len(scripts))

    connection.create_function("report", 1, report)
    connection.create_function("guarded_key", 1, _guarded_key)
    connection.create_function("tie_break", 2, _tie_break)
    connection.create_function("player_key", 2, hashes.player_key)
    # A huge transaction is five times slower in the write-ahead log. Another reader keeps it there.
    with suppress(sqlite3.OperationalError):
        connection.execute("PRAGMA journal_mode = DELETE")
    # Dropping a table to rebuild it must not empty others, nor leave what /forget cannot erase.
    connection.executescript("PRAGMA foreign_keys = OFF; PRAGMA secure_delete = ON")
    # It must be one script, because `executescript` commits whatever came before it.
    steps = enumerate(scripts[version:], version + 1)
    upgrades = "\n".join(f"SELECT report({step}); {script}" for step, script in steps)
    connection.executescript(
        f"BEGIN IMMEDIATE; {upgrades}\n"
        f"PRAGMA application_id = {APPLICATION_ID};"
        f"PRAGMA user_version = {len(scripts)}; COMMIT;"
    )


def _guarded_key(record: str) -> str | None:
    try:
        return likeness.guarded_key(read_record(record))
    except MoveError:
        return None  # A damaged game must not stop the upgrade. Its clock's job reports it.


def _tie_break(record: str | None, winner: str | None) -> str:
    try:
        parts = TieBreak.of(read_record(record or ""), Side(winner) if winner else None)
    except MoveError:
        parts = NO_TIE_BREAK  # Its game is damaged or gone.
    return json.dumps(parts)


def _require_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        found, needed = (
            ".".join(map(str, version)) for version in (sqlite3.sqlite_version_info, OLDEST_SQLITE)
        )
        raise DatabaseFileError(
            f"This Python has SQLite {found}, and Ninefold needs {needed} or later. "
            "Upgrade the system's SQLite, or use a Python that brings its own."
        )


def _open_to_read(path: Path) -> sqlite3.Connection:
    """An upgrade that was killed leaves a journal, and SQLite must write to roll that back."""
    mode = "rw" if Path(f"{path}-journal").exists() else "ro"
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode={mode}", uri=True)


def _is_backup(path: Path) -> bool:
    """A database that a bot has opened has a write-ahead log, and a backup has none."""
    if not path.is_file():
        return False
    with _explained(path), path.open("rb") as file:
        header = file.read(72)
    return not header or (header[68:] == APPLICATION_ID.to_bytes(4) and header[18] != _WAL_FORMAT)


def _corrupt(path: Path, detail: object) -> DatabaseFileError:
    return DatabaseFileError(
        f"{path} is corrupt, or not a database ({' '.join(str(detail).split())}). "
        "It was left untouched. Restore a backup, or set `database` to another file."
    )


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE:
            raise _corrupt(path, error) from error
        raise DatabaseFileError(
            f"Cannot use {path}: {error}. Check that its folder exists, is writable and has room."
        ) from error
