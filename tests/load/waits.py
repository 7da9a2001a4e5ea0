"""How many calls to Discord, one after another, a player waits through for the picture."""

import asyncio
import time
from collections import defaultdict

from bot.rules import Side, read_record
from tests.load import bench
from tests.load.bench import Target
from tests.loopback.hub import until
from tests.loopback.table import Table, answered, claim_of

TARGETS = {
    "calls_for_a_computer_move": Target(most=1),
    "calls_for_a_match_move": Target(most=1),
    "calls_for_a_match_move_when_quiet": Target(most=1),
    "calls_to_start_by_command": Target(most=3),
    "calls_to_start_by_accept": Target(most=3),
}
QUIET_SECONDS = 62
_LATENCY = (0.4, 0.4)
"""Even and long, so that calls which leave together are never taken to follow each other."""
_GAMES = [("ultimate", {}), ("quantum", {"size": 4})]
_MOVES = 6
_SECONDS_TO_SETTLE = 2
_SECONDS_TO_ADD_A_MEMBER = 3


def longest_chain(calls, last):
    """Of calls that each left once the one before it was answered, ending with `last`."""
    lengths = {}
    for number, call in enumerate(calls):
        before = [n for n in lengths if (calls[n].answered_at or float("inf")) <= call.at]
        lengths[number] = 1 + max((lengths[n] for n in before), default=0)
        if call is last:
            return lengths[number]
    raise LookupError(last)


async def _add_members_slowly(request, act):
    """So a board that follows such a call has waited for it, and was not just slow to draw."""
    if "/thread-members/" in request.path:
        await asyncio.sleep(_SECONDS_TO_ADD_A_MEMBER)


class Counts:
    """Each table has a server of its own, so every call about that server is on its account."""

    def __init__(self, hub):
        self.by_figure = defaultdict(list)
        self._calls = defaultdict(list)
        hub.on_call = lambda server_id, call: self._calls[server_id].append(call)

    async def start(self, table, figure):
        table.room.fault = _add_members_slowly
        if table.command == "challenge":
            await answered(await table.begin())
            await asyncio.sleep(_SECONDS_TO_SETTLE)
        began = time.perf_counter()
        await table.begin()
        await self._count(table, figure, began, lambda record: True)
        if not table.board.channel.is_thread:
            raise RuntimeError("A game did not start in a thread")

    async def move(self, table, figure):
        game_id = claim_of(table.board)[0]
        while True:
            earlier, began = set(table.tapped[game_id]), time.perf_counter()
            asked, is_whole = await table.tap_pad()
            if is_whole:
                break
            await answered(asked)
            await asyncio.sleep(_SECONDS_TO_SETTLE)
        (tapped,) = table.tapped[game_id] - earlier

        def is_awaited(record):
            has_reply = table.command == "challenge" or read_record(record).turn is not Side.O
            return f"{record} ".startswith(f"{tapped} ") and has_reply

        await self._count(table, figure, began, is_awaited)

    async def _count(self, table, figure, began, is_awaited):
        def calls():
            return [call for call in self._calls[table.room.server_id] if call.at >= began]

        def picture():
            shown = (call for call in calls() if call.record and call.status == 200)
            return next((call for call in shown if is_awaited(call.record)), None)

        if not await until(picture):
            raise RuntimeError(f"No picture came for {figure}")
        self.by_figure[figure].append(longest_chain(calls(), picture()))
        await asyncio.sleep(_SECONDS_TO_SETTLE)


async def run(plant=None):
    """Each figure is the most that any of its samples took."""
    async with bench.fresh_bot(plant, latency=_LATENCY) as bot:
        hub, counts = bot.hub, Counts(bot.hub)

        async def against_the_computer(table):
            await counts.start(table, "calls_to_start_by_command")
            for _ in range(_MOVES):
                if table.board:
                    await counts.move(table, "calls_for_a_computer_move")

        async def against_a_friend(table):
            await counts.start(table, "calls_to_start_by_accept")
            for _ in range(_MOVES):
                await counts.move(table, "calls_for_a_match_move")
            await asyncio.sleep(QUIET_SECONDS)
            await counts.move(table, "calls_for_a_match_move_when_quiet")

        plays = [
            (against_a_friend, Table(hub, "challenge", game=game, pace=pace, **size))
            for game, size in _GAMES
            for pace in ("live", "day")
        ] + [
            (against_the_computer, Table(hub, game, level=level, side="X", **size))
            for game, size in _GAMES
            for level in ("easy", "medium")
        ]
        await bot.start()
        async with asyncio.TaskGroup() as group:
            for play, table in plays:
                group.create_task(play(table))
                await asyncio.sleep(0.3)
        return {figure: max(counts.by_figure[figure]) for figure in TARGETS}
