"""Watches each connection to the gateway, and makes it again when it is lost."""

import asyncio
import time
from contextlib import suppress
from typing import Any

import discord
from discord.gateway import ReconnectWebSocket

_RECENT_SECONDS = 1
_POLL_SECONDS, _POLLS = 0.05, 40


def fail_alone(shard: Any) -> None:
    """Keep one shard's trouble from the others, and from the process."""
    back_off = shard._handle_disconnect

    async def back_off_apart(error: Exception) -> None:
        # discord.py waits for up to 17 minutes, in the one loop that reconnects every shard.
        shard._task = asyncio.create_task(back_off(error))

    shard._handle_disconnect = back_off_apart
    # It takes a gateway that hangs up before saying hello for a fatal error.
    shard._handled_exceptions += (ReconnectWebSocket,)


class Pulse:
    """One connection to the gateway. discord.py takes up to 100 s to notice that one is silent."""

    def __init__(self, client: discord.AutoShardedClient, shard_id: int) -> None:
        self._socket = client._get_websocket(shard_id=shard_id)
        # Kept, because the socket drops it on closing. A simulated gateway has none.
        self._heart = getattr(self._socket, "_keep_alive", None)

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
