"""Checks the database, its disk, and the copies beside it."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

from bot.doctor.diagnosis import Diagnosis, note, ok, problem
from bot.game.model.jobs import GameJob
from bot.storage import backups, files, foreign_log, schema
from bot.storage.files import DatabaseFileError

_LEAST_FREE_BYTES = 100 * 2**20


def check(path: Path) -> Iterator[Diagnosis]:
    newest = len(schema.migrations())
    try:
        foreign_log.refuse_unless_running(path)
        version = schema.check(path, newest)
    except DatabaseFileError as error:
        yield problem(str(error))
        return
    yield ok(f"SQLite {sqlite3.sqlite_version} is new enough.")
    if version == 0:
        yield ok(f"The database {path} will be created at the first start.")
    else:
        upgrade = " The next start will back it up and upgrade it." * (version < newest)
        size = f"{path.stat().st_size / 2**20:.1f} MB"
        yield ok(f"The database {path} is sound: schema {version}, {size}.{upgrade}")
    folder = next(parent for parent in path.resolve().parents if parent.exists())
    if not folder.is_dir():
        yield problem(f"{folder} is a file, so the database cannot be kept inside it.")
    for needed in (folder, path):
        if needed.exists() and not os.access(needed, os.W_OK):
            yield problem(f"This user cannot write to {needed}.")
    free = shutil.disk_usage(folder).free
    judge = ok if free >= _LEAST_FREE_BYTES else problem
    yield judge(f"Its disk has {free / 2**20:,.0f} MB free.")
    yield from _copies(path)


def _copies(path: Path) -> Iterator[Diagnosis]:
    deletions = _deletions(path)
    for copy in backups.left_beside(path):
        if due := deletions.get(copy.name):
            yield ok(f"{copy} is from before an upgrade, and will be deleted on {_date(due)}.")
        else:
            yield note(
                f"{copy}, from {_date(copy.stat().st_mtime)}, holds members' data that /forget "
                "cannot reach. The bot will not delete it, so do that once you do not need it."
            )


def _deletions(path: Path) -> dict[str, float]:
    query = "SELECT subject, owed_from FROM jobs WHERE kind = ?"
    # A database that is new, or not yet upgraded, has no such table.
    with suppress(sqlite3.OperationalError), closing(files.open_to_read(path)) as connection:
        return dict(connection.execute(query, (GameJob.DELETE_COPY,)))
    return {}


def _date(seconds: float) -> str:
    return f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%d}"
