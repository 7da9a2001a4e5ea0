import asyncio
import threading

import pytest

from bot import ai
from bot.play.workers import Traffic, Workers
from bot.rules import read_record

POSITION = read_record("ultimate e5")


@pytest.fixture
def granted(monkeypatch):
    """The thinking time of each search. Master's wait for `granted.go`."""

    class Granted(list):
        go = threading.Event()

    def choose(position, level, seed, ms):
        if level is ai.Level.MASTER:
            assert times.go.wait(60)
        times.append(ms)
        return ai.Choice(position.legal_moves[0], 0)

    times = Granted()
    monkeypatch.setattr(ai, "choose", choose)
    return times


@pytest.fixture
def workers():
    workers = Workers()
    yield workers
    workers.close()


async def test_nothing_queues_behind_master_which_thinks_less_when_it_is_wanted(workers, granted):
    masters = [asyncio.create_task(workers.choose(POSITION, ai.Level.MASTER, 0)) for _ in range(40)]
    await asyncio.sleep(0)
    for level in (ai.Level.MEDIUM, ai.Level.HARD):
        assert await workers.choose(POSITION, level, 0) in POSITION.legal_moves
    assert not any(master.done() for master in masters)
    granted.go.set()
    await asyncio.gather(*masters)
    usual = ai.usual_ms(POSITION, ai.Level.MASTER)
    assert max(granted[2:]) <= usual
    assert sorted(granted[2:])[20] < usual / 2


def test_searches_give_way_to_drawing_and_then_recover():
    traffic = Traffic(threads=1)
    traffic.add(0.02, now=0.02)
    assert traffic.share_for_searches(0.02) == 1
    for tick in range(500):
        traffic.add(0.005, now=tick / 100)
    assert traffic.share_for_searches(5) == 0.2
    assert traffic.share_for_searches(10) == 1
