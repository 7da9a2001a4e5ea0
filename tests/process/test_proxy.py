"""The real process behind a forward proxy, and its advice when it cannot connect."""

import asyncio
import base64
from contextlib import closing, suppress

import discord
import pytest
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

from bot import app
from bot.config import Config
from tests.loopback.hub import loopback_discord, until
from tests.loopback.model import TOKEN
from tests.loopback.process import BotProcess
from tests.loopback.table import Table

PASSWORD, TYPED_PASSWORD = "hunter2@é", "hunter2%40%C3%A9"


class ForwardProxy:
    """Relays to the hub alone, and keeps what passes."""

    def __init__(self, hub):
        self.hub = hub
        self.password = None
        self.carried = b""

    async def serve(self, reader, writer):
        with closing(writer), suppress(ConnectionError, asyncio.IncompleteReadError):
            head = await reader.readuntil(b"\r\n\r\n")
            if self.password and base64.b64encode(f"me:{self.password}".encode()) not in head:
                writer.write(b"HTTP/1.1 407 Who\r\nContent-Length: 0\r\nConnection: close\r\n\r\n")
                return
            hub_reader, hub_writer = await asyncio.open_connection("127.0.0.1", self.hub.port)
            self.carried += head
            hub_writer.write(head)
            await asyncio.gather(self._relay(reader, hub_writer), self._relay(hub_reader, writer))

    async def _relay(self, reader, writer):
        with closing(writer), suppress(ConnectionError):
            while data := await reader.read(2**16):
                self.carried += data
                writer.write(data)


@pytest.fixture
async def proxy():
    async with loopback_discord() as hub:
        proxy = ForwardProxy(hub)
        with closing(await asyncio.start_server(proxy.serve, "127.0.0.1", 0)) as server:
            proxy.address = f"127.0.0.1:{server.sockets[0].getsockname()[1]}"
            yield proxy


def behind(proxy, folder, **environment):
    return BotProcess(proxy.hub, folder, environment=environment)


async def test_a_game_through_a_proxy_with_the_token_in_a_file(proxy, tmp_path):
    proxy.password = PASSWORD
    (tmp_path / "secret").write_text(f"{TOKEN}\r\n", "utf-16")
    table = Table(proxy.hub, "ultimate", level="easy")
    async with behind(
        proxy,
        tmp_path,
        HTTPS_PROXY=f"http://me:{TYPED_PASSWORD}@{proxy.address}",
        DISCORD_TOKEN="",
        DISCORD_TOKEN_FILE="secret",
    ) as bot:
        await bot.start()
        assert await table.reach_a_board()
        assert await table.make_a_move()
    assert b"upgrade: websocket" in proxy.carried.lower()
    assert b"/users/@me" in proxy.carried
    assert proxy.carried.count(b"/callback") >= proxy.hub.calls["callback"] >= 2
    assert proxy.carried.count(b"/api/v10/") >= proxy.hub.calls.total()
    assert not any(word in bot.log for word in ("hunter2", TOKEN, "Traceback", "Deprecat"))


async def test_no_proxy_may_cover_the_api_and_not_the_gateway(proxy, tmp_path):
    async with behind(
        proxy,
        tmp_path,
        HTTPS_PROXY=proxy.address,
        NO_PROXY=f"127.0.0.1:{proxy.hub.port}",
        NINEFOLD_GATEWAY_URL=f"ws://{proxy.address}/gateway",
    ) as bot:
        await bot.begin()
        # Only a request to a proxy names the whole URL.
        assert await until(lambda: f"GET ws://{proxy.address}/".encode() in proxy.carried, 240)
    assert b"/api/v10/" not in proxy.carried


async def test_doctor_uses_a_proxy_in_lower_case_with_no_scheme(proxy, tmp_path):
    status, output = await behind(proxy, tmp_path, https_proxy=proxy.address).run("doctor")
    assert (status, f"through the proxy at http://{proxy.address}" in output) == (0, True)
    assert proxy.carried.count(b"/api/v10/") == proxy.hub.calls.total()


async def test_a_wrong_password_gets_advice(proxy, tmp_path):
    proxy.password = "another"
    bot = behind(proxy, tmp_path, HTTPS_PROXY=f"me:{TYPED_PASSWORD}@{proxy.address}")
    status, output = await bot.run()
    assert (status, "The proxy wants a name and password" in output) == (78, True)
    assert "hunter2" not in output


async def test_a_proxy_that_is_down_is_named(proxy, tmp_path):
    async with loopback_discord() as gone:
        address = f"127.0.0.1:{gone.port}"
    status, output = await behind(proxy, tmp_path, HTTPS_PROXY=f"me:hunter2@{address}").run()
    assert (status, f"through the proxy at http://{address}" in output) == (1, True)
    assert not any(word in output for word in ("hunter2", "Traceback"))


@pytest.mark.parametrize(
    ("error", "advice"),
    [(discord.RateLimited(90.2), "Try again in 90 s"), (TimeoutError(), "no answer in time")],
)
def test_a_slow_login_gets_advice(error, advice):
    with pytest.raises(app.UnreachableError, match=advice), app.connection_advice(Config()):
        raise error


def test_the_log_leaves_out_what_is_secret_in_a_url(monkeypatch):
    gateway = "ws://me:hunter2@127.0.0.1:7878/hunter3"
    monkeypatch.setattr(Route, "BASE", "http://127.0.0.1/hunter4/api/v10")
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", URL(gateway))
    assert app._without_url_secrets(f"{gateway}?v=10 or {Route.BASE}/users/@me") == (
        "ws://[credentials]@127.0.0.1:7878/[path]?v=10 or http://127.0.0.1/[path]/users/@me"
    )
