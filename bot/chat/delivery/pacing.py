"""Holds each request back until Discord's limits have room for it."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from contextvars import ContextVar
from weakref import WeakValueDictionary

import discord

from bot.chat.delivery.cloudflare import CloudflareBlocks
from bot.chat.delivery.endpoint import Endpoint
from bot.chat.delivery.invalid_requests import InvalidRequestBudget

_REQUESTS_A_SECOND = 46
"""Discord allows 50, and `doctor` may be running beside the bot."""
_LONGEST_JOURNEY_SECONDS = 1.5
"""A request that has not reached Discord by now is not going to."""
_patience_seconds: ContextVar[float] = ContextVar("patience_seconds", default=6)
"""A request that would have to wait longer fails at once, and is left to the queue."""

_Bucket = tuple[str, str]
_EVERY_BUCKET: _Bucket = "global", ""


@contextmanager
def waiting_at_most(seconds: float) -> Iterator[None]:
    """Requests made inside this give up sooner, for a caller that has another way."""
    before = _patience_seconds.set(seconds)
    try:
        yield
    finally:
        _patience_seconds.reset(before)


class Pacer:
    def __init__(self) -> None:
        self.cloudflare, self.budget = CloudflareBlocks(), InvalidRequestBudget()
        self._slots = asyncio.Semaphore(_REQUESTS_A_SECOND)
        self._queues: WeakValueDictionary[_Bucket, asyncio.Lock] = WeakValueDictionary()
        self._bucket_names: dict[str, str] = {}
        self._shut_until: dict[_Bucket, float] = {}

    @asynccontextmanager
    async def turn(self, endpoint: Endpoint) -> AsyncIterator[None]:
        """Allow one request at a time in a bucket, as only its answer says if there is room.

        Raises RateLimited if the turn will not come soon.
        """
        patience = _patience_seconds.get()
        async with AsyncExitStack() as held:
            try:
                async with asyncio.timeout(patience):
                    if not endpoint.is_first_answer:
                        queue = self._queues.setdefault(self._bucket(endpoint), asyncio.Lock())
                        await held.enter_async_context(queue)
                    await self._until_open(endpoint)
                    if not endpoint.is_interaction:
                        await held.enter_async_context(self._slot(endpoint))
            except TimeoutError:
                raise discord.RateLimited(patience) from None
            self.cloudflare.note_sent(endpoint.route)
            yield

    def read_headers(self, endpoint: Endpoint, headers: Mapping[str, str]) -> None:
        if name := headers.get("X-RateLimit-Bucket"):
            self._learn_name(endpoint.route, name)
        if headers.get("X-RateLimit-Remaining") == "0":
            self.shut(endpoint, float(headers.get("X-RateLimit-Reset-After", 1)))

    def shut(self, endpoint: Endpoint, seconds: float, *, globally: bool = False) -> None:
        now = time.monotonic()
        key = _EVERY_BUCKET if globally else self._bucket(endpoint)
        self._shut_until = {each: end for each, end in self._shut_until.items() if end > now}
        self._shut_until[key] = max(now + seconds, self._shut_until.get(key, now))

    def _learn_name(self, route: str, name: str) -> None:
        """Later requests must queue behind those that waited before their bucket had a name."""
        if (old := self._bucket_names.get(route, route)) != name:
            self._bucket_names[route] = name
            for (bucket, resource), queue in list(self._queues.items()):
                if bucket == old:
                    self._queues.setdefault((name, resource), queue)

    def _bucket(self, endpoint: Endpoint) -> _Bucket:
        return self._bucket_names.get(endpoint.route, endpoint.route), endpoint.resource

    def _seconds_shut(self, endpoint: Endpoint) -> float:
        opens = self._shut_until.get(self._bucket(endpoint), 0)
        if not endpoint.is_interaction:
            opens = max(opens, self._shut_until.get(_EVERY_BUCKET, 0))
        return max(
            opens - time.monotonic(),
            self.cloudflare.seconds_shut(endpoint.route),
            self.budget.seconds_shut(endpoint),
        )

    async def _until_open(self, endpoint: Endpoint) -> None:
        while (seconds := self._seconds_shut(endpoint)) > 0:
            if seconds > _patience_seconds.get():
                raise discord.RateLimited(seconds)
            await asyncio.sleep(seconds)

    @asynccontextmanager
    async def _slot(self, endpoint: Endpoint) -> AsyncIterator[None]:
        """Discord counts a request as it arrives, so its slot is free a second after its answer."""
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
