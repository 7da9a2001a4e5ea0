"""Fills a database with games in progress and finished ones, and gives each table its board."""

import random
import sqlite3
import time
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from zoneinfo import ZoneInfo

from bot.features.daily.model import DailyJob
from bot.features.daily.play import attempts
from bot.features.matches.model.match import Match
from bot.features.practice.model import Practice
from bot.game.model.clock import Pace
from bot.game.model.game import Ending
from bot.game.model.location import Board, Location
from bot.game.model.seat import Computer, Player
from bot.game.model.settings import Server
from bot.game.services import Services, new_id
from bot.game.store import members, servers, writing
from bot.rules import Quantum, Side, Ultimate
from bot.rules.levels import Level
from bot.storage import jobs
from bot.storage.database import Database
from tests.games import random_game
from tests.loopback import clocks, messages
from tests.loopback.model import Channel, Message, snowflake

_GAMES_TO_DRAW_FROM = 2000
_LONG_PAST = 60
"""Seconds. A deadline that fell while the bot was down would be put off."""


async def seed(path, tables, finished_each, reminders_in=None):
    """`reminders_in` has, for each table, how soon its match's reminder is due."""
    database, now, chance = Database(path), datetime.now(UTC), random.Random(0)
    played = {}
    await database.open()
    async with database.transaction() as sql:
        for number, table in enumerate(tables):
            family = table.options.get("game", table.command)
            key = (family + str(table.options.get("size", "")), number % _GAMES_TO_DRAW_FROM)
            *positions, end = played[key] = played.get(key) or random_game(*key)
            game = _game(table, chance.choice([p for p in positions if p.turn is Side.X]), now)
            if reminders_in:
                gone = game.clock.warn_at - now - reminders_in[number]
                game = game.with_fresh_clock(now - gone)
            for player in game.people:
                await members.remember(sql, game.server_id, player)
            await writing.add(sql, game)
            over = replace(game, position=end).ended(Ending.PLAYED_OUT, None, now)
            for _ in range(finished_each):
                board = Board.at(Location(game.server_id, snowflake()))
                await writing.add(sql, replace(over, id=new_id(), boards=(board,)))
    await database.close()


async def seed_announcements(path, rooms):
    """Each is due, in a zone where it is about noon."""
    database, now = Database(path), datetime.now(UTC)
    zone = ZoneInfo(f"Etc/GMT{now.hour - 12:+}")
    await database.open()
    async with database.transaction() as sql:
        for room in rooms:
            server = Server(
                room.server_id, zone, announce_channel_id=room.id, announcing_since=now.date()
            )
            await servers.save(sql, server)
            await jobs.schedule(sql, DailyJob.MORNING, server.id, server.id, now)
    await database.close()


async def seed_closing_dailies(path, tables, count):
    """Each is a different member's, in one of those tables' channels, and its time is just up."""
    services = Services(Database(path), lambda: datetime.now(UTC))
    await services.open()
    for table in tables:
        player = Player(snowflake(), "member")
        await attempts.begin(services, Location(table.room.server_id, table.room.id), player)
    await services.close()
    with closing(sqlite3.connect(path)) as database, database:
        copy_games(database, "daily", count)
        copies = "FROM games WHERE kind = 'daily'"
        database.executescript(f"""
            REPLACE INTO attempts SELECT x_id, name, day, id, 'UTC' {copies};
            REPLACE INTO entries (player_id, server_id, family, day)
            SELECT x_id, server_id, name, day {copies}""")
        clocks.set_deadlines(database, time.time() - _LONG_PAST, "kind = 'daily'")


def copy_games(database, kind, count):
    """Repeat the open games of that kind under new ids and players, each with its clock's job."""
    (originals,) = database.execute("SELECT count(*) FROM games WHERE kind = ?", (kind,)).fetchone()
    changed = {
        "id": "id || '-' || copy",
        "x_id": "x_id - (copy << 40)",
        "o_id": "o_id - (copy << 40)",
    }
    columns = [row[1] for row in database.execute("PRAGMA table_info(games)")]
    database.execute(
        f"""
        WITH RECURSIVE copies (copy) AS (SELECT 1 UNION ALL SELECT copy + 1 FROM copies)
        INSERT INTO games SELECT {", ".join(changed.get(each, each) for each in columns)}
        FROM (SELECT copy FROM copies LIMIT :copies) CROSS JOIN games WHERE kind = :kind
        LIMIT :more""",
        {"kind": kind, "copies": count // originals + 1, "more": count - originals},
    )
    of_board = ", ".join(
        row[1] for row in database.execute("PRAGMA table_info(boards)").fetchall()[1:]
    )
    database.execute(
        f"""
        INSERT OR IGNORE INTO boards SELECT id, {of_board}
        FROM (SELECT id FROM games) CROSS JOIN boards ON game_id = substr(id, 1, 14)"""
    )
    database.execute(
        """
        INSERT OR IGNORE INTO jobs (kind, subject, lane, server_id, owed_from, due_at)
        SELECT jobs.kind, games.id, lane, jobs.server_id, owed_from, due_at
        FROM games CROSS JOIN jobs ON jobs.kind = 'clock' AND subject = substr(games.id, 1, 14)"""
    )


def _game(table, position, now):
    hub, room, is_match = table.hub, table.room, table.command == "challenge"
    summary = Message(table.channel)
    thread = hub.channels[summary.id] = Channel(summary.id, room)
    board = Message(thread, content=f"Your turn, <@{table.player}>", record=position.record)
    for message in (summary, board):
        messages.add(message)
    x, o = (Player(each, f"member{each % 10_000}") for each in (table.player, table.friend))
    revision = len(position.moves)
    if is_match:
        mode = partial(Match, seats=(x, o), pace=Pace(table.options.get("pace", "day")), rated=True)
    else:
        mode = partial(Practice, seats=(x, Computer(Level(table.options["level"]))))
    game = mode(
        id=new_id(),
        server_id=room.server_id,
        position=position,
        boards=(
            Board(
                room.server_id,
                thread.id,
                home_id=room.id,
                summary_id=summary.id,
                message_id=board.id,
                shown_revision=revision,
            ),
        ),
        revision=revision,
        turn_revision=revision,
        started_at=now,
        changed_at=now,
    )
    move = table.chance.choice(position.legal_moves)
    action, square = "move", move
    if isinstance(position, Ultimate) and len(position.lit_boards) > 1:
        action = "select"
    elif isinstance(position, Quantum) and not position.cycle:
        action, square = "select", move.first
    taps = (f"1:{action}:{game.id}:{revision}:{square}", f"1:resign:{game.id}:{revision}")
    buttons = [{"type": 2, "style": 2, "label": "-", "custom_id": tap} for tap in taps]
    board.components = [{"type": 1, "components": buttons}]
    return game.with_fresh_clock(now)
