"""Watches whether players can reach the bot, and records each outage."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import discord

from bot.chat.delivery.internals import LeanClient, Pulse
from bot.chat.delivery.requests import Undelivered, request
from bot.game import queue
from bot.game.model.location import Location
from bot.game.model.outages import Everywhere, Extent, InServer, OnShard, Outage
from bot.game.services import Services
from bot.storage.writer import StorageError

log = logging.getLogger(__name__)

_TIME_TO_TRY_AGAIN = timedelta(seconds=3)
_BETWEEN_OUTAGES = timedelta(seconds=1)
"""A busy bot can refuse hundreds of moves a second, and each outage is a row."""
_LONG_AGO = datetime.min.replace(tzinfo=UTC)
_WHILE_IN_DOUBT = timedelta(seconds=10)


class OutageWatch:
    def __init__(self, client: LeanClient, services: Services) -> None:
        self.on_change: Callable[[], None] = lambda: None
        self._client, self._services = client, services
        self._pulses: dict[int, Pulse] = {}
        self._looks: dict[int | None, asyncio.Task[object]] = {}
        """These are requests under way, by channel. None is the API itself."""
        self._silent: set[int] = set()
        """discord.py takes these shards to be connected, and they do not answer."""
        self._answered_about: dict[int, datetime] = {}
        self._checked_at = self._api_answered_at = self._given_time_at = _LONG_AGO
        self._is_in_doubt = self._is_checking = False

    def logged_in(self) -> None:
        self._checked_at = self._api_answered_at = self._services.now()
        self.disconnected()

    def disconnected(self) -> None:
        self._begin(Everywhere.NOT_CONNECTED, self._services.now())

    def shard_connected(self, shard_id: int) -> None:
        """Only now is the number of shards known. Each stays out until it is ready."""
        if not self._pulses:
            for number in range(self._client.shard_count or 1):
                self._begin(self._shard(number), self._services.now())
            self._end(Everywhere.NOT_CONNECTED)
        self._pulses[shard_id] = Pulse(self._client, shard_id)

    def shard_back(self, shard_id: int) -> None:
        self.shard_connected(shard_id)
        self._silent.discard(shard_id)
        self._end(self._shard(shard_id))

    def shard_lost(self, shard_id: int) -> None:
        self._silent.discard(shard_id)
        pulse = self._pulses.get(shard_id)
        silence = timedelta(seconds=pulse.silent_seconds if pulse else 0)
        self._begin(self._shard(shard_id), self._services.now() - silence)

    def servers_listed(self, shard_id: int) -> None:
        """A new session lists a shard's servers afresh."""
        unavailable = {
            InServer(guild.id)
            for guild in self._client.guilds
            if guild.unavailable and guild.shard_id == shard_id
        }
        for extent in [*self._services.outages.current]:
            is_here = isinstance(extent, InServer) and self.shard_of(extent.id) == shard_id
            if is_here and extent not in unavailable:
                self._end(extent)
        now = self._services.now()
        for extent in unavailable:
            self._begin(extent, now)

    def server_lost(self, server_id: int) -> None:
        self._begin(InServer(server_id), self._services.now())

    def server_back(self, server_id: int) -> None:
        self._end(InServer(server_id))

    def storage_refused(self, asked_at: datetime) -> None:
        """The sweep's own writes may still get through, so it would not find this out."""
        now = self._services.now()
        self._services.outages.add(Outage(Everywhere.BOT_AWAY, min(asked_at, now), now))
        self.on_change()

    def too_busy_for_clocks(self) -> None:
        """A move on a clock has been refused, so give every game the time to make it again."""
        now = self._services.now()
        given = self._given_time_at if self._given_time_at <= now else _LONG_AGO
        if now - given >= _BETWEEN_OUTAGES:
            self._given_time_at = now
            self.storage_refused(max(given, now - _TIME_TO_TRY_AGAIN))

    def shard_of(self, server_id: int) -> int:
        return OnShard.of(server_id, self._client.shard_count or 1).number

    def doubt(self) -> None:
        """A request has failed, so find out soon whether they all do."""
        self._is_in_doubt = True

    def next_check(self, rest: timedelta) -> datetime | None:
        """Return when to check again, or None while a check is under way."""
        if self._is_checking:
            return None
        now = self._services.now()
        if self._checked_at > now:  # The machine's clock has gone back.
            return now
        return self._checked_at + (_WHILE_IN_DOUBT if self._is_in_doubt or self._silent else rest)

    async def check(self) -> None:
        """No tap arrives while the API fails or a shard is silent, so an idle bot has to ask."""
        self._is_checking, self._is_in_doubt = True, False
        self._checked_at = self._services.now()
        try:
            await asyncio.gather(self._check_api(), *map(self._hears, self._pulses))
        finally:
            self._is_checking = False
            self.on_change()

    def has_answered(self, server_id: int, since: datetime) -> bool:
        """Tell whether `is_open` has had Discord's answer about that server since that time."""
        asked_at = self._answered_about.get(server_id)
        return asked_at is not None and since <= asked_at <= self._services.now()

    async def is_open(self, location: Location) -> bool:
        """Tell whether a move could be made there now.

        Raises Undelivered if Discord will not say.
        """
        asked_at = self._services.now()
        is_open = await self._is_open(location)
        self._answered_about[location.server_id] = asked_at
        return is_open

    async def _is_open(self, location: Location) -> bool:
        # A chat that the bot is not in cannot be looked at, and may be on any shard.
        shards = [*self._pulses] if location.is_token_only else [self.shard_of(location.server_id)]
        if not all(await asyncio.gather(*map(self._hears, shards))):
            raise Undelivered("the gateway is silent")
        if location.is_token_only:
            await self._look()
            return True
        try:
            channel = await self._look(location.channel_id)
        except Undelivered as error:
            if not error.refused:
                raise
            return error.lacks_permission  # Taps work even where the bot is shut out.
        return not (isinstance(channel, discord.Thread) and channel.locked)

    def _look(self, channel_id: int | None = None) -> asyncio.Task[object]:
        """Share one request, as Dailies all close at once, and a queue would seem an outage."""
        if channel_id not in self._looks:
            self._looks[channel_id] = asyncio.create_task(self._fetch(channel_id))
        return self._looks[channel_id]

    async def _fetch(self, channel_id: int | None) -> object:
        try:
            if channel_id is None:
                return await request(self._client.fetch_own_user())
            return await request(self._client.fetch_channel(channel_id))
        finally:
            del self._looks[channel_id]

    async def _check_api(self) -> None:
        was_failing = Everywhere.API_FAILING in self._services.outages.current
        try:
            await self._look()
        except Undelivered as error:
            self._is_in_doubt = True
            if not was_failing:
                log.warning("Discord's API is failing (%s), so every clock is stopped", error)
            self._begin(Everywhere.API_FAILING, self._api_answered_at)
            return
        self._api_answered_at = self._checked_at
        if was_failing:
            log.info("Discord's API answers again")
            with suppress(StorageError):  # They are tried again soon in any case.
                await queue.retry_failed(self._services)
            self._end(Everywhere.API_FAILING)

    async def _hears(self, shard_id: int) -> bool:
        shard = self._shard(shard_id)
        if shard in self._services.outages.current and shard_id not in self._silent:
            return False  # discord.py knows, and will say when it is back.
        pulse = self._pulses[shard_id]
        is_alive = await pulse.is_alive()
        if is_alive and shard_id in self._silent:
            self.shard_back(shard_id)
        elif not (is_alive or shard in self._services.outages.current):
            log.warning("Shard %d is silent, so its clocks are stopped", shard_id)
            self._begin(shard, self._services.now() - timedelta(seconds=pulse.silent_seconds))
            self._silent.add(shard_id)
        return is_alive

    def _shard(self, number: int) -> OnShard:
        return OnShard(number, self._client.shard_count or 1)

    def _begin(self, extent: Extent, since: datetime) -> None:
        self._services.outages.begin(extent, since)
        self.on_change()

    def _end(self, extent: Extent) -> None:
        if self._services.outages.end(extent, self._services.now()):
            self.on_change()
