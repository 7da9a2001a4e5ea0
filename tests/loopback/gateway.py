"""Shards, their sessions, and the ways in which a connection fails."""

import asyncio
import time
from collections import deque
from contextlib import suppress

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web

from tests.loopback.model import BOT_ID, snowflake, user_payload

_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME = 0, 1, 2, 6
_INVALID_SESSION, _HELLO, _HEARTBEAT_ACK = 9, 10, 11
_UNKNOWN_ERROR, _INVALID_SHARD = 4000, 4010
_MOST_EVENTS_REPLAYED = 1000
_SECONDS_TO_TURN_AWAY = 1
_LOGINS_A_DAY, _DAY_SECONDS = 1000, 24 * 60 * 60


class Logins:
    """The day's allowance. Going over it would reset the bot's token."""

    def __init__(self):
        self.leave(_LOGINS_A_DAY, _DAY_SECONDS)
        self.overdrawn = 0

    def leave(self, count, seconds_to_reset):
        self._left, self._resets_at = count, time.perf_counter() + seconds_to_reset

    def spend(self):
        self._renew()
        self.overdrawn += not self._left
        self._left = max(0, self._left - 1)

    def payload(self):
        self._renew()
        reset_after = int((self._resets_at - time.perf_counter()) * 1000)
        left = {"remaining": self._left, "reset_after": reset_after}
        return {"total": _LOGINS_A_DAY, "max_concurrency": 1, **left}

    def _renew(self):
        if self._resets_at <= time.perf_counter():
            self.leave(_LOGINS_A_DAY, _DAY_SECONDS)


class Shard:
    def __init__(self, hub, number):
        self.hub, self.number = hub, number
        self.socket = self.session_id = None
        self.is_kept_out = self.is_silent = False
        self.refuses_logins = self.closes_after_resume = False
        """The first answers each IDENTIFY with opcode 9."""
        self.logins = 0
        self.logins_tried = self.resumes_tried = 0
        self._sequence = 0
        self._missed = deque()
        self._note()

    @property
    def connected(self):
        return self.socket is not None and not self.is_silent

    async def drop(self, *, keep_out=False):
        socket, self.is_kept_out = self.socket, keep_out
        self.detach()
        if socket is not None:
            await socket.close(code=_UNKNOWN_ERROR)

    def go_silent(self):
        """The socket stays open, but nothing comes down it, and no new one is let in."""
        self.is_silent = self.is_kept_out = True
        self._note()

    async def restore(self):
        self.is_kept_out = False
        if self.socket is not None:
            await self._attach(self.socket)
        self.is_silent = False
        self._note()

    def detach(self):
        self.socket = None
        self._note()

    async def dispatch(self, event, data):
        """What the bot misses is kept for its session, as long as there is not too much."""
        if self.session_id is None:
            return
        self._sequence += 1
        payload = msgspec.json.encode({"op": _DISPATCH, "s": self._sequence, "t": event, "d": data})
        if self.connected:
            await _send(self.socket, payload)
        elif len(self._missed) < _MOST_EVENTS_REPLAYED:
            self._missed.append(payload)
        else:
            self.session_id = None

    async def identify(self, socket):
        hub = self.hub
        self.logins += 1
        self.session_id, self._sequence = str(snowflake()), 0
        self._missed.clear()
        await self._attach(socket)
        servers = [server for server in hub.servers if hub.shard_of(server) is self]
        ready = {
            "user": user_payload(BOT_ID),
            "guilds": [{"id": str(server), "unavailable": True} for server in servers],
            "session_id": self.session_id,
            "shard": [self.number, len(hub.shards)],
            "resume_gateway_url": hub.gateway_url,
            "application": {"id": str(BOT_ID), "flags": 0},
        }
        await self.dispatch("READY", ready)
        for server in servers:
            if server in hub.servers and hub.is_available(server):
                await self.dispatch("GUILD_CREATE", hub.server_created(server))
                await asyncio.sleep(0)  # Thousands of these must not hold up the other shards.

    async def resume(self, socket):
        await self._attach(socket)
        await self.dispatch("RESUMED", {})

    async def _attach(self, socket):
        while self._missed:
            await _send(socket, self._missed.popleft())
        self.socket = socket
        self._note()

    def _note(self):
        self.hub.downtime.set(("shard", self.number), not self.connected)


async def serve(hub, request):
    socket = web.WebSocketResponse(compress=False)
    await socket.prepare(request)
    await _say(socket, _HELLO, {"heartbeat_interval": 41250})
    shard = None
    with suppress(ConnectionError):
        async for message in socket:
            if message.type is not WSMsgType.TEXT or (shard and shard.is_silent):
                continue
            said = msgspec.json.decode(message.data)
            if said["op"] == _HEARTBEAT:
                await asyncio.sleep(hub.latency[0] / 2)
                await _say(socket, _HEARTBEAT_ACK)
            elif said["op"] in (_IDENTIFY, _RESUME):
                shard = await _admit(hub, socket, said["op"], said["d"])
    if shard and shard.socket is socket:
        shard.detach()
        if socket.close_code == WSCloseCode.OK:
            shard.session_id = None
    return socket


async def _admit(hub, socket, operation, data):
    if operation == _IDENTIFY:
        number, count = data.get("shard", (0, 1))
        if count != len(hub.shards):
            await socket.close(code=_INVALID_SHARD)
            return None
        shard = hub.shards[number]
        shard.logins_tried += 1
        hub.logins.spend()
        if shard.refuses_logins:
            await _say(socket, _INVALID_SESSION, False)
            return None
    else:
        known = (s for s in hub.shards if s.session_id and s.session_id == data["session_id"])
        if not (hub.can_resume and (shard := next(known, None))):
            await _say(socket, _INVALID_SESSION, False)
            return None
        shard.resumes_tried += 1
        if shard.closes_after_resume:
            await socket.close(code=_UNKNOWN_ERROR)
            return None
    if shard.is_kept_out:
        await asyncio.sleep(_SECONDS_TO_TURN_AWAY)
        await socket.close(code=_UNKNOWN_ERROR)
        return None
    await (shard.identify if operation == _IDENTIFY else shard.resume)(socket)
    return shard


async def _say(socket, operation, data=None):
    await _send(socket, msgspec.json.encode({"op": operation, "d": data}))


async def _send(socket, payload):
    with suppress(ConnectionError):
        await socket.send_frame(payload, WSMsgType.TEXT)
