import asyncio
import time

import pytest


@pytest.fixture(autouse=True)
async def skipped_waits(monkeypatch):
    loop, now = asyncio.get_running_loop(), [time.monotonic()]
    select = loop._selector.select

    def skip(timeout):
        now[0] += (timeout or 0) + 1e-6
        return select(0)

    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    monkeypatch.setattr(loop._selector, "select", skip)
