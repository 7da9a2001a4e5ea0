"""Quick matches in real time: how often they ping, and how punctually a blitz clock runs out."""

import asyncio
import time

from tests.load import bench
from tests.load.bench import Target
from tests.loopback.hub import until
from tests.loopback.places import Place
from tests.loopback.table import Table, claim_of

TARGETS = {
    "pings_in_a_brisk_match": Target(most=1),
    "earliest_blitz_end_s": Target(least=0),
    "latest_blitz_end_s": Target(most=2),
}
"""The one ping is the challenge's."""
_BLITZ_SECONDS = 30
_PLACES = (Place.SERVER, Place.FRIENDS_DM)
_MOVES_BEFORE_IDLING = range(6)
_SECONDS_TO_THINK = 0.5


class TimedTable(Table):
    def __init__(self, hub, place, pace):
        super().__init__(hub, "challenge", place=place, game="ultimate", pace=pace)
        self.pings = 0
        self.first_shown = {}
        """When each revision was."""

    def see(self, message):
        super().see(message)
        self.pings += 0 if message.edits else len(message.pinged)
        if claim := claim_of(message):
            self.first_shown.setdefault(claim[1], time.perf_counter())

    async def play(self, moves):
        """Up to that many."""
        if not await self.reach_a_board():
            raise RuntimeError("A match did not start")
        for _ in range(moves):
            await asyncio.sleep(_SECONDS_TO_THINK)
            if self.board and not await self.make_a_move():
                raise RuntimeError("A match took no move")


async def run(plant=None):
    async with bench.fresh_bot(plant) as bot:
        brisk = [TimedTable(bot.hub, place, "live") for place in _PLACES]
        blitz = [
            (TimedTable(bot.hub, place, "blitz"), moves)
            for place in _PLACES
            for moves in _MOVES_BEFORE_IDLING
        ]
        await bot.start()
        async with asyncio.TaskGroup() as group:
            for table in brisk:
                group.create_task(table.play(moves=81))
            overruns = [group.create_task(overrun(*each)) for each in blitz]
        await asyncio.sleep(2)  # For a ping at the end.
        noisiest = max(brisk, key=lambda table: table.pings)
        return {
            "pings_in_a_brisk_match": noisiest.pings,
            "moves_in_that_match": max(noisiest.first_shown),
            "earliest_blitz_end_s": round(min(each.result() for each in overruns), 2),
            "latest_blitz_end_s": round(max(each.result() for each in overruns), 2),
        }


async def overrun(table, moves):
    """From the end of the turn's time to the result. If none comes, for as long as we waited."""
    await table.play(moves)
    await until(lambda: not table.board, 2 * _BLITZ_SECONDS)
    ended_at = table.first_shown.get(moves + 1, time.perf_counter())
    return ended_at - table.first_shown[moves] - _BLITZ_SECONDS
