import asyncio
import inspect
import io
import logging
import pickle
import random
import secrets
from contextlib import suppress
from dataclasses import replace
from functools import partial

import pytest
from hypothesis import settings

from bot import ai, features
from bot.demo import ExternalEvent
from bot.features.daily.play import opponent
from bot.features.team.play import results
from bot.pictures import Banner
from bot.rules import read_move
from bot.worker import Worker
from tests.simulated.pseudo import Interpreter, in_english
from tests.simulated.world import World

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
features.load()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """What these await is a socket or a process, so `make faults` runs them on a quiet machine."""
    for item in items:
        is_real = item.path.parent.name in ("load", "loopback", "process")
        if is_real and inspect.iscoroutinefunction(item.function):
            item.add_marker("real_time")


async def _run_here(worker, work, thread=0):
    """Refuses what a process could not be sent, or send back, unless a test made it."""
    result = await asyncio.to_thread(work)
    with suppress(_StandIn):
        _Pickler(io.BytesIO()).dump((work, result))
    return result


class _StandIn(Exception):
    pass


class _Pickler(pickle.Pickler):
    def reducer_override(self, thing):
        if callable(thing) and str(thing.__module__).startswith(("tests", "unittest", "conftest")):
            raise _StandIn
        return NotImplemented


@pytest.fixture(scope="session")
def compiled():
    ai.warm_up()


@pytest.fixture(autouse=True)
def threads_for_workers(monkeypatch, request):
    """So that a test can stand in for the engine, and need not start two processes."""
    if not request.node.get_closest_marker("real_workers"):
        monkeypatch.setattr(Worker, "run", _run_here)


@pytest.fixture(autouse=True)
def hasty_background(monkeypatch):
    """Or each simulated day's Dailies would take four real seconds, and a team game's end too."""
    monkeypatch.setattr(results, "JUDGING_MS", 1)
    monkeypatch.setattr(opponent, "PAR_MS", 1)


@pytest.fixture
def hasty_engine(monkeypatch):
    """It judges each position in a few milliseconds, however long it is given."""
    monkeypatch.setattr(
        ai, "appraise", partial(lambda real, position, ms: real(position, ms=5), ai.appraise)
    )


@pytest.fixture
def seeded(monkeypatch):
    """Game ids, the Daily's secret and tosses for sides are the same on every run."""
    chance = random.Random(1)
    monkeypatch.setattr(secrets, "token_hex", lambda size: chance.randbytes(size).hex())
    monkeypatch.setattr(secrets, "choice", chance.choice)


@pytest.fixture
async def world(tmp_path, caplog, request, monkeypatch, compiled, seeded):
    """Every test is played in the pseudo-languages, and reads them as English."""
    world = World(tmp_path / "ninefold.db")
    interpreter = Interpreter(world)
    if not request.node.get_closest_marker("real_languages"):
        interpreter.install(monkeypatch)
    async with world:
        yield world
        assert interpreter.faults == []
        world.check_discords_limits()
        world.env.raise_errors()
    if not request.node.get_closest_marker("logs_errors"):
        assert [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR] == []


@pytest.fixture
def searches_ready(world):
    """The bot acts as if its searches were compiling, until this event is set."""
    world.services.workers.searches_ready = ExternalEvent(world.env)
    return world.services.workers.searches_ready


@pytest.fixture
def script(monkeypatch):
    """Makes the computer play the moves of a known game."""

    def follow(record):
        moves = [read_move(word) for word in record.split()[1:]]
        monkeypatch.setattr(
            ai, "choose", lambda position, *_, **__: ai.Choice(moves[len(position.moves)], 0)
        )
        return moves

    return follow


@pytest.fixture
def banners(monkeypatch):
    """Each that has been drawn, in English."""
    drawn, shapes = [], Banner.shapes

    def note(banner, turn):
        drawn.append(replace(banner, text=in_english(banner.text)))
        return shapes(banner, turn)

    monkeypatch.setattr(Banner, "shapes", note)
    return drawn
