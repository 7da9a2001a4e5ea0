"""Lessons, reviews, replays, hints and undo."""

import pytest

from bot import ai
from bot.features.lessons.model import LESSONS
from bot.pictures import draw_replay
from bot.rules import history, read_move, read_record
from tests import games
from tests.simulated import dailies
from tests.simulated.world import answer, controls, private, tap_id, text_of

ANSWERS = {
    "ultimate": [("a3", "b2"), ("g5", "h5"), ("b5", "a4"), ("e5", "e2"), ("e5", "e4")],
    "quantum": [
        (None, "a1-c3"),
        ("a1-a3", "b2-c1"),
        ("a1-c3", "a1-b2"),
        ("b2", "a1"),
        ("b2", "a1"),
    ],
}


pytestmark = pytest.mark.usefixtures("hasty_engine")


async def finished_match(world, record):
    name, moves = record.split(" ", 1)
    await world.start_match(game=name.rstrip("3"))
    await world.play_match(world.thread, moves)
    return world.board(world.thread)


@pytest.mark.parametrize("family", LESSONS)
async def test_a_lesson_explains_wrong_answers_and_ends_in_an_easy_game(world, family):
    lesson = answer(await world.alice.slash(world.channel, "learn"))
    await world.alice.click(lesson, label=family.capitalize())
    for number, (wrong, right) in enumerate(ANSWERS[family], 1):
        assert f"{number} of 5" in world.reread(lesson).content
        if wrong:
            assert "Not quite" in private(
                await world.tap_move(world.alice, world.reread(lesson), read_move(wrong))
            )
        assert "Yes!" in private(
            await world.tap_move(world.alice, world.reread(lesson), read_move(right))
        )
        assert world.posts(world.channel) == []
        await world.alice.click(
            world.reread(lesson), label="Next" if number < 5 else "Play an easy game"
        )
    assert world.position(world.board(world.thread)).variant.startswith(family)
    assert "easy computer" in world.thread.name


async def test_review_finds_a_planted_blunder(world):
    # O's last move hands X a free move that wins at once, from a position that O was winning.
    board = await finished_match(world, games.ULTIMATE_BLUNDER)
    review = await world.carol.click(board, label="Review")
    number = len(world.position(board).moves) - 1
    assert f"Move {number}: bob played **{world.position(board).moves[-2]}**" in private(review)
    assert "estimates" in private(review)
    assert answer(review).attachments[0].filename == "advantage.png"


async def test_a_quantum_review_is_exact_and_can_be_stepped_through(world):
    record = f"{games.QUANTUM_CYCLE} b2"
    await finished_match(world, record)
    review = answer(await world.alice.slash(world.thread, "review"))
    positions = list(history(read_record(record)))
    values = [ai.appraise(position, ms=10).value for position in positions]
    costliest = [n for n in range(1, len(values)) if abs(values[n] - values[n - 1]) == 2]
    assert costliest == [5, 6, 7]
    assert "Move 6: bob played **a1-b2**. This turned a win into a loss" in review.content
    assert "After move 6: alice chose **b2**. This turned a win into a loss" in review.content
    assert "Move 5: alice played **c2-c3**. This turned a win into a loss" in review.content
    assert "exact" in review.content

    await world.alice.click(review, label="Moment 1")
    assert world.position(world.reread(review)) == positions[costliest[0] - 1]
    for label, number in [
        ("Next", costliest[0]),
        ("End", 7),
        ("Previous", 6),
        ("Start", 0),
        ("Next", 1),
    ]:
        await world.alice.click(world.reread(review), label=label)
        assert world.position(world.reread(review)) == positions[number]
    await world.alice.click(world.reread(review), label="Chart")
    assert world.reread(review).content == review.content


async def test_a_review_is_computed_once(world, monkeypatch):
    board = await finished_match(world, games.QUANTUM_LAST_SQUARE)
    appraised, appraise = [], ai.appraise
    monkeypatch.setattr(ai, "appraise", lambda p, ms: appraised.append(p) or appraise(p, ms=ms))
    taps = [
        world.send_tap(m, board, tap_id(board, "Review"))
        for m in (world.alice, world.alice, world.bob)
    ]
    await world.env.settle()
    assert sorted("still working" in private(tap) for tap in taps) == [False, False, True]
    await world.restart()
    assert private(await world.carol.click(world.reread(board), label="Review")) == private(taps[2])
    assert len(appraised) == 10


