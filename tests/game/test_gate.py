"""The engine gives no help in a match, a Daily or a rated puzzle, whatever asks it."""

import asyncio
from datetime import timedelta
from unittest.mock import patch

import pytest

from bot import ai
from bot.features.study.play import reviews
from bot.game import gate
from bot.game.model import refusals
from bot.game.store import games as stored_games
from bot.rules import read_record
from tests import games
from tests.simulated.world import START, answer, private

MATCH = "a3 a8 c5 h5 e5 d4"
MIRRORED = "i3 i8 g5 b5 e5 f4"
OPENING = ai.daily_opening(START.date())


pytestmark = pytest.mark.usefixtures("hasty_engine")


async def review(world, record, member=None):
    return answer(await (member or world.alice).slash(world.channel, "review", match=record))


async def is_refused(world, record, member=None):
    told = (await review(world, record, member)).content
    assert ("**Review**" in told) != ("still being played" in told)
    return "**Review**" not in told


async def play_from_end(world, record):
    page = await review(world, record)
    await world.alice.click(page, label="End")
    return answer(await world.alice.click(world.reread(page), label="Play from here"))


async def copy_of(world, member, moves, **options):
    """A private game in which a member plays X's moves, and a scripted computer answers."""
    board = answer(await member.slash(world.channel, "ultimate", private=True, **options))
    for move in moves[::2]:
        await world.tap_move(member, world.reread(board), move)
    return world.reread(board)


async def test_ones_own_match_cannot_be_studied_in_any_disguise(world):
    await world.start_match()
    await world.play_match(world.thread, MATCH)
    disguises = MIRRORED, f"{MATCH} c1 i1", f"a1 {MATCH}", "a3 a8 c5 h5 e5", "a3 a8 c5 h5 e5 d5"
    for member in (world.alice, world.bob):
        for moves in (MATCH, *disguises):
            assert await is_refused(world, f"ultimate {moves}", member), moves
    assert not await is_refused(world, "ultimate e5 d4 b2 e4 e1 d1")
    await world.confirm(world.bob, await world.bob.slash(world.thread, "resign"))
    assert not await is_refused(world, f"ultimate {MATCH}")


async def test_of_anothers_match_only_the_present_position_is_refused(world):
    await world.start_match()
    await world.play_match(world.thread, MATCH)
    await world.restart()
    assert await is_refused(world, f"ultimate {MIRRORED}", world.carol)
    assert await is_refused(world, f"ultimate {MATCH} b2 e4", world.carol)
    assert not await is_refused(world, "ultimate a3 a8 c5 h5 e5 d5", world.carol)
    await world.play_match(world.thread, "c1")
    assert not await is_refused(world, f"ultimate {MATCH} b2 e4", world.carol)


@pytest.mark.parametrize(
    ("game", "record", "first_protected"),
    [("ultimate", games.ULTIMATE_X_WINS, 6), ("quantum", games.QUANTUM_LAST_SQUARE, 3)],
)
async def test_a_match_is_protected_once_it_is_no_longer_alike_by_chance(
    world, game, record, first_protected
):
    await world.start_match(game=game)
    for number, move in enumerate(record.split()[1 : first_protected + 1], 1):
        await world.play_match(world.thread, move)
        for member in (world.alice, world.carol):
            assert await is_refused(world, record, member) is (number == first_protected)


async def test_a_quantum_position_is_known_however_it_was_reached(world):
    await world.start_match(game="quantum")
    await world.play_match(world.thread, "a1-b1 b1-c2 a1-c2")
    assert await is_refused(world, "quantum3 a1-c2 b1-c2 a1-b1", world.carol)
    await world.play_match(world.thread, "c2")
    assert await is_refused(world, "quantum3 a1-b1 b1-c2 a1-c2 c2", world.carol)
    assert await is_refused(world, "quantum3 a1-c2 a1-b1 b1-c2 c2")


async def test_a_move_cannot_be_tried_out_by_putting_it_earlier_in_the_record(world):
    await world.start_match(game="quantum")
    await world.play_match(world.thread, "a1-b1 a1-c1 b2-c3")
    assert await is_refused(world, "quantum3 a1-b1 a2-b3 b2-c3 a1-c1", world.bob)


async def test_where_matches_are_crowded_a_strangers_is_met_by_chance_and_ignored(world):
    dave = world.add_member("dave")
    for opponent, moves in ((world.bob, "a1-c3 a2-b2 b1-b3"), (world.carol, "a1-b1 a2-c2 b2-c3")):
        await world.start_match(o=opponent, game="quantum")
        await world.play_match(world.thread, moves)
        is_only_one = opponent is world.bob
        assert await is_refused(world, "quantum3 a1-c3 a2-b2 b1-b3", dave) is is_only_one
        assert await is_refused(world, "quantum3 a1-c3 a2-b2 b1-b3", world.bob)


