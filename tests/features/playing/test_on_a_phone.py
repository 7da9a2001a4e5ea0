"""What a player sees with the pad in view, and what a slip of the thumb can do."""

import pytest

from bot.pictures import Tone
from tests import games
from tests.simulated.dailies import begin, play, play_on
from tests.simulated.world import answer, controls, labels, private


async def practice(world, game="ultimate", **options):
    await world.play_in_place()
    await world.alice.slash(world.channel, game, **{"level": "easy"} | options)
    return world.board(world.channel)


def last_rows(board):
    return [[each.label for each in row.children] for row in board.components[-2:]]


async def test_a_newcomers_daily_leads_to_the_lesson_and_back(world, banners):
    board = await begin(world, world.alice)
    opening = world.position(board)
    assert banners[-1].text == "One attempt, no hurry. Take three small boards in a row to win."
    await world.alice.click(board, label="Learn")
    assert banners[-1].text == "You are X. Send O to the centre board."
    await world.alice.click(world.reread(board), label="a1")
    assert (banners[-1].text[:10], banners[-1].tone) == ("Not quite.", Tone.WRONG)
    await world.alice.click(world.reread(board), label="b2")
    assert banners[-1].tone is Tone.RIGHT
    for label in ("Next", "Back to the game"):
        await world.alice.click(world.reread(board), label=label)
    assert world.position(world.reread(board)) == opening
    assert "Resign" in labels(world.reread(board))


async def test_only_a_first_game_explains_itself(world, banners):
    await play(world, world.alice)
    told = " ".join(banner.text for banner in banners)
    assert "so you play in the" in told
    assert "Your square picks the board that O must play in." in told
    banners.clear()
    await world.wait(days=1)
    board = await play_on(world, world.alice, await begin(world, world.alice), moves=2)
    assert banners == []
    assert "Learn" not in labels(board)
    assert "Rules" in labels(board)


async def test_a_first_quantum_game_explains_a_mark_and_a_collapse(world, banners, script):
    moves = script(games.QUANTUM_CYCLE)
    board = await practice(world, "quantum", side="O" if len(moves) % 2 else "X")
    for move in moves[len(moves) % 2 :: 2]:
        await world.tap_move(world.alice, world.reread(board), move)
    told = [banner.text for banner in banners]
    assert "A mark goes in two squares, and ends up in only one." in told
    assert told[-1].startswith("A cycle! You choose")


async def test_a_lost_daily_offers_the_lesson_and_an_easy_game(world):
    lost = await play(world, world.alice)
    assert labels(lost)[:3] == ["Share", "Learn", "Play an easy game"]
    await world.alice.click(lost, label="Play an easy game")
    assert "easy computer" in world.board(world.thread).content


async def test_a_loss_offers_the_level_below(world):
    await practice(world, level="medium")
    await world.alice.slash(world.channel, "move", at="e5")
    await world.confirm(world.alice, await world.alice.slash(world.channel, "resign"))
    await world.alice.click(world.board(world.channel), label="Try casual")
    assert "casual computer" in world.board(world.channel).content


@pytest.mark.parametrize("game", ["ultimate", "quantum"])
async def test_controls_keep_their_places(world, game):
    board = await practice(world, game)
    first = last_rows(board)
    assert first[-1] == ["Hint", "Undo", "Resign"]
    for _tap in range(4):
        await world.alice.click(board, label=labels(board)[0])
        board = world.reread(board)
        assert last_rows(board) == first


@pytest.mark.parametrize("label", ["Hint", "Undo"])
async def test_a_slip_onto_help_costs_nothing(world, label):
    board = await play_on(world, world.alice, await practice(world), moves=1)
    await world.alice.click(board, label=label)
    assert last_rows(world.reread(board)) == [["Confirm"], ["Cancel"]]
    await world.alice.click(world.reread(board), label="Cancel")
    assert world.reread(board).content == board.content
    assert await world.sql("SELECT assisted FROM games") == [(0,)]


async def test_only_the_first_help_asks(world, banners):
    board = await practice(world)
    await world.take_help(world.alice, board)
    assert banners[-1].text.startswith("Hint: try")
    await world.alice.slash(world.channel, "move", at="e5")
    await world.alice.click(world.board(world.channel), label="Undo")
    assert world.position(world.board(world.channel)).moves == ()


@pytest.mark.parametrize("label", ["Rules", "Graph"])
async def test_an_aside_under_a_public_board_goes_away_again(world, label):
    board = await practice(world, "quantum")
    aside = answer(await world.alice.click(board, label=label))
    assert aside.flags.ephemeral
    await world.alice.click(aside, label="Back to the game")
    assert world.channel.history(viewer=world.alice)[-1].id == board.id


async def test_rules_take_a_private_boards_place_and_give_it_back(world):
    board = await play_on(world, world.alice, await begin(world, world.alice), moves=2)
    await world.alice.click(board, label="Rules")
    assert labels(world.reread(board)) == ["Back to the game"]
    await world.alice.click(world.reread(board), label="Back to the game")
    assert world.reread(board).content == board.content


async def test_a_private_game_has_one_board(world):
    first = await begin(world, world.alice)
    second = await begin(world, world.alice)
    assert (world.is_deleted(first), world.is_deleted(second)) == (True, False)


@pytest.mark.parametrize("in_place", [True, False])
async def test_a_game_left_before_its_first_move_leaves_nothing(world, in_place):
    if in_place:
        await world.play_in_place()
    await world.alice.slash(world.channel, "ultimate")
    await world.wait(days=8)
    assert world.posts(world.channel) == []
    assert "no games going" in private(await world.alice.slash(world.channel, "games"))


async def test_boards_in_words_are_for_good_and_for_that_member_alone(world):
    await world.alice.slash(world.channel, "preferences", boards="text")
    await world.restart()
    await world.play_in_place()
    await world.alice.slash(world.channel, "quantum", level="easy")
    assert not world.posts(world.channel)[-1].attachments
    await world.alice.slash(world.channel, "move", at="a1 b2")
    assert "X₁" in world.posts(world.channel)[-1].content
    assert not (await begin(world, world.alice)).attachments
    assert (await begin(world, world.bob)).attachments
    await world.start_match()
    assert world.posts(world.channel)[-1].attachments


async def test_in_words_a_taken_square_says_its_coordinate(world, script):
    script("ultimate d4 b2 e5")
    await world.alice.slash(world.channel, "preferences", boards="text")
    await world.alice.slash(world.channel, "ultimate", private=True)
    board = answer(await world.alice.slash(world.channel, "move", at="d4"))
    (taken,) = [each.label for each in controls(board)[:9] if each.disabled]
    assert "d4" in taken
    assert "X" in taken
