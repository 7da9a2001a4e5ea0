"""/review with a record, and Play from here."""

import random

import pytest

from bot.rules import start
from tests import games
from tests.simulated.world import answer, labels, private, tap_id

pytestmark = pytest.mark.usefixtures("hasty_engine")


async def review(world, record, member=None):
    return answer(await (member or world.alice).slash(world.channel, "review", match=record))


async def test_a_long_record_is_reviewed_and_outlives_a_restart(world):
    chance, position = random.Random(1), start("quantum8")
    while position.turn:
        position = position.play(chance.choice(position.legal_moves))
    assert len(position.record) > 250
    assert await world.alice.autocomplete(world.channel, "review", "match", position.record) == []
    page = await review(world, position.record)
    assert "**Quantum 8×8** · a pasted record" in page.content
    await world.restart()
    await world.alice.click(page, label="End")
    assert world.position(world.reread(page)).record == position.record
    assert "Play from here" not in labels(world.reread(page))
    assert position.record in private(await world.alice.click(world.reread(page), label="Replay"))
    assert "0 finished games" in private(await world.alice.slash(world.channel, "history"))


async def test_a_bad_record_is_refused_with_the_move_that_is_wrong(world):
    world.given_names = "ultimate quantum"  # As records write them.
    for record, told in {
        "ultimate e5 d4 i9": "`i9`.\nMove 3 of the record: i9 is outside the lit board",
        "ultimate e5 @everyone": "`everyone`.\nMove 2 of the record",
        f"{games.ULTIMATE_X_WINS} a1": "`a1`.\nMove 30 of the record: The game is over",
        "e5 d4 i9": "`i9`.\nMove 3 of the record",
        "ultimate bob": "I don't know that game",
    }.items():
        assert told in (await review(world, record)).content
    assert await world.sql("SELECT * FROM pasted_records") == []


async def test_a_record_with_no_name_or_that_goes_past_our_draw_is_reviewed(world):
    assert "**Review** · **Ultimate**" in (await review(world, "1. e5 d4 2. a2 1-0")).content
    page = await review(world, f"{games.QUANTUM_EARLY_DRAW} a3-b1")
    assert "Here that is a draw, so the review stops there." in page.content
    await world.alice.click(page, label="End")
    assert world.position(world.reread(page)).record == games.QUANTUM_EARLY_DRAW


async def test_only_a_members_latest_records_are_kept_and_forget_erases_them(world, monkeypatch):
    monkeypatch.setattr("bot.features.study.model.studied.PASTED_RECORDS", 2)
    for move in ("a1-b1", "a1-c1", "a1-b1", "a1-a2"):
        await world.wait(seconds=1)
        await review(world, f"quantum3 {move}")
    kept = await world.sql("SELECT record FROM pasted_records ORDER BY pasted_at")
    assert kept == [("quantum3 a1-b1",), ("quantum3 a1-a2",)]
    await world.confirm(world.alice, await world.alice.slash(world.channel, "forget"))
    assert await world.sql("SELECT * FROM pasted_records") == []


async def test_play_from_here_is_private_keeps_the_review_and_counts_for_nothing(world):
    before, _, winning = games.ULTIMATE_X_WINS.rpartition(" ")
    page = await review(world, before)
    await world.alice.click(page, label="End")
    page = world.reread(page)
    board = answer(await world.alice.click(page, label="Play from here"))
    assert board.flags.ephemeral
    assert world.position(board).record == before
    assert world.reread(page).content == page.content
    assert "already begun" in private(await world.alice.click(page, label="Play from here"))
    undo = tap_id(board, "Hint").replace("hint", "undo")
    assert "haven't made a move" in private(await world.force_tap(world.alice, board, undo))

    await world.tap_move(world.alice, board, world.position(board).parse(winning))
    board = world.reread(board)
    assert "You won as X" in board.content
    assert labels(board) == ["Play again", "Review", "Replay"]
    assert "No finished games" in private(await world.alice.slash(world.channel, "stats"))
    await world.alice.click(board, label="Play again")
    assert world.position(world.reread(board)).record == before


async def test_play_from_here_keeps_the_players_side_and_level(world):
    await world.alice.slash(world.channel, "ultimate", level="easy", side="O")
    await world.confirm(world.alice, await world.alice.slash(world.thread, "resign"))
    page = answer(await world.alice.slash(world.channel, "review"))
    await world.alice.click(page, label="Start")
    board = answer(await world.alice.click(world.reread(page), label="Play from here"))
    assert "the easy computer (X) vs alice (O)" in board.content
