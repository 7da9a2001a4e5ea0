"""Live play goes on while the bot works through what a restart, an outage or midnight leaves."""

import asyncio
import sqlite3
import sys
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from itertools import count

from tests.games import random_game
from tests.load import bench, seeding, tempo
from tests.load.bench import NONE, Target
from tests.loopback import launcher
from tests.loopback.hub import until
from tests.loopback.model import snowflake
from tests.loopback.places import Place
from tests.loopback.table import Table, answered

_TROUBLES = {
    "restart": timedelta(seconds=5),
    "outage": timedelta(minutes=40),
    "midnight": timedelta(seconds=5),
}
"""How long the bot was down. At midnight, half as many Dailies as there are matches expire."""
_EACH = {
    "writer_held_s": Target(most=0.2),
    "first_move_s": Target(most=1),
    "blitz_end_s": Target(least=0, most=2),
    "pairing_s": Target(most=5),
    "errors": NONE,
    "rate_limited": NONE,
}
TARGETS = {f"{trouble}_{key}": target for trouble in _TROUBLES for key, target in _EACH.items()} | {
    "restart_clocks_touched": Target(most=100),
    "outage_boards_redrawn": Target(least=100),
    "midnight_dailies_closed": Target(least=100),
}
"""The last two show that the backlog was being worked through meanwhile."""
_WITH_BOARDS = 3000
"""The other matches are copies that have none, and the run ends before it reaches them."""
_SERVERS = 100


async def run(games, plant=None):
    figures = {"open_matches": games}
    for trouble, down_for in _TROUBLES.items():
        print(f"The {trouble} run…", file=sys.stderr, flush=True)
        measured = await _after(trouble, down_for, games, plant)
        figures |= {f"{trouble}_{key}": figure for key, figure in measured.items()}
    return figures


async def _after(trouble, down_for, games, plant):
    async with bench.fresh_bot(command=launcher.command(plant, timing_holds=True)) as bot:
        hub = bot.hub
        servers = [hub.add_room().server_id for _ in range(_SERVERS)]
        tables = [
            Table(hub, "challenge", server_id=servers[number % _SERVERS], game="ultimate")
            for number in range(min(games, _WITH_BOARDS))
        ]
        blitz, arena = tempo.TimedTable(hub, Place.SERVER, "blitz"), hub.add_room()
        await seeding.seed(bot.database, tables, finished_each=0)
        if trouble == "midnight":
            await seeding.seed_closing_dailies(bot.database, tables[:_SERVERS], games // 2)
        went_down = _fill_and_stop(bot.database, games, down_for)

        await bot.start(ready=False)
        await until(lambda: "Ready as" in bot.log, 60, every=0.01)
        ready_at = time.perf_counter()
        has_moved = await next(t for t in reversed(tables) if ":move:" in t.pad[0]).make_a_move()
        first_move_s = time.perf_counter() - ready_at if has_moved else float("inf")
        pasting = asyncio.create_task(_paste_records(hub, tables[0]))
        blitz_end_s, pairing_s = await asyncio.gather(tempo.overrun(blitz, 2), _pair(hub, arena))
        pasting.cancel()

        touched = "SELECT count(*) FROM games WHERE kind = 'match' AND counted_to > ?"
        closed = "SELECT count(*) FROM games WHERE kind = 'daily' AND ending NOT NULL"
        return {
            "writer_held_s": round(launcher.longest_hold(bot, "writer"), 3),
            "first_move_s": round(first_move_s, 2),
            "blitz_end_s": round(blitz_end_s, 2),
            "pairing_s": round(pairing_s, 2),
            "clocks_touched": bot.sql(touched, went_down)[0][0],
            "boards_redrawn": sum(bool(table.board and table.board.edits) for table in tables),
            "dailies_closed": bot.sql(closed)[0][0],
            "seconds": round(time.perf_counter() - ready_at),
            "errors": bot.log.count(" ERROR "),
            "rate_limited": hub.limits.refused.total(),
        }


def _fill_and_stop(path, games, down_for):
    """Copy the matches until there are that many, and return when the bot is to have stopped."""
    went_down = datetime.now(UTC) - down_for
    with closing(sqlite3.connect(path)) as database, database:
        seeding.copy_games(database, "match", games)
        # The deadlines of those with boards are spread over the next day, so some fall meanwhile.
        database.executescript(f"""
            UPDATE games SET counted_to = {went_down.timestamp() - 1}, warn_at = NULL,
                deadline = {went_down.timestamp()} + 60 * iif(id LIKE '%-%', 1400, 5 + rowid % 1400)
            WHERE kind = 'match';
            UPDATE jobs SET owed_from = deadline, due_at = deadline
            FROM games WHERE jobs.kind = 'clock' AND games.id = subject""")
        database.execute("REPLACE INTO meta VALUES ('heartbeat', ?)", (went_down.isoformat(),))
    return went_down.timestamp()


async def _paste_records(hub, table):
    """One member has a new record checked against every match, once a second."""
    member = snowflake()
    for number in count():
        record = random_game("ultimate", -number)[-1].record
        await hub.command(member, table.channel, "review", match=record)
        await asyncio.sleep(1)


async def _pair(hub, room):
    """Return the seconds from an arena's second entrant to its first board."""
    manager, channel = snowflake(), hub.channels[room.id]
    room.managers = frozenset([manager])

    def with_button(action):
        return next((each for each in room.messages.values() if each.tap_for(action)), None)

    await asyncio.sleep(10)  # Until the backlog is at its height.
    await hub.command(manager, channel, "tournament create", wait=0, pace="hour")
    if not (message := await until(lambda: with_button("join"))):
        return float("inf")
    for _ in range(2):
        began = time.perf_counter()
        await answered(await hub.tap(snowflake(), message, message.tap_for("join")))
    await until(lambda: with_button("resign"), 60)
    return time.perf_counter() - began
