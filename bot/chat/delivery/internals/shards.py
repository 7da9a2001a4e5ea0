"""Watches each connection to the gateway, and makes it again when it is lost."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import discord
import yarl
from aiohttp import WSCloseCode
from discord.gateway import DiscordWebSocket, ReconnectWebSocket
from discord.shard import EventItem, EventType, Shard

from bot.chat.delivery.reconnecting import Reconnections

log = logging.getLogger(__name__)

_RECENT_SECONDS = 1
_POLL_SECONDS, _POLLS = 0.05, 40


async def first_socket(
    client: discord.AutoShardedClient,
    reconnections: Reconnections,
    gateway: yarl.URL,
    shard_id: int,
    *,
    initial: bool,
) -> DiscordWebSocket:
    """Log a shard in, however many tries that takes."""
    while True:
        await reconnections.wait_for_turn(shard_id, can_resume=False)
        try:
            async with asyncio.timeout(client.shard_connect_timeout):
                return await DiscordWebSocket.from_client(
                    client, initial=initial, gateway=gateway, shard_id=shard_id
                )
        except Exception as error:
            _log_failure(shard_id, error)


class PatientShard(Shard):
    """Waits for its turn before it joins discord.py's queue, where a wait holds up every shard."""

    def __init__(
        self,
        socket: DiscordWebSocket,
        client: discord.AutoShardedClient,
        reconnections: Reconnections,
        enqueue: Callable[[EventItem], None],
    ) -> None:
        super().__init__(socket, client, self._enqueue_in_turn)
        self._reconnections, self._enqueue = reconnections, enqueue

    async def _handle_disconnect(self, e: Exception) -> None:
        is_fatal = isinstance(e, discord.ConnectionClosed) and e.code != WSCloseCode.OK
        if is_fatal or self._client.is_closed():
            await super()._handle_disconnect(e)
        else:
            _log_failure(self.id, e)
            self._come_back(can_resume=isinstance(e, ConnectionResetError))

    def _enqueue_in_turn(self, item: EventItem) -> None:
        if isinstance(item.error, ReconnectWebSocket):
            self._come_back(can_resume=item.error.resume)
        else:
            self._enqueue(item)

    def _come_back(self, *, can_resume: bool) -> None:
        async def wait_and_enqueue() -> None:
            resumes = await self._reconnections.wait_for_turn(
                self.id, can_resume=can_resume and self.ws.session_id is not None
            )
            kind = EventType.resume if resumes else EventType.identify
            self._enqueue(EventItem(kind, self, ReconnectWebSocket(self.id, resume=resumes)))

        self._dispatch("shard_disconnect", self.id)  # Its clocks stop now, and not after the wait.
        self._task = asyncio.create_task(wait_and_enqueue())  # Closing the shard cancels this.


def _log_failure(shard_id: int, error: Exception) -> None:
    log.warning("Shard %d has no connection, and will try again: %s", shard_id, _named(error))


def _named(error: Exception) -> str:
    status = getattr(error, "status", None)
    return f"HTTP {status}" if status else type(error).__name__


class Pulse:
    """Watches one connection to the gateway.

    discord.py takes up to 100 s to notice that one is silent.
    """

    def __init__(self, client: discord.AutoShardedClient, shard_id: int) -> None:
        self._socket = client._get_websocket(shard_id=shard_id)
        self._heart: Any = self._socket._keep_alive  # The socket drops it on closing.

    @property
    def silent_seconds(self) -> float:
        return time.perf_counter() - self._heart._last_recv if self._heart else 0

    async def is_alive(self) -> bool:
        """Events come in order, so once this is true every earlier tap has arrived."""
        if self._heart is None or self.silent_seconds < _RECENT_SECONDS:
            return True
        asked_at = time.perf_counter()
        if asked_at - self._heart._last_send > _RECENT_SECONDS:
            with suppress(discord.ConnectionClosed, OSError, RuntimeError):
                await self._socket.send_heartbeat(self._heart.beat())
        for _ in range(_POLLS):
            await asyncio.sleep(_POLL_SECONDS)
            if self._heart._last_recv > asked_at:
                return True
        return False
