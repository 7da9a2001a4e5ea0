"""kill -9 at random moments, among live games, Dailies and endings."""

import asyncio
import random
from contextlib import asynccontextmanager

from tests.faults.audit import audit
from tests.loopback.hub import until
from tests.loopback.table import Table, claim_of

KINDS = [
    ("ultimate", {"level": "medium"}),
    ("ultimate", {"level": "hard", "side": "O"}),
    ("ultimate", {"level": "master"}),
    ("quantum", {"level": "easy"}),
    ("quantum", {"level": "hard", "size": 4}),
    ("challenge", {"game": "ultimate", "pace": "live"}),
    ("challenge", {"game": "quantum"}),
    ("challenge", {"game": "quantum", "pace": "live"}),
    ("daily", {}),
    ("daily", {}),
]
_LONGEST_LIFE = 3.0
"""Past the two seconds after which the bot starts to mend what the last kill interrupted."""


def set_tables(hub):
    return [Table(hub, command, **options) for command, options in KINDS]


@asynccontextmanager
async def everyone_playing(tables):
    async def play(table):
        while True:
            await table.step(patience=1)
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
    for _ in range(kills):
        await bot.start(ready=False)
        async with everyone_playing(tables):
            await asyncio.sleep(chance.uniform(0.1, _LONGEST_LIFE))
            await bot.kill()
        findings.tried["kills"] += 1
        audit(bot, tables, findings)
    await bot.start()
    await check_all_go_on(bot, tables, findings)
    ((moves, endings),) = bot.sql("SELECT sum(revision), count(ending) FROM games")
    findings.tried.update(moves=moves, endings=endings)


async def check_all_go_on(bot, tables, findings):
    await asyncio.gather(*(_check_goes_on(bot, table, findings) for table in tables))
    audit(bot, tables, findings)


async def _check_goes_on(bot, table, findings):
    """Unaided, each public game must come to one board that is up to date, and playable."""

    def fault():
        query = "SELECT id, revision, ending FROM games WHERE home_id = ? AND kind != 'daily'"
        claims = [claim_of(board) for board in table.boards]
        playable = [claim_of(board) for board in table.boards if board.tap_for("resign")]
        for game_id, revision, ending in bot.sql(query, table.room.id):
            live = [claim for claim in playable if claim[0] == game_id]
            if (
                live != ([] if ending else [(game_id, revision)])
                or (game_id, revision) not in claims
            ):
                return f"game {game_id} is at {revision} ({ending}), and its live boards at {live}"
        return None

    if not await until(lambda: not fault()):
        findings.note("stuck", fault())
    elif table.command == "daily" and table.board:
        await table.step(patience=20)  # Only a tap can refresh a private board.
    if table.board and not await table.make_a_move():
        findings.note("stuck", f"no move could be made from {table.board.record!r}")
