"""How long pairing a full arena keeps the event loop from anything else."""

import asyncio
import gc
import tempfile
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path
from types import SimpleNamespace

from bot.features.tournaments.model import tournament
from bot.features.tournaments.play import entering, running, scheduling
from bot.game.model.clock import Pace
from bot.game.model.location import Board, Location
from bot.game.model.seat import Player
from bot.game.services import Services
from bot.storage.database import Database
from tests.load.bench import Target

TARGETS = {"pairing_holds_loop_ms": Target(most=30), "arena_games": Target(least=128)}


async def run():
    gc.freeze()  # As the bot does, so that a collection does not walk over its imports.
    with tempfile.TemporaryDirectory() as folder:
        services = Services(Database(Path(folder, "arena.db")), lambda: datetime.now(UTC))
        await services.open()
        try:
            return await _pair_everyone(services)
        finally:
            await services.close()


async def _pair_everyone(services):
    plan = scheduling.Plan("", "ultimate", Pace.BLITZ, timedelta(), timedelta(hours=1))
    arena = await scheduling.create(services, Board.at(Location(1, 1)), plan)
    for member_id in range(1, tournament.ENTRANTS + 1):
        await entering.join(services, arena.id, Player(member_id, "member"))
    longest, job = 0, SimpleNamespace(subject=arena.id)
    for _ in range(tournament.ENTRANTS // 8):
        for _ in range(2):  # The second pass has no room, as the first's games have no boards.
            longest = max(longest, await _longest_hold(running.advance(services, job)))
        async with services.db.transaction() as sql:
            await sql.run("UPDATE boards SET message_id = 1")
    games = await services.db.reader.value("SELECT count(*) FROM games")
    return {"pairing_holds_loop_ms": round(1000 * longest, 1), "arena_games": games}


async def _longest_hold(work):
    task, longest = asyncio.create_task(work), 0
    while not task.done():
        before = time.perf_counter()
        await asyncio.sleep(0.001)
        longest = max(longest, time.perf_counter() - before)
    task.result()
    return longest