async def test_review_picks_a_finished_game_by_autocomplete(world):
    assert "no finished game" in private(await world.alice.slash(world.channel, "review"))
    await finished_match(world, games.QUANTUM_LAST_SQUARE)
    await world.start_match()
    (choice,) = await world.bob.autocomplete(world.channel, "review", "match", "alice")
    assert choice["name"] == "2 Mar, lost: Quantum 3×3 against alice"
    assert "Review" in private(
        await world.bob.slash(world.channel, "review", match=choice["value"])
    )
    assert "don't know" in private(await world.bob.slash(world.channel, "review", match="x' OR 1"))


async def test_no_engine_help_reaches_an_unfinished_match_or_daily(world):
    await world.start_match()
    await world.play_match(world.thread, "e5 d4")
    daily = await dailies.play_on(
        world, world.alice, await dailies.begin(world, world.alice), moves=1
    )
    for board in (world.board(world.thread), daily):
        claim = tap_id(board, "Resign").removeprefix("1:resign:")
        game_id = claim.split(":")[0]
        for action, cause in [
            ("hint", "only for"),
            ("undo", "only for"),
            ("review", "still being"),
            ("replay", "still being"),
        ]:
            assert cause in private(
                await world.force_tap(world.alice, board, f"1:{action}:{claim}")
            )
        assert "still being" in private(
            await world.force_tap(world.alice, board, f"1:study:{game_id}:next:1")
        )
        assert "still being" in private(
            await world.alice.slash(world.channel, "review", match=game_id)
        )


async def test_a_daily_is_its_players_alone_until_the_date_is_over_everywhere(world):
    board = await dailies.play(world, world.alice)
    game_id = tap_id(board, "Review").split(":")[2]
    assert "Review" in private(await world.alice.click(board, label="Review"))
    await world.wait_until("2026-03-03T12:59Z")
    assert world.position(board).record in private(await world.alice.click(board, label="Replay"))
    await world.alice.click(board, label="Share")
    (shared,) = world.posts(world.channel)
    refused = await world.force_tap(world.bob, shared, tap_id(board, "Replay"))
    assert "13:00 UTC on 3 March" in private(refused)
    assert "stay private" in private(await world.bob.slash(world.channel, "review", match=game_id))
    await world.wait(minutes=1)
    theirs = private(await world.bob.slash(world.channel, "review", match=game_id))
    assert "alice" in theirs
    assert "You" not in theirs
    await world.alice.click(board, label="Replay")
    assert world.position(board).record in world.posts(world.channel)[1].content


@pytest.mark.real_languages
async def test_replay_posts_the_gif_with_its_record_once(world):
    board = await finished_match(world, games.QUANTUM_LAST_SQUARE)
    assert games.QUANTUM_LAST_SQUARE in private(await world.carol.click(board, label="Replay"))
    posted = answer(await world.bob.click(board, label="Replay"))
    assert not posted.flags.ephemeral
    assert world.picture(posted) == draw_replay(world.position(board)).data
    assert "Replay" in private(await world.bob.click(board, label="Replay"))


@pytest.mark.parametrize("command", ["ultimate", "quantum"])
async def test_a_hint_marks_a_legal_move_and_the_game_as_assisted(world, command):
    await world.alice.slash(world.channel, command)
    await world.take_help(world.alice, world.board(world.thread))
    board = world.board(world.thread)
    lit = "-".join(c.label for c in controls(board) if c.style.name == "success")
    assert f"Hint: try **{lit}**" in board.content
    assert read_move(lit) in world.position(board).legal_moves
    assert "assisted" in board.content


async def test_undo_takes_back_a_move_and_makes_earlier_buttons_stale(world, script):
    moves = script(games.ULTIMATE_X_WINS)
    await world.alice.slash(world.channel, "ultimate")
    await world.alice.slash(world.thread, "move", at="a3")
    before = world.board(world.thread)
    await world.alice.click(before, label="c5")
    await world.take_help(world.alice, world.board(world.thread), "Undo")
    assert world.position(world.board(world.thread)) == world.position(before)
    assert "earlier position" in text_of(
        answer(await world.force_tap(world.alice, before, tap_id(before, "c5")))
    )

    for move in moves[2::2]:
        await world.alice.slash(world.thread, "move", at=str(move))
    assert "counts towards no record" in world.board(world.thread).content
    assert "No finished games" in private(await world.alice.slash(world.channel, "stats"))


async def test_a_refused_hint_leaves_the_game_unassisted(world):
    await world.alice.slash(world.channel, "ultimate")
    world.services.studying.add(world.alice.id)
    refused = await world.take_help(world.alice, world.board(world.thread))
    assert "still working" in private(refused)
    assert await world.sql("SELECT assisted FROM games") == [(0,)]
