"""Notices a write-ahead log that belongs to another file.

SQLite applies whatever log it finds. So a backup that is copied over a killed bot's database is
silently undone, or is blended with the old one and still passes every check.
"""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.storage import files
from bot.storage.files import DatabaseFileError

GENERATION, GENERATION_IN_FILE = "generation", "generation-in-file"
"""These are keys in `meta`. The bot counts the first up, and the second once a checkpoint has put
the first in the file. So the file that a log belongs to has a generation between the log's two."""


def exists(path: Path) -> bool:
    """Ask only while no bot is running there."""
    log = files.beside(path, "-wal")
    with files.explained(path):
        if not (log.exists() and log.stat().st_size):
            return False
        if not path.exists() or files.is_backup(path):
            return True
    try:
        with closing(files.open_without_log(path)) as alone:
            in_file = _number(alone, GENERATION)
        with closing(files.open_to_read(path)) as logged:
            least, most = _number(logged, GENERATION_IN_FILE), _number(logged, GENERATION)
    except sqlite3.DatabaseError:
        return (
            False  # A kill can leave a file that is whole only with its log. Damage is found later.
        )
    return not least <= in_file <= most


def refuse(path: Path) -> None:
    if not exists(path):
        return
    cause = "was copied in beside" if path.exists() else "is missing, and has left"
    raise DatabaseFileError(
        f"{path} {cause} the write-ahead log of an earlier database, {path.name}-wal. Using that "
        "log would undo or damage a backup, so both were left untouched. Put the backup in place "
        f"with `ninefold restore FILE`. If {path.name} is the backup, FILE can be that."
    )


def refuse_unless_running(path: Path) -> None:
    """A bot that is running has looked already."""
    if not files.is_claimed(path):
        refuse(path)


def _number(connection: sqlite3.Connection, key: str) -> int:
    row = connection.execute("SELECT value FROM meta WHERE key = ?", (key,)).fetchone()
    return int(row[0]) if row else 0
