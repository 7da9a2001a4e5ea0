"""Checks and migrates the database's schema. All of it blocks."""

import json
import logging
import sqlite3
from collections.abc import Sequence
from contextlib import closing, suppress
from importlib import resources
from pathlib import Path

from bot.rules import MoveError, Side, likeness, read_record
from bot.rules.daily import NO_TIE_BREAK, TieBreak
from bot.storage import backups, files, hashes
from bot.storage.files import APPLICATION_ID, DatabaseFileError

log = logging.getLogger(__name__)


def migrations() -> list[str]:
    """Return the scripts in order. A database's version is the number of them that it has had."""
    folder = resources.files("bot.storage") / "migrations"
    scripts = sorted((file for file in folder.iterdir() if file.name.endswith(".sql")), key=str)
    return [script.read_text(encoding="utf-8") for script in scripts]


def check(path: Path, newest: int) -> int:
    """Return the version of a sound database, or 0 if it is new. Changes nothing."""
    files.require_sqlite()
    with files.explained(path):
        if not path.exists():
            return 0
        with closing(files.open_to_read(path)) as connection:
            (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
            if verdict != "ok":
                raise files.corrupt(path, verdict)
            return version_of(connection, path, newest)


def version_of(connection: sqlite3.Connection, path: Path, newest: int) -> int:
    """Return 0 for an empty database. Refuse another program's, or a later release's."""
    (owner,) = connection.execute("PRAGMA application_id").fetchone()
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    (tables,) = connection.execute("SELECT count(*) FROM sqlite_master").fetchone()
    if version > newest and owner == APPLICATION_ID:
        raise DatabaseFileError(
            f"{path} was written by a newer release of Ninefold (schema {version}; this release "
            f"knows {newest}). It was left untouched. Upgrade, or restore an older backup."
        )
    if tables and owner != APPLICATION_ID:
        raise DatabaseFileError(
            f"{path} is not a Ninefold database. It was left untouched. Name another file."
        )
    return int(version) if tables else 0


def require_newest(path: Path) -> None:
    """Only the bot upgrades a database, since an older bot may be running on it."""
    files.require_file(path)
    newest = len(migrations())
    with files.explained(path), closing(files.open_to_read(path)) as connection:
        if version_of(connection, path, newest) < newest:
            raise DatabaseFileError(
                f"{path} is not yet upgraded for this release. Start the bot, which does that."
            )


def migrate(path: Path, scripts: Sequence[str]) -> Path | None:
    """Create or upgrade the database, all or nothing. Return the copy made before an upgrade."""
    version, copy = check(path, len(scripts)), None
    if 0 < version < len(scripts):
        copy = files.beside(path, f".v{version}.backup")
        log.info("Upgrading the database to schema %d, after a backup to %s", len(scripts), copy)
        backups.back_up(path, copy)
    with files.explained(path):
        if not path.exists():
            path.touch(mode=files.OWNER_ONLY)
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            if version < len(scripts):
                _upgrade(connection, scripts, version)
            connection.execute("PRAGMA journal_mode = WAL")
    return copy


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
