import logging
import random
import secrets
import threading

import pytest
from hypothesis import settings

from bot import ai, features, warming
from bot.demo import ExternalEvent
from bot.rules import read_move
from tests.simulated.pseudo import Interpreter
from tests.simulated.world import World

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
features.load()


@pytest.fixture(scope="session")
def compiled():
    warming.warm_up(threading.Event())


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
