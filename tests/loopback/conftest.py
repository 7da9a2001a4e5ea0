import aiohttp
import pytest

from tests.loopback.hub import NO_LATENCY, loopback_discord
from tests.loopback.model import TOKEN


@pytest.fixture
async def hub():
    async with loopback_discord(latency=NO_LATENCY) as hub:
        hub.seconds_to_answer = 60  # These tests are not about speed.
        yield hub


@pytest.fixture
async def call(hub):
    """As the bot. Returns the response and its body."""
    base, headers = f"http://127.0.0.1:{hub.port}/api/v10/", {"Authorization": f"Bot {TOKEN}"}
    async with aiohttp.ClientSession(base, headers=headers) as session:

        async def call(method, path, listed=None, **body):
            async with session.request(method, path, json=listed or body) as response:
                return response, await response.json(content_type=None)

        yield call
