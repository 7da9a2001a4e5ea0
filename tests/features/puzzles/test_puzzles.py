"""Solving puzzles, missing them, and what each does to a rating."""

import re

import pytest

from bot import ai
from bot.ai import puzzles as shipped
from bot.ai.puzzles import problem_id
from bot.features.puzzles.model import most_turns
from bot.features.puzzles.play import choosing
from bot.rules import read_move, read_record
from tests.puzzles import ultimate
from tests.simulated.dailies import board_text
from tests.simulated.world import answer, labels, private, tap_id

both_games = pytest.mark.parametrize("game", ["ultimate", "quantum"])


@pytest.fixture
def only(monkeypatch):
    """Leaves the first few puzzles of a game that pass a test."""

    def keep(game, is_wanted, count=1):
        wanted = filter(is_wanted, shipped.shipped_problems(game).values())
        kept = [next(wanted) for _ in range(count)]
        by_id = {problem_id(each.record): each for each in kept}
        monkeypatch.setattr(choosing, "shipped_problems", lambda _: by_id)
        return kept

    return keep


def best(position):
    return ai.Proof(position, position.turn).best_move(position)


def wrong(position):
    proof = ai.Proof(position, position.turn)
    return next(move for move in position.legal_moves if not proof.wins(position.play(move)))


async def begin(world, member, game="ultimate"):
    return answer(await member.slash(world.channel, "puzzle", game=game))


async def play(world, member, board, pick=best, turns=99):
    for _ in range(turns):
        if "Give up" in labels(board):
            await world.tap_move(member, board, pick(world.position(board)))
            board = world.reread(board)
    return board


def change_on(board):
    return int(re.search(r"Puzzle rating: .* \(([-+]\d+)\)", board.content)[1])


@both_games
async def test_a_solved_puzzle_is_rated_and_next_is_one_call(world, game):
    board = await begin(world, world.alice, game)
    first = world.position(board)
    assert "Find the win" in board.content
    board = await play(world, world.alice, board)
    assert "Solved!" in board.content
    assert (change_on(board) > 0, labels(board)) == (True, ["Next puzzle", "Analyse"])

    calls = len(world.env.http_requests)
    await world.alice.click(board, label="Next puzzle")
    assert len(world.env.http_requests) == calls + 1
    second = world.position(world.reread(board))
    assert (second.family, second.outcome, second == first) == (game, None, False)
    assert world.channel.history(viewer=world.bob) == []

    assert "puzzle rating" in private(await world.alice.slash(world.channel, "stats"))
    ranked = await world.bob.slash(world.channel, "leaderboard", board="puzzles", game=game)
    assert re.search(r"`#1` alice · \*\*[\d,]+\?\*\* \(1 puzzle\)", answer(ranked).content)
    assert "alice" not in await board_text(world, world.bob, game)
    assert "0 finished games" in private(await world.alice.slash(world.channel, "history"))


@both_games
async def test_a_wrong_move_gets_its_spoiler_then_another_try_or_the_solution(world, only, game):
    (puzzle,) = only(game, lambda each: each.turns == 3 and not each.record.startswith("quantum4"))
    start = read_record(puzzle.record)
    missed = await play(world, world.alice, await begin(world, world.alice, game), wrong, 1)
    spoiled = world.position(missed)
    assert "That doesn't win" in missed.content
    assert spoiled.movers[-1] is start.turn.other
    assert not ai.Proof(spoiled, start.turn).wins(spoiled)
    assert (change_on(missed) < 0, labels(missed)) == (
        True,
        ["Try again", "Solution", "Next puzzle", "Analyse"],
    )
    ratings = await world.sql("SELECT * FROM ratings")

    await world.alice.click(missed, label="Solution")
    assert world.position(world.reread(missed)) == start.play(read_move(puzzle.solution))
    while "Forward" in labels(world.reread(missed)):
        await world.alice.click(world.reread(missed), label="Forward")
    assert world.position(world.reread(missed)).outcome.winner is start.turn

    assert labels(world.reread(missed)) == ["Back", "Try again", "Next puzzle", "Analyse"]
    await world.alice.click(world.reread(missed), label="Try again")
    assert world.position(world.reread(missed)) == start
    assert "Solved!" in (await play(world, world.alice, world.reread(missed))).content
    assert await world.sql("SELECT * FROM ratings") == ratings


