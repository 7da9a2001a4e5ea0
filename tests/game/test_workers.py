import asyncio
import threading
from contextvars import ContextVar

import pytest

from bot import ai
from bot.game.workers import Traffic, Workers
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
    lower_levels = list(ai.Level)[:-1]
    for level in lower_levels:
        assert await workers.choose(POSITION, level, 0) in POSITION.legal_moves
    assert not any(master.done() for master in masters)
    granted.go.set()
    await asyncio.gather(*masters)
    usual = ai.usual_ms(POSITION, ai.Level.MASTER)
    masters_times = sorted(granted[len(lower_levels) :])
    assert masters_times[-1] <= usual
    assert masters_times[20] < usual / 2


async def test_searches_wait_until_they_are_ready_and_hold_no_thread(workers, granted, monkeypatch):
    monkeypatch.setattr(ai, "appraise", lambda position, ms: granted.append(ms))
    granted.go.set()
    workers.searches_ready.clear()
    threads_before = set(threading.enumerate())
    searches = [workers.choose(POSITION, level, 0) for level in ["hard", "master"] * 10]
    waiting = [asyncio.create_task(each) for each in (*searches, workers.appraise(POSITION, 10))]
    assert await workers.choose(POSITION, ai.Level.MEDIUM, 0) in POSITION.legal_moves
    assert (workers.is_ready, workers.has_spare_time, len(granted)) == (False, False, 1)
    assert [thread.name for thread in set(threading.enumerate()) - threads_before] == ["quick_0"]

    workers.searches_ready.set()
    await asyncio.gather(*waiting)
    assert (workers.is_ready, len(granted)) == (True, 22)


async def test_every_thread_sees_its_callers_context(workers, monkeypatch):
    language = ContextVar("language")
    monkeypatch.setattr(ai, "choose", lambda *_, ms: ai.Choice(language.get(), 0))
    for spoken in ("de", "fr"):
        language.set(spoken)
        heard = [await workers.choose(POSITION, level, 0) for level in ai.Level]
        assert {*heard, await workers.quick(language.get), await workers.slow(language.get)} == {
            spoken
        }


def test_searches_give_way_to_drawing_and_then_recover():
    traffic = Traffic(threads=1)
    traffic.add(0.02, now=0.02)
    assert traffic.share_for_searches(0.02) == 1
    for tick in range(500):
        traffic.add(0.006, now=tick / 100)
    assert traffic.share_for_searches(5) == 0.2
    assert traffic.share_for_searches(10) == 1
