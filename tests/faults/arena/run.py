"""The tournament itself: its creation, its members' arrival, and the kills."""

import asyncio
import random
import sqlite3
import time
from contextlib import closing
from itertools import cycle, islice
from typing import NamedTuple

from tests.faults.arena import results, waits
from tests.faults.arena.crowd import Crowd
from tests.faults.arena.pairings import judge_pairings
from tests.faults.arena.spectator import Spectator
from tests.loopback.hub import until
from tests.loopback.model import snowflake
from tests.loopback.table import answered

_JOINS_A_SECOND = 8
_SECONDS_TO_SETTLE = 3
_SECONDS_TO_COME_BACK = 10
_PATIENCE = 60
_SECONDS_TO_PLAY_OUT = 150


class Size(NamedTuple):
    members: int
    latecomers: int
    no_shows: int
    """The first of them joins again once paused, and then plays."""
    seconds: float
    kills_in_play: int
    """Besides those aimed at one of the first threads, and at the podium."""
    thread_limit_seconds: float = 0
    """For how long Discord makes no more threads, once there is one for every two members."""


FULL = Size(members=64, latecomers=4, no_shows=3, seconds=150, kills_in_play=3)
SHORT = Size(members=12, latecomers=1, no_shows=2, seconds=70, kills_in_play=0)
SHORT_OF_THREADS = SHORT._replace(latecomers=0, seconds=120, thread_limit_seconds=280)


class Arena:
    def __init__(self, bot, findings, size, seed):
        self.bot, self.hub, self.findings, self.size = bot, bot.hub, findings, size
        self.chance, self.room = random.Random(seed), bot.hub.add_room()
        self.spectator = Spectator(self.room, size.members)
        self._tasks = []
        self.crowd = Crowd(self.hub, self.spectator, self.chance, self._start)
        self.starts_at = self.ends_at = None
        self.kills = []
        """When each was sent, and when the process was found dead."""

    @property
    def threads(self):
        return [channel for channel in self.hub.channels.values() if channel.is_thread]

    def seconds_up(self, since, until):
        """Leaving out the time from each kill until the next process reached the gateway."""
        return self.hub.seconds_reachable(self.room.server_id, since, until)

    async def run(self):
        await self.bot.start()
        if not await self._create():
            self.findings.note("stuck", "arena: no tournament was created")
            return
        try:
            self._gather_members()
            if self.size.thread_limit_seconds:
                self._start(self._limit_threads())
            await self._kill_during_play()
            await self._see_it_out()
        finally:
            for task in self._tasks:
                if not task.cancel():
                    task.result()
        for judge in (waits.judge_taps, waits.judge_waits, judge_pairings):
            judge(self)
        results.judge_count(self)
        results.judge_messages(self)
        results.judge_threads(self)
        self.findings.tried["arena_kills"] = len(self.kills)
        self.findings.tried["arena_games"] = len(self.spectator.games)
        self.findings.tried["arena_threads"] = len(self.threads)

    def _start(self, activity):
        self._tasks.append(asyncio.create_task(activity))

    async def _create(self):
        manager, channel = snowflake(), self.hub.channels[self.room.id]
        self.room.managers = frozenset([manager])
        options = {"game": "quantum", "pace": "blitz", "minutes": 15}
        await answered(await self.hub.command(manager, channel, "tournament create", **options))
        if not await until(lambda: self.spectator.standings, _PATIENCE):
            return False
        # No tournament can be made this short. The first Join makes the bot read its times again.
        self.starts_at = time.time() + self.size.members / _JOINS_A_SECOND + _SECONDS_TO_SETTLE
        self.ends_at = self.starts_at + self.size.seconds
        with closing(sqlite3.connect(self.bot.database)) as database, database:
            times = self.starts_at, self.ends_at
            database.execute("UPDATE tournaments SET starts_at = ?, ends_at = ?", times)
        return True

    def _gather_members(self):
        async def arrive(member, delay):
            await asyncio.sleep(delay)
            await self.crowd.join(member)

        size, members = self.size, self.spectator.members
        prompt = members[: size.members - size.latecomers]
        for number, member in enumerate(prompt):
            self._start(arrive(member, number / _JOINS_A_SECOND))
        for member in members[len(prompt) :]:
            late_by = self.chance.uniform(0, size.seconds / 2)
            self._start(arrive(member, self.starts_at - time.time() + late_by))
        no_shows = self.chance.sample(prompt, size.no_shows)
        self.crowd.away.update(no_shows)
        self._start(self.crowd.come_back_once_paused(no_shows[0], _SECONDS_TO_COME_BACK))

    async def _limit_threads(self):
        await until(lambda: len(self.threads) >= self.size.members // 2, self.size.seconds)
        self.room.limit_threads(self.size.thread_limit_seconds)

    async def _kill_during_play(self):
        """Each aimed kill comes when Discord has acted, and its answer is on the way to the bot."""
        games, size = self.spectator.games, self.size

        def results_shown():
            return sum(bool(game.result) for game in games.values())

        await until(lambda: len(self.threads) > size.members / 8, _PATIENCE)
        await self._kill()
        aims = list(islice(cycle([games.__len__, results_shown, None]), size.kills_in_play))
        for number, count in enumerate(aims, 1):
            due = self.starts_at + size.seconds * (number + self.chance.random()) / (len(aims) + 2)
            await asyncio.sleep(due - time.time())
            if count:
                await _next_rise_in(count, self.ends_at - time.time())
            await self._kill()

    async def _see_it_out(self):
        patience = self.ends_at - time.time() + _SECONDS_TO_PLAY_OUT
        if not await until(lambda: self.spectator.podiums, patience):
            return
        self.hub.nonces.clear()  # As after a long outage, Discord will not catch a repeat.
        await self._kill()
        owed = "SELECT 1 FROM jobs WHERE kind IN ('podium', 'standings', 'board')"
        await until(lambda: not self.bot.sql(owed), _PATIENCE, every=0.2)

    async def _kill(self):
        sent_at = time.time()
        await self.bot.kill()
        self.kills.append((sent_at, time.time()))
        await self.bot.start(ready=False)


async def _next_rise_in(count, seconds):
    before = count()
    await until(lambda: count() > before, seconds)
