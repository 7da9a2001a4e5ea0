"""kill -9 at random moments in the rounds of team games."""

import asyncio
import random

from tests.loopback.crowd import Crowd
from tests.loopback.hub import until

_KINDS = ({}, {"game": "quantum", "against": "hard"}, {"size": 4, "against": "easy", "side": "O"})
_LONGEST_PLAY = 14
_PATIENCE = 60


def lay_out(hub):
    return [Crowd(hub, 4, seed, pace="blitz", **kind) for seed, kind in enumerate(_KINDS)]


async def run(bot, findings, crowds, kills, seed):
    chance = random.Random(seed)
    for _ in range(kills):
        voting = [asyncio.create_task(_keep_voting(each)) for each in crowds]
        await asyncio.sleep(chance.uniform(1, _LONGEST_PLAY))
        await bot.kill()
        for task in voting:
            if not task.cancel():
                task.result()
        findings.tried["kills_in_rounds"] += 1
        await bot.start(ready=False)
        for crowd in crowds:
            await _check(bot, findings, crowd)
    closed = """
        SELECT count(DISTINCT game_id || round) FROM votes JOIN games ON games.id = game_id
        WHERE round < revision"""
    is_open = "SELECT 1 FROM games WHERE ending IS NULL AND stage != 'waiting'"
    if not await until(lambda: not bot.sql(is_open), _PATIENCE, every=0.2):
        findings.note("stuck", "a round never closed")
    for crowd in crowds:
        await _check(bot, findings, crowd)
    findings.tried["rounds_among_kills"] += bot.sql(closed)[0][0]


async def _keep_voting(crowd):
    while True:
        if crowd.board:
            await asyncio.gather(*map(crowd.vote, crowd.chance.sample(crowd.members, 3)))
        else:
            await crowd.begin()
        await asyncio.sleep(crowd.chance.uniform(0, 0.5))


async def _check(bot, findings, crowd):
    def has_caught_up():
        query = (
            "SELECT 1 FROM games JOIN boards ON game_id = id WHERE ending IS NULL AND home_id = ?"
        )
        return crowd.is_current(bot) if bot.sql(query, crowd.room.id) else not crowd.boards

    if not await until(has_caught_up, _PATIENCE, every=0.2):
        shown = [each.content for each in crowd.boards]
        findings.note("stuck", f"team {crowd.options} shows {shown}")
    for fault in crowd.miscounts(bot):
        findings.note("miscounted", fault)
