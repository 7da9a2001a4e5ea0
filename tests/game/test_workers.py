import asyncio
import logging
import os
import signal
import threading
from contextlib import closing
from functools import partial

import pytest

from bot import ai
from bot.game.model.urgency import Urgency
from bot.game.worker_queue import WorkerQueue
from bot.game.workers import Traffic, Workers
from bot.language import speaking
from bot.pictures import draw_board
from bot.rules import read_record
from bot.worker import WorkerDiedError
from tests.games import random_game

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
async def workers():
    workers = Workers()
    yield workers
    workers.close()


async def test_nothing_queues_behind_master_which_thinks_less_when_it_is_wanted(workers, granted):
    masters = [
        asyncio.create_task(workers.choose(POSITION, ai.Level.MASTER, 0, n)) for n in range(40)
    ]
    await asyncio.sleep(0)
    lower_levels = list(ai.Level)[:-1]
    for level in lower_levels:
        assert await workers.choose(POSITION, level, 0, 1) in POSITION.legal_moves
    assert not any(master.done() for master in masters)
    granted.go.set()
    await asyncio.gather(*masters)
    usual = ai.usual_ms(POSITION, ai.Level.MASTER)
    masters_times = sorted(granted[len(lower_levels) :])
    assert masters_times[-1] <= usual
    assert masters_times[20] < usual / 2


async def test_searches_wait_until_they_are_ready(workers, granted, monkeypatch):
    monkeypatch.setattr(ai, "appraise", lambda position, ms: granted.append(ms))
    granted.go.set()
    workers.searches_ready.clear()
    searches = [workers.choose(POSITION, level, 0, 1) for level in ["hard", "master"] * 10]
    waiting = [asyncio.create_task(each) for each in (*searches, workers.appraise(POSITION, 10, 1))]
    assert await workers.choose(POSITION, ai.Level.MEDIUM, 0, 1) in POSITION.legal_moves
    assert (workers.is_ready, workers.has_spare_time, len(granted)) == (False, False, 1)

    workers.searches_ready.set()
    await asyncio.gather(*waiting)
    assert (workers.is_ready, len(granted)) == (True, 22)


def test_searches_give_way_to_drawing_and_then_recover():
    traffic = Traffic(cores=1)
    traffic.add(0.02, now=0.02)
    assert traffic.share_for_searches(0.02) == 1
    for tick in range(500):
        traffic.add(0.006, now=tick / 100)
    assert traffic.share_for_searches(5) == 0.2
    assert traffic.share_for_searches(10) == 1


async def test_nobody_waits_for_ever_for_searches_that_cannot_be_had(workers, monkeypatch, caplog):
    monkeypatch.setattr(ai, "warm_up", lambda: 1 / 0)
    async with workers.starting():
        await asyncio.wait_for(workers.searches_ready.wait(), 60)
    assert [record.levelno for record in caplog.records if record.exc_info] == [logging.ERROR]


@pytest.mark.real_workers
async def test_a_process_draws_the_same_picture_in_its_callers_language(workers):
    for language in ("de", "ja"):
        with speaking(language):
            assert await workers.quick(partial(draw_board, POSITION)) == draw_board(POSITION)
    assert await workers.slow(os.getpid) not in (os.getpid(), await workers.quick(os.getpid))


@pytest.mark.real_workers
async def test_work_whose_process_dies_is_done_again_by_another(workers):
    first = await workers.quick(os.getpid)
    os.kill(first, signal.SIGSTOP)
    await asyncio.to_thread(os.waitid, os.P_PID, first, os.WSTOPPED)
    waiting = [asyncio.create_task(workers.quick(os.getpid)) for _ in range(5)]
    await asyncio.sleep(0)
    os.kill(first, signal.SIGKILL)
    (second,) = set(await asyncio.gather(*waiting))
    assert second != first


@pytest.mark.real_workers
async def test_work_that_kills_every_process_fails_and_spoils_no_other(workers):
    with pytest.raises(WorkerDiedError):
        await workers.quick(partial(os._exit, 1))
    assert await workers.quick(partial(abs, -1)) == 1


@pytest.mark.real_workers
async def test_an_error_comes_back_with_where_it_happened(workers):
    with pytest.raises(ValueError, match="game is over") as raised:
        await workers.choose(random_game("ultimate", 0)[-1], ai.Level.EASY, 0, 1)
    assert "_require_unfinished" in raised.value.__notes__[0]


async def test_one_members_searches_take_no_time_from_a_strangers(workers, monkeypatch):
    hogs_go, given = threading.Event(), {}

    def choose(position, level, seed, ms):
        given[seed] = ms
        assert seed == "stranger" or hogs_go.wait(60)
        return ai.Choice(position.legal_moves[0], 0)

    monkeypatch.setattr(ai, "choose", choose)
    monkeypatch.setattr(ai, "warm_up", lambda: False)
    hog = [asyncio.create_task(workers.choose(POSITION, ai.Level.MASTER, n, 1)) for n in range(20)]
    await asyncio.sleep(0)
    await workers.choose(POSITION, ai.Level.MASTER, "stranger", 2)
    hogs_go.set()
    await asyncio.gather(*hog)
    assert given["stranger"] == ai.usual_ms(POSITION, ai.Level.MASTER)


async def test_urgent_work_goes_first_and_a_cancelled_turn_is_passed_on():
    queue, done = WorkerQueue([None]), []

    async def work(urgency):
        async with queue.turn(urgency.patience):
            done.append(urgency)

    async with queue.turn():
        waiting = [asyncio.create_task(work(each)) for each in [*reversed(Urgency)] * 2]
        await asyncio.sleep(0)
        waiting[1].cancel()
    waiting[2].cancel()  # It has just been given the turn.
    await asyncio.wait(waiting)
    assert done == [Urgency.CLOCK, Urgency.MOVE, Urgency.OTHER, Urgency.OTHER]
    assert queue.crowding == 0


@pytest.mark.real_workers
@pytest.mark.parametrize(("processes", "drawing"), [(1, 1), (2, 1), (4, 3)])
async def test_drawers_start_as_they_are_needed(processes, drawing):
    with closing(Workers(processes)) as workers:
        assert len({await workers.quick(os.getpid) for _ in range(5)}) == 1
        assert (
            len({*await asyncio.gather(*(workers.quick(os.getpid) for _ in range(9)))}) == drawing
        )


@pytest.mark.real_workers
async def test_an_answer_that_nobody_waits_for_goes_to_nobody_else(workers):
    abandoned = asyncio.create_task(workers.quick(partial(bytes, 10**6)))
    await asyncio.sleep(0)
    abandoned.cancel()
    assert await workers.quick(partial(abs, -1)) == 1
