"""Puzzles from a member's own games."""

import pytest

from bot.ai import proofs
from bot.features.puzzles.model import OwnPuzzle
from bot.features.puzzles.play import own
from bot.game.workers import Traffic
from tests import games
from tests.features.study.test_study import finished_match
from tests.simulated.world import answer, private

X_MISSES = f"{games.QUANTUM_CYCLE} b2"
"""X lets a win go at moves 3 and 5, and in the collapse."""


async def mine(world, member=None, **options):
    member = member or world.alice
    return answer(await member.slash(world.channel, "puzzle", source="mine", **options))


async def solve(world, board):
    side = world.position(board).turn
    while (position := world.position(world.reread(board))).turn:
        await world.tap_move(world.alice, world.reread(board), proofs.best_move(position, side))
    assert "Solved" in world.reread(board).content


async def test_they_come_newest_first_unrated_and_a_failed_one_comes_back(world):
    assert "no puzzle from your games" in (await mine(world)).content
    await finished_match(world, X_MISSES)
    assert "no puzzle" in (await mine(world, game="ultimate")).content
    board = await mine(world)
    assert world.position(board).record == games.QUANTUM_CYCLE
    assert "one of your games" in board.content
    await world.alice.click(board, label="b2")
    await world.alice.click(world.reread(board), label="Try again")
    await solve(world, board)

    for moves in (4, 2):
        await world.alice.click(world.reread(board), label="Next puzzle")
        assert len(world.position(world.reread(board)).moves) == moves
        await solve(world, board)
    assert "no puzzle" in private(await world.alice.click(world.reread(board), label="Next puzzle"))
    await world.restart(days=3, minutes=1)
    again = await mine(world)
    assert world.position(again).record == games.QUANTUM_CYCLE
    await solve(world, again)
    await world.wait(days=4)
    assert "no puzzle" in (await mine(world)).content
    assert await world.sql("SELECT 1 FROM ratings") == []
    assert "1 finished game" in private(await world.alice.slash(world.channel, "history"))


async def test_a_rated_puzzle_stays_under_way_beside_one(world):
    await finished_match(world, X_MISSES)
    rated = world.position(answer(await world.alice.slash(world.channel, "puzzle", game="quantum")))
    assert world.position(await mine(world)).record == games.QUANTUM_CYCLE
    again = answer(await world.alice.slash(world.channel, "puzzle", game="quantum"))
    assert world.position(again) == rated


async def test_they_are_found_in_the_background_only_with_time_to_spare(world, monkeypatch):
    monkeypatch.setattr(own, "_SEARCHED_AT_ONCE", 1)
    await finished_match(world, X_MISSES)
    await world.wait(minutes=1)
    await world.start_match()
    await world.confirm(world.alice, await world.alice.slash(world.thread, "resign"))
    assert await world.sql("SELECT 1 FROM searched_games") == []
    with pytest.MonkeyPatch.context() as busy:
        busy.setattr(Traffic, "share_for_searches", lambda *_: 0.2)
        assert "still looking" in (await mine(world)).content
        await world.wait(minutes=5)
        assert await world.sql("SELECT 1 FROM missed_wins") == []
    await world.wait(minutes=1)
    assert await world.sql("SELECT DISTINCT player_id FROM missed_wins") == [(world.alice.id,)]
    await finished_match(world, games.QUANTUM_LAST_SQUARE)
    assert len(await world.sql("SELECT 1 FROM searched_games")) == 3

    await world.confirm(world.alice, await world.alice.slash(world.channel, "forget"))
    assert await world.sql("SELECT 1 FROM missed_wins UNION SELECT 1 FROM searched_games") == []


async def test_none_is_given_that_would_help_in_a_match(world):
    await finished_match(world, X_MISSES)
    await world.start_match(game="quantum")
    await world.play_match(world.thread, games.QUANTUM_CYCLE.split(" ", 1)[1])
    given = await mine(world)
    assert not given.attachments or world.position(given).record != games.QUANTUM_CYCLE


async def test_a_proof_that_is_too_long_ends_the_try(world, monkeypatch):
    await finished_match(world, X_MISSES)
    board = await mine(world)
    monkeypatch.setattr(OwnPuzzle, "budget", 0)
    await world.alice.click(board, label="a1")
    assert "can't prove a win" in world.reread(board).content
    assert "can't prove" in private(await world.alice.click(world.reread(board), label="Solution"))
