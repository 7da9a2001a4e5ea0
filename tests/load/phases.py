"""One run of the generator: taps on a fixed schedule, each timed from when it was due."""

import asyncio
import sys
import tempfile
import time
from dataclasses import dataclass, field
from itertools import cycle, islice
from operator import sub
from pathlib import Path

from bot.pictures import draw_board
from tests.games import random_game
from tests.load.seeding import seed
from tests.loopback.hub import loopback_discord, until
from tests.loopback.model import snowflake
from tests.loopback.process import NINEFOLD, BotProcess
from tests.loopback.table import Table, answered

DISCORDS_DEADLINE = 3
_SECOND_TAP_AFTER = 1.0
_FINISHED_FOR_EACH_OPEN = 10
_TABLES_A_SERVER = 4
_MASTER_SHARE = 100
_LEVELS = ("easy", "medium", "hard")
_SIZES = (3, 4, 3, 5, 3, 6, 3, 7, 3, 8, 3, 4, 3)


@dataclass
class Phase:
    seconds: float
    taps: list = field(default_factory=list)
    """Each interaction, when it was due, and whether it was a move."""
    missed: int = 0
    """Turns at which a table had no board to tap."""
    cpu_seconds: float = 0
    peak_mb: float = 0
    limited_calls: int = 0
    errors: int = 0
    stolen: float = 0
    """The share of the machine's time that its host gave to others."""

    @property
    def moves(self):
        """Those that the bot took: a refusal would have come as a private reply."""
        return sum(
            is_move and asked.acknowledged.is_set() and not any(r.flags for r in asked.replies)
            for asked, _, is_move in self.taps
        )

    @property
    def waits(self):
        return sorted((asked.acknowledged_at or float("inf")) - due for asked, due, _ in self.taps)


def every_kind(count):
    """Half Ultimate and half Quantum: one in a hundred at master, and the rest evenly shared."""
    sizes = cycle(_SIZES)
    opponents = {game: cycle([*_LEVELS, None]) for game in ("ultimate", "quantum")}
    for number in range(count):
        game, options = ("quantum", {"size": next(sizes)}) if number % 2 else ("ultimate", {})
        # Neighbouring tables in turn, so that both games get masters.
        is_master = number % _MASTER_SHARE == number // _MASTER_SHARE % 10
        if level := "master" if is_master else next(opponents[game]):
            yield game, options | {"level": level}
        else:
            yield "challenge", options | {"game": game}


def medium_ultimate(count):
    return islice(cycle([("ultimate", {"level": "medium"})]), count)


async def measure(kinds, rate, seconds, *, whole_moves, baseline=False):
    """`rate` is in whole moves a second, or else in taps."""
    script = (sys.executable, str(Path(__file__).with_name("baseline_bot.py")))
    with tempfile.TemporaryDirectory() as folder:
        async with (
            loopback_discord() as hub,
            BotProcess(hub, folder, script if baseline else NINEFOLD) as bot,
        ):
            tables = []
            for number, (command, options) in enumerate(kinds):
                server_id = tables[-1].room.server_id if number % _TABLES_A_SERVER else snowflake()
                tables.append(Table(hub, command, server_id=server_id, **options))
            await seed(bot.database, tables, _FINISHED_FOR_EACH_OPEN)
            fixed = draw_board(random_game("ultimate", 0)[30]).data
            (bot.folder / "fixed.png").write_bytes(fixed)
            await bot.start()
            phase = Phase(seconds)
            cpu_before, calls_before = bot.cpu_seconds, hub.limited_calls
            ticks_before = _machine_ticks()
            await _generate(phase, tables, rate, whole_moves=whole_moves)
            *ticks, stolen = map(sub, _machine_ticks(), ticks_before)
            phase.stolen = stolen / (stolen + sum(ticks))
            phase.cpu_seconds = bot.cpu_seconds - cpu_before
            phase.limited_calls = hub.limited_calls - calls_before
            phase.peak_mb = bot.peak_mb
            errors = [line for line in bot.log.splitlines() if " ERROR " in line]
            phase.errors = len(errors)
            print(*errors[:5], sep="\n", end="\n" * bool(errors), file=sys.stderr)
            return phase


def _machine_ticks():
    """By what they were spent on. The last are the stolen ones."""
    return [int(ticks) for ticks in Path("/proc/stat").read_text().split()[1:9]]


async def _generate(phase, tables, rate, *, whole_moves):
    began = time.perf_counter()
    async with asyncio.TaskGroup() as turns:
        for number, table in enumerate(islice(cycle(tables), int(rate * phase.seconds))):
            due = began + number / rate
            await asyncio.sleep(due - time.perf_counter())
            turns.create_task(_turn(phase, table, due, whole_move=whole_moves))


async def _turn(phase, table, due, *, whole_move):
    """A move in one tap or two. A table whose game is over starts another first."""
    has_asked = False
    for _ in range(4 if whole_move else 1):
        await asyncio.sleep(due - time.perf_counter())
        if has_asked:  # Asking again would add a game. The wait counts against the next tap.
            await until(lambda: table.pad or table.challenge, 2 * DISCORDS_DEADLINE)
        if table.pad:
            asked, is_move = await table.tap_pad()
        elif table.board or (has_asked and not table.challenge):
            phase.missed += 1
            return
        else:
            asked, is_move, has_asked = await table.begin(), False, True
        phase.taps.append((asked, due, is_move))
        await answered(asked, 2 * DISCORDS_DEADLINE)
        if is_move:
            return
        due += _SECOND_TAP_AFTER
