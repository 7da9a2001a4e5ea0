"""A busy bot is slower and fair, and no member can take more than their share of it."""

from contextlib import asynccontextmanager
from datetime import timedelta
from io import BytesIO

import pytest
from PIL import Image

from bot.game import clocks, games, round
from bot.game.model import limits
from bot.game.model.urgency import Urgency
from bot.game.workers import Workers
from bot.rules import Square
from tests.simulated.dailies import begin
from tests.simulated.world import private

E5 = Square.parse("e5")


@pytest.fixture
def too_busy_for(monkeypatch):
    return lambda urgency: monkeypatch.setattr(Workers, "waiting", urgency.longest_queue)


async def records(world):
    return [row[0] for row in await world.sql("SELECT record FROM games ORDER BY rowid")]


async def deadline(world):
    ((game_id,),) = await world.sql("SELECT id FROM games")
    return (await games.load(world.services, game_id)).clock.deadline


async def test_new_games_are_refused_first_then_moves_and_then_matches(world, too_busy_for):
    await world.alice.slash(world.channel, "ultimate")
    practice = world.thread
    await world.start_match()
    match = world.thread

    too_busy_for(Urgency.OTHER)
    assert "very busy" in private(await world.carol.slash(world.channel, "ultimate"))
    await world.tap_move(world.alice, world.board(practice), E5)
    played, untouched = await records(world)
    assert (len(played.split()), untouched) == (3, "ultimate")

    too_busy_for(Urgency.MOVE)
    move = world.position(world.board(practice)).legal_moves[0]
    assert "very busy" in private(await world.tap_move(world.alice, world.board(practice), move))
    assert "very busy" in private(await world.alice.slash(practice, "move", at=str(move)))
    await world.tap_move(world.alice, world.board(match), E5)
    await world.bob.slash(match, "move", at="d4")
    assert await records(world) == [played, "ultimate e5 d4"]


async def test_a_player_whose_move_is_refused_gets_time_to_try_again(world, too_busy_for):
    await world.start_match(pace="live")
    await world.wait(seconds=30)
    before = await deadline(world)
    too_busy_for(Urgency.CLOCK)
    for _ in range(3):
        assert "very busy" in private(await world.alice.slash(world.thread, "move", at="e5"))
    assert await records(world) == ["ultimate"]
    assert await deadline(world) - before == timedelta(seconds=3)
    for _ in range(5):
        await world.wait(seconds=1)
        await world.alice.slash(world.thread, "move", at="e5")
        await clocks.look_at(world.services, (await world.sql("SELECT id FROM games"))[0][0])
    assert await deadline(world) - before == timedelta(seconds=8)


async def test_a_daily_that_is_about_to_close_goes_with_the_matches(world, too_busy_for):
    board = await begin(world, world.alice)
    before, move = await records(world), world.position(board).legal_moves[0]
    await world.wait(seconds=(await deadline(world) - world.env.now()).total_seconds() - 60)
    too_busy_for(Urgency.MOVE)
    assert "very busy" in private(await world.bob.slash(world.channel, "daily"))
    for command in ("games", "daily"):
        assert "very busy" not in private(await world.alice.slash(world.channel, command))
    await world.alice.slash(world.channel, "move", at=str(move))
    assert await records(world) != before


async def test_no_clock_runs_while_its_players_picture_waits(world, monkeypatch):
    await world.start_match(pace="live", game="quantum")
    before, quick = await deadline(world), world.services.workers.quick

    async def after_two_seconds(*arguments):
        world.backend.clock.advance(2)
        return await quick(*arguments)

    monkeypatch.setattr(world.services.workers, "quick", after_two_seconds)
    await world.alice.click(world.board(world.thread), label="a1")
    assert await deadline(world) - before == timedelta(seconds=2)
    await world.alice.slash(world.thread, "board")
    assert await deadline(world) - before == timedelta(seconds=2)
    await world.alice.click(world.board(world.thread), label="b2")
    assert await deadline(world) - world.env.now() == timedelta(minutes=5)


async def test_a_board_that_changes_while_it_waits_is_never_drawn(world, monkeypatch):
    await world.start_match()
    ((game_id,),) = await world.sql("SELECT id FROM games")
    services, drawn = world.services, []
    queue = services.workers._quick
    turn, run = queue.turn, queue._runners[0]

    @asynccontextmanager
    async def overtaken(patience):
        game = await games.load(services, game_id)
        if game.revision == 1:
            await round.move(services, game, world.bob.id, "d4")
        async with turn(patience):
            yield noting

    async def noting(work):
        picture, seconds = await run(work)
        drawn.append(Image.open(BytesIO(picture.data)).text["record"])
        return picture, seconds

    monkeypatch.setattr(queue, "turn", overtaken)
    await world.alice.slash(world.thread, "move", at="e5")
    assert drawn == [world.position(world.board(world.thread)).record] == ["ultimate e5 d4"]


@pytest.mark.parametrize("command", ["ultimate", "leaderboard"])
async def test_a_member_can_post_only_so_much_in_a_minute(world, command):
    for _ in range(limits.RATIONED_A_MINUTE):
        assert not (await world.alice.slash(world.channel, command)).ephemeral
    posted, stored = world.posts(world.channel), await records(world)
    assert "a lot at once" in private(await world.alice.slash(world.channel, command))
    assert (world.posts(world.channel), await records(world)) == (posted, stored)
    assert "a lot" not in private(await world.alice.slash(world.channel, command, private=True))
    assert not (await world.bob.slash(world.channel, command)).ephemeral
    await world.wait(minutes=1)
    assert not (await world.alice.slash(world.channel, command)).ephemeral


async def test_a_board_can_be_posted_again_only_so_often_and_still_takes_moves(world):
    await world.start_match()
    for _ in range(limits.RATIONED_A_MINUTE):
        assert not (await world.alice.slash(world.thread, "board")).ephemeral
    assert "a lot at once" in private(await world.alice.slash(world.thread, "board"))
    await world.alice.slash(world.thread, "move", at="e5")
    assert await records(world) == ["ultimate e5"]
