"""Play while the searches are still being compiled."""

from unittest.mock import patch

import pytest

from bot.chat.delivery.places.channel import Channel
from bot.chat.delivery.requests import Undelivered
from bot.demo import ExternalEvent
from bot.game import services
from bot.game.workers import Workers
from tests.simulated import dailies
from tests.simulated.world import answer


def moves_on(world, thread):
    return len(world.position(world.board(thread)).moves)


@pytest.mark.parametrize(
    ("command", "level", "move"), [("ultimate", "hard", "e5"), ("quantum", "medium", "a1-b2")]
)
async def test_only_a_reply_that_needs_a_search_waits(world, searches_ready, command, level, move):
    await world.alice.slash(world.channel, command, level=level)
    waiting = world.thread
    await world.alice.slash(waiting, "move", at=move)
    assert "thinking" in world.board(waiting).content

    for game, quick_level, opening in [
        ("ultimate", "easy", "e5"),
        ("ultimate", "medium", "e5"),
        ("quantum", "easy", "a1-b2"),
    ]:
        await world.bob.slash(world.channel, game, level=quick_level)
        await world.bob.slash(world.thread, "move", at=opening)
        assert moves_on(world, world.thread) == 2
    daily = await dailies.play_on(world, world.bob, await dailies.begin(world, world.bob), moves=1)
    assert len(world.position(daily).moves) == 6
    await world.start_match()
    await world.play_match(world.thread, "e5 d4")
    assert (moves_on(world, world.thread), moves_on(world, waiting)) == (2, 1)

    searches_ready.set()
    await world.env.settle()
    assert moves_on(world, waiting) == 2
    assert "thinking" not in world.board(waiting).content


async def test_a_hint_says_that_it_is_coming_and_then_comes(world, searches_ready):
    await world.alice.slash(world.channel, "ultimate", level="easy")
    await world.take_help(world.alice, world.board(world.thread))
    assert "thinking" in world.board(world.thread).content
    searches_ready.set()
    await world.env.settle()
    assert "Hint" in world.board(world.thread).content


async def test_a_reply_owed_from_before_a_cold_start_outwaits_its_token(
    world, searches_ready, monkeypatch
):
    await world.alice.slash(world.channel, "ultimate", level="hard")
    await world.alice.slash(world.thread, "move", at="e5")
    await world.stop()
    workers = Workers()
    workers.searches_ready = still_compiling = ExternalEvent(world.env)
    monkeypatch.setattr(services, "Workers", lambda _: workers)
    await world.start()
    await world.wait(minutes=20)
    assert moves_on(world, world.thread) == 1
    assert "thinking" in world.board(world.thread).content

    still_compiling.set()
    await world.env.settle()
    assert moves_on(world, world.thread) == 2
    assert len(world.live_boards(world.thread)) == 1


async def test_a_board_that_failed_is_mended_while_its_reply_waits(world, searches_ready):
    await world.alice.slash(world.channel, "ultimate", level="hard")
    with patch.object(Channel, "show", side_effect=Undelivered("HTTP 500")):
        await world.alice.slash(world.thread, "move", at="e5")
        await world.wait(seconds=20)
    assert moves_on(world, world.thread) == 0
    await world.wait(minutes=1)
    assert moves_on(world, world.thread) == 1


async def resigned_board(world, member):
    await member.slash(world.channel, "ultimate", level="easy")
    await member.slash(world.thread, "move", at="e5")
    await world.confirm(member, await member.slash(world.thread, "resign"))
    return world.board(world.thread)


async def test_a_waiting_review_holds_up_no_replay(world, searches_ready):
    review = await world.alice.click(await resigned_board(world, world.alice), label="Review")
    replay = await world.bob.click(await resigned_board(world, world.bob), label="Replay")
    assert answer(replay).attachments[0].filename.endswith(".gif")
    assert not world.reread(answer(review)).attachments
    searches_ready.set()
    await world.env.settle()
    assert world.reread(answer(review)).attachments


async def test_a_hint_that_came_too_late_leaves_the_game_unaided(world, searches_ready):
    await world.alice.slash(world.channel, "ultimate", level="easy")
    await world.take_help(world.alice, world.board(world.thread))
    await world.alice.slash(world.thread, "move", at="e5")
    searches_ready.set()
    await world.env.settle()
    assert await world.sql("SELECT assisted FROM games") == [(0,)]
    assert "thinking" not in world.board(world.thread).content
