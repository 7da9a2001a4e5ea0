import logging
import random
import secrets
import threading
from datetime import timedelta

import pytest

from bot import ai, warming
from bot.chat.delivery import courier
from bot.demo import ExternalEvent
from bot.play import sweep
from bot.rules import read_move
from tests.end_to_end.pseudo import Interpreter
from tests.end_to_end.world import World


@pytest.fixture(scope="session", autouse=True)
def compiled():
    warming.warm_up(threading.Event())


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    """Game ids, the Daily's secret and tosses for sides are the same on every run."""
    chance = random.Random(1)
    monkeypatch.setattr(secrets, "token_hex", lambda size: chance.randbytes(size).hex())
    monkeypatch.setattr(secrets, "choice", chance.choice)


@pytest.fixture(autouse=True)
def few_sweeps(monkeypatch, request):
    """Watching for outages takes hundreds of sweeps for each deadline, and most tests have none."""
    if not request.node.get_closest_marker("has_outages"):
        monkeypatch.setattr(sweep, "_SHARE_OF_TIME_LEFT", 1)
        monkeypatch.setattr(sweep, "_LONGEST_REST", timedelta(days=1))
        monkeypatch.setattr(courier, "_LONGEST_SLEEP", timedelta(days=1))


@pytest.fixture
async def world(tmp_path, caplog, request, monkeypatch):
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