@pytest.mark.parametrize("who", ["bob", "carol"])
async def test_master_will_not_play_a_match_and_goes_on_when_it_is_over(world, script, who):
    member, moves = getattr(world, who), script(games.ULTIMATE_X_WINS)
    board = await copy_of(world, member, moves[:6], level="master")
    await world.start_match(side="random")
    await world.play_match(world.thread, MATCH)
    assert "still being played" in private(await world.take_help(member, board))
    await member.click(world.reread(board), label="Cancel")
    await world.play_match(world.thread, "c1")
    told = private(await member.click(board, label="c1"))
    assert "a match that is still being played" in told
    assert "Your move wasn't played, and this game can go on after that." in told
    assert "assisted" not in world.reread(board).content
    await world.confirm(world.alice, await world.alice.slash(world.thread, "resign"))
    await member.click(board, label="c1")
    assert world.position(world.reread(board)).moves == tuple(moves[:8])


@pytest.mark.parametrize(("level", "replies"), [("medium", True), ("sharp", False)])
async def test_only_the_levels_above_medium_are_kept_from_it(world, script, level, replies):
    board = await copy_of(world, world.bob, script(games.ULTIMATE_X_WINS)[:6], level=level)
    await world.start_match()
    await world.play_match(world.thread, f"{MATCH} c1")
    await world.bob.click(board, label="c1")
    assert len(world.position(world.reread(board)).moves) == (8 if replies else 6)


async def test_a_game_begun_earlier_gives_no_help_once_a_match_reaches_it(world):
    page = await review(world, f"ultimate {MATCH}")
    board = await play_from_end(world, f"ultimate {MATCH}")
    await world.start_match()
    await world.play_match(world.thread, MATCH)
    for message, label in ((board, "Hint"), (board, "c1"), (page, "End")):
        assert "still being played" in private(await world.alice.click(message, label=label))
    asked = await world.alice.click(board, label="Resign")
    await world.confirm(world.alice, asked)
    final = world.reread(answer(asked))
    assert "still being played" in private(await world.alice.click(final, label="Review"))


async def test_a_current_daily_cannot_be_studied_before_or_after_ones_attempt(world):
    def opening(days):
        return ai.daily_opening(START.date() + timedelta(days)).record

    # At noon UTC three dates are current somewhere.
    for days, is_refused in ((-2, False), (-1, True), (0, True), (1, True)):
        assert ("follows a Daily" in (await review(world, opening(days))).content) is is_refused

    three_moves, _, fourth = opening(0).rpartition(" ")
    board = await play_from_end(world, three_moves)
    steered = await world.tap_move(world.alice, board, read_record(three_moves).parse(fourth))
    assert "follows a Daily" in private(steered)

    attempt = answer(await world.alice.slash(world.channel, "daily"))
    await world.confirm(world.alice, await world.alice.click(attempt, label="Resign"))
    page = answer(await world.alice.slash(world.channel, "review"))
    await world.alice.click(page, label="End")
    refused = await world.alice.click(world.reread(page), label="Play from here")
    assert "follows a Daily" in private(refused)


async def test_a_daily_that_is_copied_into_a_match_is_not_reviewed_until_it_is_over(world):
    await world.start_match()
    await world.play_match(world.thread, " ".join(map(str, OPENING.moves)))
    await world.confirm(world.alice, await world.alice.slash(world.thread, "resign"))
    assert "follows a Daily" in private(await world.alice.slash(world.channel, "review"))
    assert "follows a Daily" in private(
        await world.carol.click(world.board(world.thread), label="Review")
    )
    await world.wait_until("2026-03-03T13:00:00+00:00")
    assert "**Review**" in private(await world.alice.slash(world.channel, "review"))


async def test_easy_that_is_steered_into_the_daily_gives_no_hint(world, script):
    board = await copy_of(world, world.alice, script(OPENING.record), level="easy")
    assert world.position(board) == OPENING
    assert "follows a Daily" in private(await world.take_help(world.alice, board))


async def test_a_daily_that_an_outage_has_kept_open_is_still_protected(world):
    await world.bob.slash(world.channel, "daily")
    await world.restart(days=3)
    assert "follows a Daily" in (await review(world, OPENING.record)).content


async def test_a_paste_is_checked_once_and_reads_no_game_but_the_askers(world):
    await world.start_match(world.bob, world.carol)
    await world.start_match()
    with (
        patch.object(gate, "require_fair", wraps=gate.require_fair) as checks,
        patch.object(stored_games, "read_record", wraps=read_record) as games_read,
    ):
        assert not await is_refused(world, games.ULTIMATE_X_WINS)
    assert (checks.call_count, games_read.call_count) == (1, 1)


async def test_a_second_paste_is_refused_before_it_is_checked(world):
    record = reviews.as_pasted(world.services, read_record(games.QUANTUM_CYCLE), world.alice.id)
    with patch.object(gate, "require_fair", wraps=gate.require_fair) as checks:
        asks = [reviews.review(world.services, record, world.alice.id) for _ in range(5)]
        answers = await asyncio.gather(*asks, return_exceptions=True)
    reasons = [each.reason for each in answers if isinstance(each, Exception)]
    assert (checks.call_count, reasons) == (1, [refusals.STILL_STUDYING] * 4)
