"""Watches whether players can reach the bot, and records each outage."""

import logging
from collections.abc import Callable
from datetime import UTC, datetime, timedelta

import discord

from bot.chat.delivery.calls import Undelivered, call, unless_refused
from bot.chat.delivery.internals import LeanClient, Pulse
from bot.model.outages import Everywhere, Extent, InServer, OnShard
from bot.play import outbox
from bot.play.club import Club

log = logging.getLogger(__name__)

_WHILE_IN_DOUBT = timedelta(seconds=10)


class Reach:
    def __init__(self, client: LeanClient, club: Club) -> None:
        self.on_change: Callable[[], None] = lambda: None
        self._client, self._club = client, club
        self._pulses: dict[int, Pulse] = {}
        self._api_checked_at = self._api_answered_at = datetime.min.replace(tzinfo=UTC)
        self._is_in_doubt = self._is_checking = False

    def logged_in(self) -> None:
        self._api_checked_at = self._api_answered_at = self._club.now()
        self.disconnected()

    def disconnected(self) -> None:
        self._begin(Everywhere.NOT_CONNECTED, self._club.now())

    def shard_connected(self, shard_id: int) -> None:
        """Only now is the number of shards known. Each stays out until it is ready."""
        if not self._pulses:
            for number in range(self._client.shard_count or 1):
                self._begin(self._shard(number), self._club.now())
            self._end(Everywhere.NOT_CONNECTED)
        self._pulses[shard_id] = Pulse(self._client, shard_id)

    def shard_back(self, shard_id: int) -> None:
        self.shard_connected(shard_id)
        self._end(self._shard(shard_id))

    def shard_lost(self, shard_id: int) -> None:
        pulse = self._pulses.get(shard_id)
        silence = timedelta(seconds=pulse.silent_seconds if pulse else 0)
        self._begin(self._shard(shard_id), self._club.now() - silence)

    def servers_listed(self, shard_id: int) -> None:
        """A new session lists a shard's servers afresh."""
        unavailable = {
            InServer(guild.id)
            for guild in self._client.guilds
            if guild.unavailable and guild.shard_id == shard_id
        }
        for extent in [*self._club.outages.current]:
            is_here = isinstance(extent, InServer) and self.shard_of(extent.id) == shard_id
            if is_here and extent not in unavailable:
                self._end(extent)
        now = self._club.now()
        for extent in unavailable:
            self._begin(extent, now)

    def server_lost(self, server_id: int) -> None:
        self._begin(InServer(server_id), self._club.now())

    def server_back(self, server_id: int) -> None:
        self._end(InServer(server_id))

    def shard_of(self, server_id: int) -> int:
        return OnShard.of(server_id, self._client.shard_count or 1).number

    def doubt_api(self) -> None:
        """A call has failed, so find out soon whether they all do."""
        self._is_in_doubt = True

    def next_api_check(self, rest: timedelta) -> datetime | None:
        """Taps do not arrive while the API fails, so an idle bot has to ask. None if it is."""
        if self._is_checking:
            return None
        now = self._club.now()
        if self._api_checked_at > now:  # The machine's clock has gone back.
            return now
        return self._api_checked_at + (_WHILE_IN_DOUBT if self._is_in_doubt else rest)

    async def check_api(self) -> None:
        self._is_checking, self._is_in_doubt = True, False
        self._api_checked_at = self._club.now()
        try:
            await call(self._client.fetch_own_user())
        except Undelivered as error:
            self._is_in_doubt = True
            if Everywhere.API_FAILING not in self._club.outages.current:
                log.warning("Discord's API is failing (%s), so every clock is stopped", error)
            self._begin(Everywhere.API_FAILING, self._api_answered_at)
        else:
            self._api_answered_at = self._api_checked_at
            if Everywhere.API_FAILING in self._club.outages.current:
                await outbox.retry_failed(self._club)
                log.info("Discord's API answers again")
                self._end(Everywhere.API_FAILING)
        finally:
            self._is_checking = False
            self.on_change()

    async def is_open(self, server_id: int, channel_id: int) -> bool:
        """Whether a move could be made there now. Raises Undelivered if Discord will not say."""
        pulse = self._pulses.get(self.shard_of(server_id))
        if not (pulse and await pulse.is_alive()):
            raise Undelivered("the gateway is silent")
        channel = await unless_refused(self._client.fetch_channel(channel_id))
        return channel is not None and not (isinstance(channel, discord.Thread) and channel.locked)

    def _shard(self, number: int) -> OnShard:
        return OnShard(number, self._client.shard_count or 1)

    def _begin(self, extent: Extent, since: datetime) -> None:
        self._club.outages.begin(extent, since)
        self.on_change()

    def _end(self, extent: Extent) -> None:
        if self._club.outages.end(extent):
            self.on_change()
