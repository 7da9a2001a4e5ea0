"""Restoring a backup, and what happens to one that is copied into place by hand."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.storage import backups, files, restoring
from bot.storage.database import Database
from bot.storage.files import DatabaseFileError

RELEASED = Path(__file__).parents[1] / "released"


async def write(database, note):
    async with database.transaction() as sql:
        await sql.insert("meta", {"key": "note", "value": note}, verb="REPLACE")


async def note_in(path):
    database = Database(path)
    await database.open()
    try:
        return await database.reader.value("SELECT value FROM meta WHERE key = 'note'")
    finally:
        await database.close()


@pytest.fixture
async def killed(tmp_path):
    """The files of a killed bot, beside a backup and a plain copy from earlier."""
    database, path = Database(tmp_path / "running" / "bot.db"), tmp_path / "bot.db"
    await database.open()
    await write(database, "before")
    await database.count_a_generation()
    backups.back_up(database.path, tmp_path / "backup.db")
    with (
        closing(sqlite3.connect(database.path)) as source,
        closing(sqlite3.connect(tmp_path / "plain.db")) as plain,
    ):
        source.backup(plain)
    await database.count_a_generation()
    await write(database, "after")
    for suffix in ("", "-wal", "-shm"):
        shutil.copy(files.beside(database.path, suffix), files.beside(path, suffix))
    await database.close()
    return path


async def test_a_killed_bots_own_log_is_used(killed):
    assert await note_in(killed) == "after"


@pytest.mark.parametrize("copy", ["backup.db", "plain.db"])
async def test_a_copy_over_a_killed_bots_database_is_noticed_and_can_be_restored(killed, copy):
    shutil.copy(killed.with_name(copy), killed)
    log = files.beside(killed, "-wal")
    before = killed.read_bytes(), log.read_bytes()
    for beside_the_bot in (False, True):
        with pytest.raises(DatabaseFileError, match="ninefold restore"):
            await Database(killed).open(beside_the_bot=beside_the_bot)
    assert (killed.read_bytes(), log.read_bytes()) == before
    restoring.restore(killed, killed)
    assert await note_in(killed) == "before"


async def test_a_log_with_no_database_is_not_taken_for_a_new_one(killed):
    killed.unlink()
    with pytest.raises(DatabaseFileError, match="is missing"):
        await Database(killed).open()
    assert restoring.restore(killed, killed.with_name("backup.db")) is None
    assert await note_in(killed) == "before"


async def test_what_is_replaced_is_kept_whole_each_time(killed):
    backup, shares = killed.with_name("backup.db"), []
    untouched = backup.read_bytes()
    first = restoring.restore(killed, backup, shares.append)
    assert await note_in(killed) == "before"
    second = restoring.restore(killed, first)
    assert [await note_in(each) for each in (killed, first, second)] == ["after", "after", "before"]
    assert (backups.left_beside(killed), shares[-1]) == ([first, second], 1)
    assert backup.read_bytes() == untouched


async def test_a_damaged_database_can_be_replaced(killed):
    killed.write_bytes(b"\xff" * 9000)
    kept = restoring.restore(killed, killed.with_name("backup.db"))
    assert (kept.read_bytes(), await note_in(killed)) == (b"\xff" * 9000, "before")


async def test_it_refuses_while_the_bot_runs(database):
    with pytest.raises(DatabaseFileError, match="Stop it first"):
        restoring.restore(database.path, RELEASED / "schema-6.sqlite")


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda whole: b"", "is empty"),
        (lambda whole: b"my shopping list\n" * 20, "corrupt, or not a database"),
        (lambda whole: whole[: len(whole) // 2], "corrupt"),
        (lambda whole: whole[:-8192] + b"\xff" * 8192, "corrupt"),
        (lambda whole: whole[:60] + (999).to_bytes(4) + whole[64:], "newer release"),
        (lambda whole: whole[:68] + b"ELSE" + whole[72:], "not a Ninefold database"),
    ],
)
async def test_a_bad_backup_is_named_and_changes_nothing(killed, spoil, words):
    backup = killed.with_name("backup.db")
    backup.write_bytes(spoil(backup.read_bytes()))
    with pytest.raises(DatabaseFileError, match=rf"backup\.db .*{words}"):
        restoring.restore(killed, backup)
    assert (backups.left_beside(killed), [*killed.parent.glob("*.partial")]) == ([], [])
    assert await note_in(killed) == "after"


@pytest.mark.parametrize("version", [1, 6])
def test_an_old_backup_is_left_for_its_own_release_to_open(killed, version):
    restoring.restore(killed, RELEASED / f"schema-{version}.sqlite")
    with closing(sqlite3.connect(killed)) as restored:
        assert restored.execute("PRAGMA user_version").fetchone() == (version,)


def test_the_database_keeps_its_owner(killed):
    owner = 1234 if os.geteuid() == 0 else os.geteuid()
    os.chown(killed, owner, -1)
    restoring.restore(killed, killed.with_name("backup.db"))
    assert (killed.stat().st_uid, killed.stat().st_mode & 0o777) == (owner, 0o600)


async def test_a_backup_gets_to_its_end_while_the_bot_writes(database, tmp_path, monkeypatch):
    monkeypatch.setattr(backups, "_PAGES_A_STEP", 5)
    shares = []
    with closing(sqlite3.connect(database.path, isolation_level=None)) as bot:

        def write_meanwhile(share):
            assert share > max(shares, default=0)
            shares.append(share)
            bot.execute("REPLACE INTO meta VALUES ('note', ?)", (share,))

        backups.back_up(database.path, tmp_path / "copy.db", write_meanwhile)
    assert (len(shares) > 5, await note_in(tmp_path / "copy.db")) == (True, None)
