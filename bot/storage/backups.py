"""Copies the database, and finds the copies that the bot has left beside it. All of it blocks."""

import os
import re
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot.storage import files
from bot.storage.files import DatabaseFileError

OnProgress = Callable[[float], None]
"""This is told what share of a copy has been made."""
_PAGES_A_STEP = 2000
_LEFT_BESIDE = r"\.(v\d+\.backup|replaced-[\d-]+)"


def unwatched(share: float) -> None:
    """Ignore the progress."""


def back_up(path: Path, destination: Path, on_progress: OnProgress = unwatched) -> None:
    """Write a consistent copy, even while the bot runs. It appears whole or not at all."""
    files.require_file(path)
    if destination.exists():
        if destination.samefile(path):
            raise DatabaseFileError("That is the database itself. Name another file.")
        if destination.is_dir() or (
            destination.stat().st_size and not files.is_backup(destination)
        ):
            raise DatabaseFileError(f"{destination} exists and is not a backup. Name another file.")
    with draft_of(destination) as draft:
        with files.explained(path), closing(files.open_to_read(path)) as source:
            copy(source, path, draft, on_progress)
        draft.replace(destination)


@contextmanager
def draft_of(destination: Path) -> Iterator[Path]:
    """Make an empty file beside it, which is deleted unless it has been renamed."""
    draft = files.beside(destination, f".{os.getpid()}.partial")
    with files.explained(destination):
        draft.touch(mode=files.OWNER_ONLY)
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def copy(source: sqlite3.Connection, name: Path, draft: Path, on_progress: OnProgress) -> None:
    """Copy and check a database. `name` is what to call it if it is corrupt."""
    # Outside a transaction, the copy would start again each time that the bot wrote.
    source.execute("BEGIN")
    source.execute("SELECT count(*) FROM sqlite_master").fetchone()
    with closing(sqlite3.connect(draft)) as made:
        source.backup(
            made,
            pages=_PAGES_A_STEP,
            progress=lambda _, left, pages: on_progress(1 - left / max(pages, 1)),
        )
        source.rollback()
        made.execute("PRAGMA journal_mode = DELETE")
        (verdict,) = made.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise files.corrupt(name, verdict)


def left_beside(path: Path) -> list[Path]:
    """Return the copies from before upgrades, and the databases that restores have replaced."""
    pattern = re.escape(path.name) + _LEFT_BESIDE
    return sorted(each for each in path.parent.glob("*") if re.fullmatch(pattern, each.name))