async def test_a_slower_win_is_not_called_wrong(world, only):
    def slower_moves(position, turns):
        quickest = ultimate.winning_moves(position.record, turns)
        return [m for m in ultimate.winning_moves(position.record, 41) if m not in quickest]

    def has_a_slower_win(each):
        start = read_record(each.record)
        later = ai.Proof(start, start.turn).after_best_turn(start.play(read_move(each.solution)))
        return slower_moves(later, each.turns - 1)

    (puzzle,) = only("ultimate", has_a_slower_win)
    board = await play(world, world.alice, await begin(world, world.alice), turns=1)
    slower = slower_moves(world.position(board), puzzle.turns - 1)[0]
    typed = answer(await world.alice.slash(world.channel, "move", at=slower))
    assert "Right!" in typed.content
    assert change_on(await play(world, world.alice, typed)) > 0


async def test_a_puzzle_can_begin_with_a_collapse(world, only):
    (puzzle,) = only("quantum", lambda each: read_record(each.record).cycle)
    board = await begin(world, world.alice, "quantum")
    assert puzzle.solution in labels(board)
    assert "Solved!" in (await play(world, world.alice, board)).content


async def test_a_hint_is_a_miss_once_it_is_confirmed(world, only):
    only("ultimate", lambda each: each.turns == 3, count=2)
    board = await begin(world, world.alice)
    move = best(world.position(board))
    await world.alice.click(board, label="Hint")
    assert "It counts as a miss" in world.reread(board).content
    await world.alice.click(world.reread(board), label="Cancel")
    assert await world.sql("SELECT * FROM ratings") == []

    await world.alice.click(world.reread(board), label="Hint")
    confirm = tap_id(world.reread(board), "Confirm")
    for _ in range(2):
        world.send_tap(world.alice, board, confirm)
    await world.env.settle()
    await world.alice.click(world.reread(board), label="Hint")  # It is paid for.
    assert f"**{move}**" in world.reread(board).content
    await world.alice.click(world.reread(board), label=str(move))
    solved = await play(world, world.alice, world.reread(board))
    assert "Solved!" in solved.content
    assert "The hint counted as a miss" in solved.content
    assert change_on(solved) < 0
    assert await world.sql("SELECT DISTINCT games FROM ratings") == [(1,)]


@pytest.mark.parametrize(
    ("ending", "solvers", "puzzles_own"),
    [("solved", 1314, 1365), ("missed", 934, 1407), ("given up", 934, 1407), ("hinted", 934, 1407)],
)
async def test_a_newcomer_and_a_harder_puzzle_trade_points(
    world, only, ending, solvers, puzzles_own
):
    """The figures are worked out as in tests/model/test_ratings.py."""
    (puzzle,) = only("ultimate", lambda each: each.turns == 2)
    async with world.services.db.transaction() as sql:
        row = problem_id(puzzle.record), 1400, 100
        await sql.run("INSERT INTO puzzle_difficulties VALUES ('ultimate', ?, ?, ?)", row)
    board = await begin(world, world.alice)
    if ending == "hinted":
        await world.confirm(world.alice, await world.alice.click(board, label="Hint"))
    if ending in ("hinted", "given up"):
        await world.confirm(world.alice, await world.alice.slash(world.channel, "resign"))
    else:
        await play(world, world.alice, board, best if ending == "solved" else wrong)
    assert await world.sql("SELECT DISTINCT round(mu) FROM ratings") == [(solvers,)]
    assert await world.sql("SELECT round(mu) FROM puzzle_difficulties") == [(puzzles_own,)]


@pytest.mark.parametrize("command", ["puzzle", "daily", "challenge"])
@both_games
async def test_no_move_is_given_as_an_example_where_it_would_cost_something(world, command, game):
    if command == "challenge":
        await world.play_in_place()
        await world.start_match(game=game)
        board = world.board(world.channel)
    else:
        board = answer(await world.alice.slash(world.channel, command, game=game))
    refused = private(await world.alice.slash(world.channel, "move", at="hello"))
    assert "`/move`" in board.content
    assert not re.search(r"at:|like [a-i]\d", board.content + refused)


async def test_walking_away_gains_nothing(world):
    first = world.position(await begin(world, world.alice))
    await world.restart(hours=5)
    assert world.position(await begin(world, world.alice)) == first
    await world.wait(days=8)
    assert await world.sql("SELECT ending FROM games") == [("expired",)]
    board = await begin(world, world.alice)
    assert world.position(board) == first
    await world.confirm(world.alice, await world.alice.click(board, label="Give up"))
    assert await world.sql("SELECT mu < mu_before FROM rating_changes") == [(1,)]
    assert world.position(await begin(world, world.alice)) != first


async def test_puzzles_follow_the_rating_and_never_repeat(world):
    board, given = await begin(world, world.alice), []
    for _ in range(5):
        given.append(shipped.shipped_problems("ultimate")[problem_id(world.position(board).record)])
        await world.alice.click(await play(world, world.alice, board), label="Next puzzle")
        board = world.reread(board)
    ratings = await world.sql("SELECT mu_before FROM rating_changes ORDER BY mu_before")
    assert len(set(given)) == 5
    assert all(abs(each.difficulty - mu) < 60 for each, (mu,) in zip(given, ratings, strict=True))
    assert given[-1].difficulty > given[0].difficulty + 200


