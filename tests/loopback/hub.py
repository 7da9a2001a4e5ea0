"""The sockets: a REST API, a gateway, and what members do through them."""

import asyncio
import time
from collections import Counter
from contextlib import asynccontextmanager, suppress

import orjson
from aiohttp import WSMsgType, web

from tests.loopback import model, rest
from tests.loopback.model import BOT_ID, TOKEN, ApiError, Channel, Interaction, Room, snowflake

_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _INVALID_SESSION, _HELLO, _HEARTBEAT_ACK = (
    0,
    1,
    2,
    6,
    9,
    10,
    11,
)
_STRING, _INTEGER, _USER = 3, 4, 6


async def until(probe, seconds=20):
    """Poll until `probe` returns something true, and return that. None if it never does."""
    deadline = time.perf_counter() + seconds
    while not (value := probe()):
        if time.perf_counter() > deadline:
            return None
        await asyncio.sleep(0.02)
    return value


def json_response(data, status=200, **headers):
    # discord.py parses a body only when the type is exactly this, with no charset.
    headers["Content-Type"] = "application/json"
    return web.Response(body=orjson.dumps(data), status=status, headers=headers)


class Hub:
    def __init__(self):
        self.servers, self.channels, self.interactions = {}, {}, {}
        self.commands = []
        self.server_commands = {}
        """By server id."""
        self.application = {}
        """Merged into the application's payload."""
        self.calls = Counter()
        self.connected = False
        self.can_resume = True
        self._socket = None
        self._sequence = 0

    @property
    def gateway_url(self):
        return f"ws://127.0.0.1:{self.port}/gateway"

    @property
    def limited_calls(self):
        """Those that count against Discord's global limit."""
        return self.calls.total() - self.calls["callback"] - self.calls["webhook"]

    def add_room(self, server_id=None):
        """Before the bot connects, which is when it hears of channels."""
        room = Room(server_id or snowflake())
        self.servers.setdefault(room.server_id, []).append(room)
        self.channels[room.id] = Channel(room.id, room)
        return room

    async def remove_server(self, server_id):
        del self.servers[server_id]
        await self._dispatch("GUILD_DELETE", {"id": str(server_id)})

    async def drop_gateway(self):
        self.connected = False
        await self._socket.close(code=4000)

    async def command(self, user_id, channel, name, **options):
        data = {"id": "1", "name": name, "type": 1, "options": []}
        for key, value in options.items():
            kind = _USER if key == "opponent" else _INTEGER if isinstance(value, int) else _STRING
            data["options"].append(
                {"name": key, "type": kind, "value": str(value) if kind == _USER else value}
            )
            if kind == _USER:
                member = model.member_payload(value)
                data["resolved"] = {
                    "users": {str(value): member.pop("user")},
                    "members": {str(value): member},
                }
        return await self._interact(user_id, channel, model.COMMAND, data, None)

    async def tap(self, user_id, message, custom_id):
        data = {"custom_id": custom_id, "component_type": 2}
        return await self._interact(user_id, message.channel, model.TAP, data, message)

    async def _interact(self, user_id, channel, kind, data, message):
        asked = Interaction(channel, message)
        self.interactions[asked.id] = asked
        payload = {
            "id": str(asked.id),
            "token": str(asked.id),
            "application_id": str(BOT_ID),
            "version": 1,
            "type": kind,
            "data": data,
            "guild_id": str(channel.room.server_id),
            "channel": channel.payload(),
            "member": model.member_payload(user_id),
            "app_permissions": str(channel.room.permissions),
            "attachment_size_limit": 10 * 2**20,
        }
        if message:
            payload["message"] = message.payload()
        await self._dispatch("INTERACTION_CREATE", payload)
        return asked

    async def _dispatch(self, event, data):
        """As on Discord, an event is lost if the bot is not there to hear it."""
        if self.connected:
            self._sequence += 1
            payload = orjson.dumps({"op": _DISPATCH, "s": self._sequence, "t": event, "d": data})
            with suppress(ConnectionError):
                await self._socket.send_frame(payload, WSMsgType.TEXT)

    async def handle(self, request):
        if request.path.startswith("/gateway"):
            return await self._gateway(request)
        path = request.path.removeprefix("/api/v10/")
        kind, room, act = rest.resolve(self, request.method, path)
        if (
            kind not in ("callback", "webhook")
            and request.headers["Authorization"] != f"Bot {TOKEN}"
        ):
            return json_response({"code": 0, "message": "401: Unauthorized"}, 401)
        try:
            body = rest.read_body(await request.read(), request.content_type) or dict(request.query)
        except ConnectionError:  # The bot was killed halfway through sending.
            return web.Response(status=400)
        self.calls[kind] += 1
        try:
            if room:
                room.calls.append(kind)
                if room.fault and (response := await room.fault(request, lambda: act(body))):
                    return response
            answer = act(body)
        except ApiError as error:
            return json_response({"code": error.code, "message": "Refused"}, error.status)
        return web.Response(status=204) if answer is None else json_response(answer)

    async def _gateway(self, request):
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        await socket.send_json({"op": _HELLO, "d": {"heartbeat_interval": 41250}})
        self._socket = socket
        with suppress(ConnectionError):
            async for message in socket:
                if message.type is WSMsgType.TEXT:
                    await self._answer(socket, orjson.loads(message.data)["op"])
        if self._socket is socket:
            self.connected = False
        return socket

    async def _answer(self, socket, operation):
        if operation == _HEARTBEAT:
            await socket.send_json({"op": _HEARTBEAT_ACK})
        elif operation == _RESUME and not self.can_resume:
            await socket.send_json({"op": _INVALID_SESSION, "d": False})
        elif operation == _RESUME:
            self.connected = True
            await self._dispatch("RESUMED", {})
        elif operation == _IDENTIFY:
            self.connected = True
            ready = {
                "user": model.user_payload(BOT_ID),
                "guilds": [{"id": str(server), "unavailable": True} for server in self.servers],
                "session_id": "loopback",
                "shard": [0, 1],
                "resume_gateway_url": self.gateway_url,
                "application": {"id": str(BOT_ID), "flags": 0},
            }
            await self._dispatch("READY", ready)
            for server, rooms in list(self.servers.items()):
                await self._dispatch("GUILD_CREATE", model.server_payload(server, rooms))


@asynccontextmanager
async def loopback_discord():
    hub = Hub()
    runner = web.ServerRunner(web.Server(hub.handle, access_log=None), shutdown_timeout=0.1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0, backlog=1024).start()
    hub.port = runner.addresses[0][1]
    try:
        yield hub
    finally:
        await runner.cleanup()
