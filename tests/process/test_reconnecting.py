"""discord.py's real gateway code, over loopback sockets."""

import asyncio
from contextlib import asynccontextmanager

import discord
from aiohttp import web

from bot.chat.delivery.internals import LeanClient
from tests.loopback import gateway
from tests.loopback.hub import until
from tests.loopback.model import TOKEN


class Impatient(LeanClient):
    async def before_identify_hook(self, shard_id, *, initial=False):
        pass


@asynccontextmanager
async def connected(hub):
    async with Impatient(intents=discord.Intents(guilds=True), shard_count=2) as client:
        running = asyncio.create_task(client.start(TOKEN))
        assert await until(lambda: hub.connected)
        yield client
        running.cancel()


def turn_away(monkeypatch, refusals):
    """Each of the next connections gets one of these, and later ones are let in."""
    serve = gateway.serve

    async def refuse_or_serve(hub, request):
        return await (refusals.pop(0)(request) if refusals else serve(hub, request))

    monkeypatch.setattr(gateway, "serve", refuse_or_serve)


async def bad_gateway(request):
    return web.Response(status=502)


async def hang_up(request):
    socket = web.WebSocketResponse()
    await socket.prepare(request)
    await socket.close(code=4000)
    return socket


async def test_a_shard_that_is_backing_off_holds_no_other_up(hub, monkeypatch):
    async with connected(hub):
        turn_away(monkeypatch, refusals := [bad_gateway])
        await hub.shards[0].drop()
        assert await until(lambda: not refusals)
        await hub.shards[1].drop()
        assert await until(lambda: hub.shards[1].connected)
        assert not hub.shards[0].connected


async def test_a_gateway_that_hangs_up_at_once_is_tried_again(hub, monkeypatch):
    async with connected(hub):
        turn_away(monkeypatch, [bad_gateway, hang_up, hang_up])
        await hub.shards[0].drop()
        assert await until(lambda: hub.connected, 120)


async def test_a_shard_is_known_to_be_away_while_it_waits(hub):
    async with connected(hub) as client:
        resumed = asyncio.ensure_future(client.wait_for("shard_resumed", timeout=20))
        await hub.shards[1].drop()
        await resumed
        lost = asyncio.ensure_future(client.wait_for("shard_disconnect", timeout=20))
        await hub.shards[1].drop()
        assert (await lost, hub.shards[1].resumes_tried) == (1, 1)


async def test_no_login_is_made_until_the_limit_is_reset(hub):
    hub.logins.leave(0, seconds_to_reset=1)
    async with connected(hub):
        assert hub.logins.overdrawn == 0
