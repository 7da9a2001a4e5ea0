import sqlite3
from contextlib import closing

import pytest

from bot.storage import backups, files, schema
from bot.storage.files import DatabaseFileError

FIRST = "CREATE TABLE notes (text); INSERT INTO notes VALUES ('kept');"
SECOND = "ALTER TABLE notes ADD COLUMN size DEFAULT 1;"


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "bot.db"
    schema.migrate(path, [FIRST])
    return path


def rows(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("SELECT * FROM notes").fetchall()


def test_an_upgrade_backs_up_first(path):
    schema.migrate(path, [FIRST, SECOND])
    assert (schema.check(path, 2), rows(path)) == (2, [("kept", 1)])
    copy = path.with_name("bot.db.v1.backup")
    assert (schema.check(copy, 2), rows(copy)) == (1, [("kept",)])


def test_a_script_may_end_with_a_comment(path):
    schema.migrate(path, [FIRST, "-- nothing", SECOND])
    assert rows(path) == [("kept", 1)]


def test_a_failed_upgrade_changes_nothing(path):
    with pytest.raises(DatabaseFileError, match="no such table"):
        schema.migrate(path, [FIRST, SECOND, "DELETE FROM notes; DROP TABLE missing;"])
    assert (schema.check(path, 3), rows(path)) == (1, [("kept",)])


def test_an_up_to_date_database_is_not_copied(path):
    schema.migrate(path, [FIRST])
    assert list(path.parent.glob("*.backup")) == []


def make_newer(path):
    schema.migrate(path, [FIRST, SECOND])


def make_foreign(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA application_id = 7")


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (make_newer, "newer release"),
        (make_foreign, "not a Ninefold database"),
        (lambda path: path.write_text("my shopping list\n" * 20), "corrupt, or not a database"),
        (lambda path: path.write_bytes(path.read_bytes()[:4096] + b"\xff" * 4096), "corrupt"),
    ],
)
def test_an_unusable_file_is_refused_untouched(path, spoil, words):
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(DatabaseFileError, match=words):
        schema.migrate(path, [FIRST])
    assert path.read_bytes() == before


def test_a_backup_holds_what_is_committed_and_nothing_else(path):
    copy = path.with_name("copy.db")
    with closing(sqlite3.connect(path)) as running:
        running.execute("INSERT INTO notes VALUES ('in the log')")
        running.commit()
        running.execute("INSERT INTO notes VALUES ('half done')")
        backups.back_up(path, copy)
    assert rows(copy) == [("kept",), ("in the log",)]


def test_a_backup_replaces_only_an_earlier_backup(path):
    letter, copy = path.with_name("letter.txt"), path.with_name("copy.db")
    letter.write_text("Dear reader")
    backups.back_up(path, copy)
    backups.back_up(path, copy)
    another_bots = path.with_name("another.db")
    schema.migrate(another_bots, [FIRST])
    for destination, words in (
        (letter, "is not a backup"),
        (another_bots, "is not a backup"),
        (path, "the database itself"),
        (path.parent, "is not a backup"),
        (path.parent / "missing" / "copy.db", "folder exists"),
    ):
        with pytest.raises(DatabaseFileError, match=words):
            backups.back_up(path, destination)
    assert (letter.read_text(), rows(path)) == ("Dear reader", [("kept",)])
    assert list(path.parent.glob("*.partial")) == []


@pytest.mark.parametrize("use", [files.claim, lambda path: schema.check(path, 1)])
def test_an_old_sqlite_is_refused_before_anything_is_made(use, tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(DatabaseFileError, match=r"has SQLite 3\.34\.1, and Ninefold needs 3\.35"):
        use(tmp_path / "data" / "bot.db")
    assert list(tmp_path.iterdir()) == []


async def test_each_key_is_declared_first_and_in_order(database):
    """Otherwise SQLite 3.40's check can report a NULL that is not there, and stop every start."""
    query = """
        SELECT tables.name, columns.cid + 1 = columns.pk
        FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns
        WHERE tables.sql LIKE '%WITHOUT ROWID' AND columns.pk"""
    keys = await database.reader.all(query)
    assert keys
    assert [table for table, is_in_place in keys if not is_in_place] == []
