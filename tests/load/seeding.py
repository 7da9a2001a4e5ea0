"""Fills a database with games in progress and finished ones, and gives each table its board."""

import random
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from zoneinfo import ZoneInfo

from bot.model.clock import Pace
from bot.model.game import Ending
from bot.model.levels import Level
from bot.model.location import Location
from bot.model.modes import Match, Practice
from bot.model.player import Player
from bot.model.server import Server
from bot.play.services import new_id
from bot.rules import Quantum, Side, Ultimate
from bot.store import games, members, servers
from bot.store.database import Database
from tests.games import random_game
from tests.loopback import messages
from tests.loopback.model import Channel, Message, snowflake

_GAMES_TO_DRAW_FROM = 2000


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
                gone = game.clock.remind_at - now - reminders_in[number]
                game = game.with_fresh_clock(now - gone)
            for player in game.people:
                await members.remember(sql, game.server_id, player)
            await games.add(sql, game)
            over = replace(game, position=end).ended(Ending.PLAYED_OUT, None, now)
            for _ in range(finished_each):
                await games.add(sql, replace(over, id=new_id(), location=Location.at(snowflake())))
    await database.close()


async def seed_announcements(path, rooms):
    """Each is due, in a zone where it is about noon."""
    database, now = Database(path), datetime.now(UTC)
    zone = ZoneInfo(f"Etc/GMT{now.hour - 12:+}")
    await database.open()
    async with database.transaction() as sql:
        for room in rooms:
            server = Server(room.server_id, zone, announce_channel_id=room.id, announce_at=now)
            await servers.save(sql, server)
    await database.close()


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
        mode = partial(Match, o=o, pace=Pace(table.options.get("pace", "day")), rated=True)
    else:
        mode = partial(Practice, o=None, level=Level(table.options["level"]))
    game = mode(
        id=new_id(),
        server_id=room.server_id,
        x=x,
        position=position,
        location=Location(thread.id, room.id, summary.id, False, board.id, revision),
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
