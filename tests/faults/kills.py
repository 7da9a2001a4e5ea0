"""kill -9 at random moments, among live games, Dailies and endings."""

import asyncio
import random
import time
from contextlib import asynccontextmanager

from tests.faults.audit import audit, catches_up
from tests.faults.witness import Witness
from tests.loopback.hub import until
from tests.loopback.launcher import AWAY
from tests.loopback.places import Place

KINDS = [
    ("ultimate", {"level": "medium"}),
    ("ultimate", {"level": "hard", "side": "O"}),
    ("ultimate", {"level": "master"}),
    ("quantum", {"level": "easy"}),
    ("quantum", {"level": "hard", "size": 4}),
    ("challenge", {"game": "ultimate", "pace": "live", "talk": 2}),
    ("challenge", {"game": "ultimate", "pace": AWAY}),
    ("challenge", {"game": "quantum", "pace": AWAY}),
    ("challenge", {"game": "quantum", "pace": "live"}),
    ("daily", {}),
    ("daily", {"game": "quantum"}),
    ("challenge", {"game": "ultimate", "pace": "live", "place": Place.FRIENDS_DM}),
    ("challenge", {"game": "quantum", "pace": AWAY, "place": Place.FOREIGN_SERVER}),
    ("ultimate", {"level": "medium", "place": Place.GROUP}),
]
_LONGEST_PLAY = 5
_LONGEST_MENDING = 4
"""Past the two seconds after which the bot starts to mend what the last kill interrupted."""
_SHARE_KILLED_AGAIN = 1 / 4
_PATIENCE = 60


def set_tables(hub):
    tables = [Witness(hub, command, **options) for command, options in KINDS]
    for table in tables:
        table.label = f"{table.command} {table.options} in {table.room.place.value}"
    return tables


@asynccontextmanager
async def everyone_playing(tables):
    async def play(table):
        while True:
            if table.pad:
                await table.step(patience=3)
            elif not table.unfinished:
                await table.step(patience=3)
                await until(lambda: table.pad or table.challenge, 10)
            await asyncio.sleep(table.chance.uniform(0.03, 0.15))

    players = [asyncio.create_task(play(table)) for table in tables]
    try:
        yield
    finally:
        for player in players:
            if not player.cancel():
                player.result()


async def run(bot, findings, kills, seed):
    chance, tables = random.Random(seed), set_tables(bot.hub)
    await bot.start(ready=False)
    for _ in range(kills):
        async with everyone_playing(tables):
            await asyncio.sleep(chance.uniform(0.1, _LONGEST_PLAY))
            await bot.kill()
        killed_at = time.time()
        findings.tried["kills"] += 1
        audit(bot, tables, findings)
        if chance.random() < _SHARE_KILLED_AGAIN:
            await bot.start(ready=False)
            await asyncio.sleep(chance.uniform(0, _LONGEST_MENDING))
            await bot.kill()
            findings.tried["further_kills_while_mending"] += 1
        await bot.start(ready=False)
        for table in tables:
            table.allow_for_a_kill(killed_at)
        if not await check_all_go_on(bot, tables, findings):
            break  # Each later kill would wait for the same game.
    findings.tried["games_ended_among_kills"] += bot.sql("SELECT count(ending) FROM games")[0][0]


async def check_all_go_on(bot, tables, findings):
    went_on = await asyncio.gather(*(_goes_on(bot, table, findings) for table in tables))
    audit(bot, tables, findings)
    return all(went_on)


async def _goes_on(bot, table, findings):
    if not await catches_up(bot, table, findings, _PATIENCE):
        return False
    if table.command == "daily" and table.board:
        await table.step(_PATIENCE)  # Only a tap can refresh a private board.
    await until(lambda: table.pad or not table.board, _PATIENCE)  # The computer may end the game.
    if table.board and not await table.make_a_move(_PATIENCE) and table.board:
        said = next(reversed(table.room.messages.values())).content
        findings.note("stuck", f"{table.label}: no move from {table.board.record!r}: {said!r}")
        return False
    return True
