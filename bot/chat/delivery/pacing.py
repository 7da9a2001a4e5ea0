"""Holds each call back until Discord's limits have room for it."""

import asyncio
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from enum import Enum, auto
from typing import NamedTuple
from weakref import WeakValueDictionary

import discord

_CALLS_A_SECOND = 46
"""Discord allows 50, and `doctor` may be running beside the bot."""
_LONGEST_JOURNEY_SECONDS = 1.5
"""A call that has not reached Discord by now is not going to."""
_PATIENCE_SECONDS = 6
"""A call that would have to wait longer fails at once, and is left to the outbox."""


class Endpoint(NamedTuple):
    route: str
    """The method, and the path without its ids."""
    resource: str
    """The channel, server or interaction. Each has buckets of its own."""
    is_interaction: bool
    """These are outside the global limit."""


class Ban(Enum):
    GLOBAL = auto()
    ADDRESS = auto()
    """Cloudflare's, which covers interactions too."""


_Bucket = tuple[str, str]


class Pacer:
    def __init__(self) -> None:
        self._slots = asyncio.Semaphore(_CALLS_A_SECOND)
        self._queues: WeakValueDictionary[_Bucket, asyncio.Lock] = WeakValueDictionary()
        self._bucket_names: dict[str, str] = {}
        self._shut_until: dict[_Bucket | Ban, float] = {}

    @asynccontextmanager
    async def turn(self, endpoint: Endpoint) -> AsyncIterator[None]:
        """One call at a time in a bucket, since only its answer says if there is room for more.

        Raises RateLimited if the turn will not come soon.
        """
        async with AsyncExitStack() as held:
            try:
                async with asyncio.timeout(_PATIENCE_SECONDS):
                    queue = self._queues.setdefault(self._bucket(endpoint), asyncio.Lock())
                    await held.enter_async_context(queue)
                    await self._until_open(endpoint)
                    if not endpoint.is_interaction:
                        await held.enter_async_context(self._slot(endpoint))
            except TimeoutError:
                raise discord.RateLimited(_PATIENCE_SECONDS) from None
            yield

    def read_headers(self, endpoint: Endpoint, headers: Mapping[str, str]) -> None:
        if name := headers.get("X-RateLimit-Bucket"):
            self._learn_name(endpoint.route, name)
        if headers.get("X-RateLimit-Remaining") == "0":
            self.shut(endpoint, float(headers.get("X-RateLimit-Reset-After", 1)))

    def shut(self, what: Endpoint | Ban, seconds: float) -> None:
        now = time.monotonic()
        key = what if isinstance(what, Ban) else self._bucket(what)
        self._shut_until = {each: end for each, end in self._shut_until.items() if end > now}
        self._shut_until[key] = max(now + seconds, self._shut_until.get(key, now))

    def _learn_name(self, route: str, name: str) -> None:
        """Later calls must queue behind those that were waiting before their bucket had a name."""
        if (old := self._bucket_names.get(route, route)) != name:
            self._bucket_names[route] = name
            for (bucket, resource), queue in list(self._queues.items()):
                if bucket == old:
                    self._queues.setdefault((name, resource), queue)

    def _bucket(self, endpoint: Endpoint) -> _Bucket:
        return self._bucket_names.get(endpoint.route, endpoint.route), endpoint.resource

    def _seconds_shut(self, endpoint: Endpoint) -> float:
        bans: list[_Bucket | Ban] = [Ban.ADDRESS] if endpoint.is_interaction else [*Ban]
        opens = max(self._shut_until.get(key, 0) for key in [*bans, self._bucket(endpoint)])
        return opens - time.monotonic()

    async def _until_open(self, endpoint: Endpoint) -> None:
        while (seconds := self._seconds_shut(endpoint)) > 0:
            if seconds > _PATIENCE_SECONDS:
                raise discord.RateLimited(seconds)
            await asyncio.sleep(seconds)

    @asynccontextmanager
    async def _slot(self, endpoint: Endpoint) -> AsyncIterator[None]:
        """Discord counts a call as it arrives, so its slot is free a second after its answer."""
        await self._slots.acquire()
        while self._seconds_shut(endpoint) > 0:  # A ban began during the wait.
            self._slots.release()
            await self._until_open(endpoint)
            await self._slots.acquire()
        loop = asyncio.get_running_loop()
        at_the_latest = loop.call_later(_LONGEST_JOURNEY_SECONDS + 1, self._slots.release)
        began = loop.time()
        try:
            yield
        finally:
            if loop.time() - began < _LONGEST_JOURNEY_SECONDS:
                at_the_latest.cancel()
                loop.call_later(1, self._slots.release)
