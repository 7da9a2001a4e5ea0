"""A review that a busy bot made is made again, once, and never under a reader."""

import json

import pytest

from bot import ai
from bot.game.workers import Traffic
from tests.simulated.world import answer, private, tap_id


class Engine:
    """Sees a mistake in move 1 when it is hurried, and in move 2 when it has its time."""

    def __init__(self):
        self.share = 1
        self.searches = 0

    def appraise(self, position, ms):
        self.searches += 1
        values = [0, 0, 0.9] if ms == 100 else [0, -0.9, -0.9]
        return ai.Appraisal(values[len(position.moves)], position.legal_moves[-1], exact=False)


@pytest.fixture
def engine(monkeypatch):
    engine = Engine()
    monkeypatch.setattr(ai, "appraise", engine.appraise)
    monkeypatch.setattr(Traffic, "share_for_searches", lambda *_: engine.share)
    return engine


@pytest.fixture
async def board(world):
    await world.start_match()
    await world.play_match(world.thread, "e5 d4")
    await world.confirm(world.alice, await world.alice.slash(world.thread, "resign"))
    return world.board(world.thread)


async def test_it_is_made_again_when_there_is_time(world, engine, board):
    engine.share = 0.2
    hurried = answer(await world.alice.click(board, label="Review"))
    assert "Move 1: alice" in hurried.content
    assert "short of time" in hurried.content
    assert private(await world.bob.click(board, label="Review")) == hurried.content
    engine.share = 1
    await world.alice.click(hurried, label="End")
    assert engine.searches == 3

    full = private(await world.bob.click(board, label="Review"))
    assert "Move 2: bob" in full
    assert "short of time" not in full
    await world.restart()
    await world.alice.click(world.reread(hurried), label="Chart")
    assert world.reread(hurried).content == hurried.content
    assert private(await world.alice.click(world.reread(board), label="Review")) == full
    assert engine.searches == 6


async def test_a_second_try_that_is_hurried_too_is_dropped(world, engine, board, monkeypatch):
    engine.share = 0.2
    hurried = private(await world.alice.click(board, label="Review"))
    stored = await world.sql("SELECT verdicts FROM reviews")
    monkeypatch.setattr(Traffic, "share_for_searches", lambda *_: 0.2 if engine.searches > 3 else 1)
    assert private(await world.alice.click(board, label="Review")) == hurried
    assert engine.searches == 5
    assert await world.sql("SELECT verdicts FROM reviews") == stored


async def test_a_review_of_the_first_release_keeps_its_buttons(world, engine, board):
    game_id = tap_id(board, "Review").split(":")[2]
    verdicts = json.dumps([[0, "a1", False], [-0.5, "d4", False], [-0.5, "a1", False]])
    async with world.services.db.transaction() as sql:
        await sql.run("INSERT INTO reviews VALUES (?, ?)", (game_id, verdicts))
    old_button = f"1:study:{game_id}:moment:1"
    before = private(await world.force_tap(world.alice, board, old_button))
    assert "**a1** looks better" in before
    assert engine.searches == 0
    assert "Move 2: bob" in private(await world.bob.click(board, label="Review"))
    assert private(await world.force_tap(world.alice, board, old_button)) == before