async def test_one_that_has_been_seen_is_never_rated_again(world, only):
    only("ultimate", lambda each: each.turns == 2)
    await play(world, world.alice, await begin(world, world.alice))
    again = await begin(world, world.alice)
    assert "unrated" in again.content
    await play(world, world.alice, again)
    assert await world.sql("SELECT count(*) FROM rating_changes") == [(1,)]


async def test_the_engine_gives_no_help_with_a_rated_try(world):
    record = world.position(await begin(world, world.alice)).record
    refused = await world.alice.slash(world.channel, "review", match=record)
    assert "puzzle that you are solving" in private(refused)


async def test_nobody_else_can_open_a_solution_and_forget_leaves_nothing(world):
    missed = await play(world, world.alice, await begin(world, world.alice), wrong, 1)
    theirs = await begin(world, world.bob)
    assert not answer(
        await world.force_tap(world.bob, theirs, tap_id(missed, "Solution"))
    ).attachments
    await world.confirm(world.alice, await world.alice.slash(world.channel, "forget"))
    assert await world.sql("SELECT player_id FROM puzzles_seen") == [(world.bob.id,)]
    assert await world.sql("SELECT * FROM ratings") == []


async def test_an_expired_puzzle_is_still_kept_from_the_engine(world):
    record = world.position(await begin(world, world.alice)).record
    await world.wait(days=8)
    ((game_id,),) = await world.sql("SELECT id FROM games WHERE ending = 'expired'")
    for match in (record, game_id):
        refused = await world.alice.slash(world.channel, "review", match=match)
        assert "puzzle that you are solving" in private(refused)


async def test_a_wrong_collapse_is_a_miss_at_once(world, only):
    def goes_on_either_way(each):
        start = read_record(each.record)
        return start.cycle and not any(start.play(move).outcome for move in start.legal_moves)

    (puzzle,) = only("quantum", goes_on_either_way)
    missed = await play(world, world.alice, await begin(world, world.alice, "quantum"), wrong, 1)
    assert "After that collapse" in missed.content
    assert change_on(missed) < 0
    await world.alice.click(missed, label="Try again")
    assert world.position(world.reread(missed)).record == puzzle.record


async def test_a_puzzle_that_was_set_aside_takes_no_stray_command(world):
    position = world.position(await begin(world, world.carol))
    await world.wait(days=3)
    asked = await world.carol.slash(world.channel, "move", at=str(wrong(position)))
    assert "for this game?" in private(asked)
    assert await world.sql("SELECT record FROM games") == [(position.record,)]
    await world.play_in_place()
    await world.start_match()
    assert world.position(answer(await world.carol.slash(world.channel, "board"))).moves == ()


async def test_coming_back_to_a_puzzle_renews_its_week(world):
    await begin(world, world.alice)
    await world.wait(days=6, hours=23)
    board = await begin(world, world.alice)
    await world.wait(hours=2)
    assert "Solved!" in (await play(world, world.alice, board)).content


@pytest.mark.parametrize("old_tap", ["Solution", "the move"])
@pytest.mark.parametrize("order", [1, -1], ids=["slow to answer", "late to arrive"])
async def test_a_late_answer_to_an_old_tap_never_replaces_a_newer_puzzle(
    world, only, old_tap, order
):
    only("ultimate", lambda each: len(read_record(each.record).lit_boards) == 1, count=2)
    board = await begin(world, world.alice)
    first = world.position(board)
    the_move = tap_id(board, str(wrong(first)))
    missed = await play(world, world.alice, board, wrong, 1)
    late = tap_id(missed, old_tap) if old_tap == "Solution" else the_move
    for tap in (late, tap_id(missed, "Next puzzle"))[::order]:
        world.send_tap(world.alice, missed, tap)
        if order < 0:
            await world.env.settle()
    await world.env.settle()
    assert "Find the win" in world.reread(missed).content
    assert world.position(world.reread(missed)) != first


@both_games
async def test_first_puzzles_take_two_turns_and_say_so_in_the_picture(world, banners, game):
    for _puzzle in range(3):
        board = await begin(world, world.alice, game)
        assert banners[-1].text == "Find the win in 2 turns."
        await play(world, world.alice, board)
        assert [each.text for each in banners[-2:]] == ["Right! Keep going.", "Solved!"]
    assert [most_turns(solved) for solved in (2, 3, 6)] == [2, 3, 4]
