"""Puts a backup in the database's place. All of it blocks."""

import os
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from bot.storage import backups, files, foreign_log, meta, schema
from bot.storage.files import DatabaseFileError


def restore(
    path: Path, backup: Path, on_progress: backups.OnProgress = backups.unwatched
) -> Path | None:
    """Return where the database that it replaced has been kept, if there was one."""
    files.require_file(backup)
    if files.is_claimed(path):
        raise DatabaseFileError(f"The bot is running on {path}. Stop it first.")
    with closing(files.claim(path)), backups.draft_of(path) as draft, files.explained(path):
        opener = files.open_without_log if foreign_log.exists(backup) else files.open_to_read
        with files.explained(backup), closing(opener(backup)) as source:
            if not schema.version_of(source, backup, len(schema.migrations())):
                raise DatabaseFileError(f"{backup} is empty, so nothing was restored.")
            backups.copy(source, backup, draft, on_progress)
        if path.exists() and not (files.is_backup(path) or foreign_log.exists(path)):
            _carry_role_holders(path, draft)
        _give_to_the_bots_user(path, draft)
        kept = _set_aside(path)
        draft.replace(path)
    return kept


def _carry_role_holders(replaced: Path, draft: Path) -> None:
    """Discord still has the roles that were given since the backup, and will not list them."""
    secret = f"SELECT value FROM meta WHERE key = '{meta.Key.SECRET}'"
    with (
        suppress(sqlite3.DatabaseError),  # One is damaged or too old, so the bot will search.
        closing(files.open_to_read(replaced)) as old,
        closing(sqlite3.connect(draft)) as new,
        new,
    ):
        if old.execute(secret).fetchone() == new.execute(secret).fetchone():
            holders = old.execute("SELECT server_id, player_id, role_id FROM role_holders")
            new.executemany("REPLACE INTO role_holders VALUES (?, ?, ?)", holders)
            new.execute("REPLACE INTO meta VALUES (?, '')", (meta.Key.ROLES_CARRIED,))


def _give_to_the_bots_user(path: Path, draft: Path) -> None:
    """The bot could not open what root had restored for it."""
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        owner = (path if path.exists() else path.parent).stat()
        for made in (draft, files.beside(path, ".lock")):
            os.chown(made, owner.st_uid, owner.st_gid)


def _set_aside(path: Path) -> Path | None:
    """Its log goes with it, under a name that SQLite will find."""
    stamp = f"{datetime.now(UTC):%Y-%m-%d}"
    names = (files.beside(path, f".replaced-{stamp}-{number}") for number in count(1))
    kept = next(name for name in names if not name.exists())
    for suffix in ("", "-wal", "-journal"):
        with suppress(FileNotFoundError):
            files.beside(path, suffix).rename(files.beside(kept, suffix))
    files.beside(path, "-shm").unlink(missing_ok=True)
    return kept if kept.exists() else None
