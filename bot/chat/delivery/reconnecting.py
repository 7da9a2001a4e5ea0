"""Decides when a shard may try the gateway again, and whether it resumes or logs in.

Discord resets the token of a bot that uses up the day's logins, and discord.py neither counts them
nor waits between tries.
"""

import asyncio
import logging
import math
import random
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from bot.chat.delivery.requests import Undelivered, request

log = logging.getLogger(__name__)

_FIRST_RESUME_GAP, _FIRST_LOGIN_GAP, _LONGEST_GAP = 1, 10, 60
"""These are the seconds from one try to the next."""
_MOST_DOUBLINGS = 16
_MOST_JITTER = 1.2
_MOST_RESUMES = 8
"""They take about two minutes. A session that is still not back is given up."""
_SOUND_SESSION_SECONDS = 60
_USUAL_LOGINS, _DAY_SECONDS = 1000, 24 * 60 * 60


@dataclass
class _Tries:
    first_gap: float
    count: int = 0
    last_at: float = -math.inf

    async def take_turn(self, longest_gap: float) -> None:
        doublings = min(max(self.count - 1, 0), _MOST_DOUBLINGS)
        gap = min(self.first_gap * 2**doublings, longest_gap) * random.uniform(1, _MOST_JITTER)
        await asyncio.sleep(max(0, self.last_at + gap - time.monotonic()))
        self.count, self.last_at = self.count + 1, time.monotonic()


@dataclass
class _ShardHistory:
    resumes: _Tries = field(default_factory=lambda: _Tries(_FIRST_RESUME_GAP))
    logins: _Tries = field(default_factory=lambda: _Tries(_FIRST_LOGIN_GAP))
    connected_at: float | None = None

    def end_session(self) -> None:
        # Otherwise a gateway that drops each new session at once would get a login every time.
        if self.connected_at and time.monotonic() - self.connected_at > _SOUND_SESSION_SECONDS:
            self.logins.count = 0
        self.connected_at = None


class Reconnections:
    def __init__(self, fetch_gateway: Callable[[], Awaitable[Mapping[str, Any]]]) -> None:
        self._fetch_gateway = fetch_gateway
        self._shards: defaultdict[int, _ShardHistory] = defaultdict(_ShardHistory)
        self._logins_left, self._resets_at = 0, -math.inf

    def connected(self, shard_id: int) -> None:
        """Call this when the gateway says READY or RESUMED."""
        shard = self._shards[shard_id]
        shard.resumes.count, shard.connected_at = 0, time.monotonic()

    async def wait_for_turn(self, shard_id: int, *, can_resume: bool) -> bool:
        """Return True if the shard should now resume, and False if it should log in."""
        shard = self._shards[shard_id]
        shard.end_session()
        if can_resume and shard.resumes.count < _MOST_RESUMES:
            await shard.resumes.take_turn(_LONGEST_GAP)
            return True
        await self._count_logins_left()
        while self._spare_logins <= 0:
            seconds = max(self._resets_at - time.monotonic(), _FIRST_RESUME_GAP)
            log.error("The day's logins are used up, so shard %d waits %.0f s", shard_id, seconds)
            await asyncio.sleep(seconds)
            await self._count_logins_left()
        longest_gap = max(_LONGEST_GAP, self._affordable_gap())
        self._logins_left -= 1
        await shard.logins.take_turn(longest_gap)
        return False

    @property
    def _spare_logins(self) -> int:
        """One is kept back for each shard, as Discord's count may not have its latest yet."""
        return self._logins_left - len(self._shards)

    def _affordable_gap(self) -> float:
        """Return a gap at which shards that are down can keep trying until the limit is reset."""
        down = sum(shard.connected_at is None for shard in self._shards.values())
        return (self._resets_at - time.monotonic()) * down / self._spare_logins

    async def _count_logins_left(self) -> None:
        """While Discord will not say, the bot's own count stands."""
        if self._resets_at <= time.monotonic():
            self._logins_left, self._resets_at = _USUAL_LOGINS, time.monotonic() + _DAY_SECONDS
        with suppress(Undelivered):
            limit = (await request(self._fetch_gateway()))["session_start_limit"]
            self._logins_left = limit["remaining"]
            self._resets_at = time.monotonic() + limit["reset_after"] / 1000
