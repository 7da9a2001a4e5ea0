import pytest
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from tests.loopback.hub import NO_LATENCY, loopback_discord


@pytest.fixture
async def hub(monkeypatch):
    """A loopback Discord of two shards, with this process's discord.py pointed at it."""
    async with loopback_discord(latency=NO_LATENCY, shards=2) as hub:
        monkeypatch.setattr(Route, "BASE", f"http://127.0.0.1:{hub.port}/api/v10")
        monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(hub.gateway_url))
        yield hub
