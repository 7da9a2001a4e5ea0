"""Every view of a finished game tells how it ended."""

import pytest

from bot.pictures import draw_replay
from tests import games
from tests.simulated.world import answer, private, tap_id

pytestmark = pytest.mark.usefixtures("hasty_engine")


async def resigned(world):
    await world.start_match()
    await world.play_match(world.thread, "e5 d4")
    await world.confirm(world.alice, await world.alice.slash(world.thread, "resign"))


async def timed_out(world):
    await world.start_match(game="quantum", pace="live")
    await world.play_match(world.thread, "a1-b2 a1-b2")
    await world.wait(minutes=6)


async def agreed(world):
    await world.start_match(game="quantum")
    await world.play_match(world.thread, "a1-b2 b2-c3")
    await world.alice.click(world.board(world.thread), label="Offer draw")
    await world.bob.click(world.board(world.thread), label="Accept draw")


async def aborted(world):
    await world.start_match()
    await world.play_match(world.thread, "e5")
    await world.confirm(world.bob, await world.bob.slash(world.thread, "resign"))


async def expired(world):
    await world.alice.slash(world.channel, "ultimate", side="O")
    await world.restart(days=8)
    await world.wait(days=8)


@pytest.mark.parametrize(
    ("end", "verdict", "caption"),
    [
        (resigned, "alice resigned", "X resigned"),
        (timed_out, "alice ran out of time", "X ran out of time"),
        (agreed, "Both players agreed", "Draw agreed"),
        (aborted, "was aborted", "Aborted"),
        (expired, "expired", "Expired"),
    ],
)
@pytest.mark.real_languages
async def test_nobody_is_to_move_in_a_game_that_stopped_early(world, end, verdict, caption):
    await end(world)
    board = world.board(world.thread)
    position = world.position(board)
    in_words = answer(await world.alice.slash(world.thread, "board", text=True))
    review = answer(await world.alice.click(board, label="Review"))
    await world.alice.click(review, label="End")
    last_page = world.reread(review)
    replay = answer(await world.alice.click(board, label="Replay"))
    views = [in_words, last_page, replay]
    if position.variant != "ultimate":
        graph = tap_id(board, "Review").replace("review", "graph")
        views.append(answer(await world.force_tap(world.alice, board, graph)))

    for view in views:
        assert verdict in view.content
        told = " ".join([view.content, *(file.description for file in view.attachments)])
        assert not any(turn in told for turn in (" to move", " to choose", "has a free move"))
    assert world.picture(last_page) == world.picture(board)
    assert world.picture(replay) == draw_replay(position, ending=caption).data


@pytest.mark.parametrize("command", ["ultimate", "quantum"])
async def test_help_is_the_players_when_the_computer_wins(world, command):
    await world.alice.slash(world.channel, command, level="hard")
    await world.take_help(world.alice, world.board(world.thread))
    await world.alice.slash(world.thread, "move", at="e5" if command == "ultimate" else "a1 b2")
    await world.confirm(world.alice, await world.alice.slash(world.thread, "resign"))
    (summary,) = world.posts(world.channel)
    assert summary.content.startswith("The hard computer beat alice")
    assert summary.content.endswith("by resignation. alice had help.")


async def test_the_move_before_the_computers_last_is_told(world, script):
    moves = script(f"{games.QUANTUM_BOTH_LINES_CYCLE} a1")
    await world.alice.slash(world.channel, "quantum")
    for move in moves[::2]:
        await world.alice.slash(world.thread, "move", at=str(move))
    assert world.board(world.thread).content.splitlines()[1] == (
        "alice put X₇ in a1 and b2, closing a cycle. The computer collapsed X₇ into a1."
    )


async def test_review_and_replay_count_the_same_moves(world):
    await world.start_match(game="quantum")
    await world.play_match(world.thread, games.QUANTUM_LAST_SQUARE.removeprefix("quantum3"))
    board = world.board(world.thread)
    review = answer(await world.alice.click(board, label="Review"))
    await world.alice.click(review, label="End")
    assert "After move 8 of 8." in world.reread(review).content
    replay = answer(await world.alice.click(board, label="Replay"))
    assert replay.attachments[0].description.startswith("A replay of 8 moves")


async def test_the_graphs_caption_tells_what_is_drawn(world):
    await world.start_match(game="quantum")
    await world.play_match(world.thread, "a1-b2 a1-b2")
    board = world.board(world.thread)
    caption = private(await world.alice.click(board, label="Graph"))
    assert "Each box with a coordinate is a square" in caption
    assert "cycle" in caption
    await world.alice.click(board, label="a1")
    assert "empty" in private(await world.force_tap(world.alice, board, tap_id(board, "Graph")))
