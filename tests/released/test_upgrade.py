"""Upgrading from the first release: killed part-way, and with its boards still in Discord."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from itertools import count
from pathlib import Path
from unittest.mock import patch

import pytest
from simcord.results import to_discord_message

from bot.storage import schema
from tests.simulated.world import World, answer

FIRST = Path(__file__).with_name("schema-1.sqlite")
KILLED_AT_A_STATEMENT = """
import itertools, os, pathlib, sqlite3, sys
from bot.storage import schema

statements, connect = itertools.count(), sqlite3.connect

def doomed(*arguments, **options):
    connection = connect(*arguments, **options)
    connection.execute("PRAGMA cache_size = 1")  # So that it has written, as a large one would.
    connection.set_trace_callback(lambda _: next(statements) == int(sys.argv[2]) and os._exit(9))
    return connection

sqlite3.connect = doomed
schema.migrate(pathlib.Path(sys.argv[1]), schema.migrations())
"""


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return list(connection.iterdump())


def copy_into(folder):
    folder.mkdir()
    return Path(shutil.copy(FIRST, folder / "ninefold.db"))


def test_a_kill_at_any_statement_leaves_a_whole_database_that_the_next_start_upgrades(tmp_path):
    scripts, clean = schema.migrations(), copy_into(tmp_path / "clean")
    before = dump(clean)
    schema.migrate(clean, scripts)
    after = dump(clean)
    for statement in count():
        path = copy_into(tmp_path / str(statement))
        command = [sys.executable, "-c", KILLED_AT_A_STATEMENT, path, str(statement)]
        if (status := subprocess.run(command, check=False).returncode) == 0:
            break
        left = status, schema.check(path, len(scripts)), dump(path)
        assert left == (9, 1, before) or left == (9, len(scripts), after)
        schema.migrate(path, scripts)
        assert dump(path) == after
        assert dump(path.with_name("ninefold.db.v1.backup")) == before
    assert statement > "".join(scripts[1:]).count(";")


def test_an_upgrade_logs_each_step_and_a_new_database_none(tmp_path, caplog):
    scripts = schema.migrations()
    caplog.set_level("INFO", schema.__name__)
    schema.migrate(tmp_path / "new.db", scripts)
    assert not caplog.messages
    schema.migrate(copy_into(tmp_path / "old"), scripts)
    newest = len(scripts)
    assert caplog.messages[1:] == [
        f"Upgrading: schema {n} of {newest}" for n in range(2, newest + 1)
    ]


@pytest.fixture
async def world(tmp_path):
    """The simulated server in which that database was made, so its ids are the same."""
    async with World(tmp_path / "empty.db") as world:
        await world.stop()
        world.database = copy_into(tmp_path / "data")
        await world.start()
        yield world
        world.env.raise_errors()


async def posted_board(world, game_id, tap):
    """Puts back the game's thread, and a board with one of the release's buttons."""
    backend = world.backend
    ((channel_id, board_id),) = await world.sql(
        "SELECT channel_id, message_id FROM games JOIN boards ON game_id = id WHERE id = ?", game_id
    )
    if channel_id != world.channel.id:
        with patch.object(backend, "snowflake", return_value=channel_id):
            backend.create_thread(world.channel.id, "Game", backend.bot_user.id)
    button = {"type": 2, "style": 2, "label": "Tap", "custom_id": tap}
    with patch.object(backend, "snowflake", return_value=board_id or backend.snowflake()):
        message = backend.create_message(
            channel_id, backend.bot_user.id, components=[{"type": 1, "components": [button]}]
        )
    await world.env.settle()
    return to_discord_message(world.env, message)


@pytest.mark.parametrize(
    ("player", "tap", "record", "replies"),
    [
        ("alice", "1:move:e66cb0e4b3f4d5:2:a7", "ultimate e5 d6 a7", 1),
        ("alice", "1:move:760e819bc924c3:2:a1", "ultimate e5 d4 a1", 0),
        ("bob", "1:move:822ce47cc74107:4:a7", "ultimate i9 h9 f8 i5 g4 a2 a4 a3 a7", 1),
    ],
    ids=["practice", "match", "daily"],
)
async def test_a_posted_button_plays_on_in_each_mode(world, player, tap, record, replies):
    board = await posted_board(world, tap.split(":")[2], tap)
    shown = world.position(answer(await getattr(world, player).click(board, label="Tap")))
    assert shown.record.startswith(record)
    assert len(shown.moves) == len(record.split()[1:]) + replies


def test_another_program_reading_the_database_does_not_stop_an_upgrade(tmp_path):
    path, scripts = copy_into(tmp_path / "data"), schema.migrations()
    with closing(sqlite3.connect(path)) as other:
        other.execute("PRAGMA journal_mode = WAL")
        other.execute("SELECT count(*) FROM games").fetchall()
        schema.migrate(path, scripts)
        assert other.execute("PRAGMA user_version").fetchone() == (len(scripts),)
