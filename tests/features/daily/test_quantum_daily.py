"""The Quantum Daily, as a league apart from Ultimate's."""

from datetime import date
from itertools import combinations

from bot import ai
from bot.rules import Side
from tests.simulated import dailies
from tests.simulated.dailies import (
    board_text,
    change,
    exported,
    first_legal,
    play_on,
    ranks,
    scored,
)
from tests.simulated.world import answer, labels, private


async def begin(world, member):
    return answer(await member.slash(world.channel, "daily", game="quantum"))


def to_win(position):
    return ai.choose(position, ai.Level.HARD, 2).move


async def play(world, member, pick=to_win):
    return await play_on(world, member, await begin(world, member), pick)


async def table(world, board="today"):
    shown = await world.manager.slash(world.channel, "leaderboard", board=board, game="quantum")
    return answer(shown).content


async def test_a_win_is_scored_by_its_marks_and_shared_without_its_moves(world):
    board = await begin(world, world.alice)
    assert world.position(board) == ai.daily_opening(date(2026, 3, 2), "quantum")
    assert not {"Hint", "Undo"} & set(labels(board))
    won = await play_on(world, world.alice, board, to_win)
    position = world.position(won)
    marks = sum(side is Side.X for side, _ in position.placed)
    points = 100 + 5 * (8 - marks)
    assert position.outcome.winner is Side.X
    for words in ("Quantum Daily", f"Score: **{points}**", "Rank **1** of 1", "**1 day**"):
        assert words in won.content
    again = await begin(world, world.alice)
    assert again.content == won.content

    await world.alice.click(again, label="Share")
    (shared,) = world.posts(world.channel)
    assert f"alice won in {marks} marks: {points} points" in shared.content
    assert not shared.attachments
    assert not answer(await world.bob.click(shared, label="Review")).attachments
    theirs = answer(await world.bob.click(shared, label="Play the Quantum Daily"))
    assert world.position(theirs).record == " ".join(position.record.split()[:5])


async def test_the_same_moves_get_the_same_replies_across_a_restart(world):
    first = world.position(await play(world, world.alice, first_legal))
    board = await play_on(world, world.bob, await begin(world, world.bob), moves=2)
    await world.restart(minutes=5)
    assert world.position(await play_on(world, world.bob, board)) == first
    audit = private(await change(world, "audit", game="quantum"))
    assert "2, of which 2 flagged" in audit
    assert "alice" not in private(await change(world, "audit"))


async def test_the_two_dailies_are_separate_attempts_with_separate_tables(world):
    await scored(world, world.bob, 120)
    await dailies.begin(world, world.alice)
    await play(world, world.alice)
    await world.confirm(
        world.bob, await world.bob.click(await begin(world, world.bob), label="Resign")
    )
    assert world.position(await dailies.begin(world, world.alice)).family == "ultimate"
    for board in ("today", "week", "month", "all-time"):
        assert ranks(await table(world, board)) == [("1", "alice"), ("2", "bob")]
        assert ranks(await board_text(world, world.carol, board)) == [("1", "bob")]
    assert ranks(await table(world, "streaks")) == [("1", "alice")]
    rows = {
        (row["game"], row["name"], row["outcome"], row["place"]) for row in await exported(world)
    }
    assert rows == {
        ("ultimate", "bob", "win", "1"),
        ("quantum", "alice", "win", "1"),
        ("quantum", "bob", "resigned", "2"),
    }
    await change(world, "disqualify", player=world.alice)
    assert ranks(await table(world, "week")) == [("1", "bob")]


async def test_equal_scores_go_by_the_twos(world):
    position = world.position(await play(world, world.alice))
    await play(world, world.bob)

    def twos(side):
        squares = [
            move for owner, move in position.placed if owner is side and len(move.squares) == 1
        ]
        return sum(
            a.row == b.row
            or a.column == b.column
            or (a.row, b.row) in ((a.column, b.column), (3 - a.column, 3 - b.column))
            for a, b in combinations(squares, 2)
        )

    assert f"twos {twos(Side.X)}–{twos(Side.O)}" in await table(world)
    row = (await exported(world))[0]
    assert (row["twos_made"], row["boards_taken"]) == (str(twos(Side.X)), "")


async def test_resigning_at_the_last_choice_gains_no_place(world):
    lost = world.position(await play(world, world.alice, first_legal))
    assert (lost.outcome.winner, lost.movers[-1]) == (Side.O, Side.X)
    moves = lost.movers[4:].count(Side.X) - 1
    board = await play_on(world, world.bob, await begin(world, world.bob), moves=moves)
    await world.confirm(world.bob, await world.bob.click(board, label="Resign"))
    assert ranks(await table(world)) == [("1", "alice"), ("2", "bob")]


async def test_a_typed_move_is_offered_to_the_daily_that_it_fits(world):
    ultimate = world.position(await dailies.begin(world, world.alice))
    quantum = world.position(await begin(world, world.alice))
    for position in (ultimate, quantum):
        move = position.legal_moves[0]
        typed = await world.alice.slash(world.channel, "move", at=str(move))
        (offered,) = labels(answer(typed))
        played = answer(await world.alice.click(answer(typed), label=offered))
        assert world.position(played).record.startswith(position.play(move).record)


async def test_the_announcement_has_its_podium_its_champion_and_a_button(world):
    await world.restart(days=6)
    await change(world, "announce", channel=world.channel)
    await play(world, world.alice)
    await scored(world, world.bob, 120)
    await world.wait(hours=22)
    (monday,) = world.posts(world.channel)
    ultimate, quantum = monday.content.split("### Quantum Daily")
    assert (ranks(ultimate), ranks(quantum)) == ([("1", "bob")] * 2, [("1", "alice")] * 2)
    assert "Champions of the week" in quantum
    stats = private(await world.alice.slash(world.channel, "stats"))
    assert "**1 weekly title**" in stats.split("**Quantum Daily**")[1]
    board = answer(await world.carol.click(monday, label="Play the Quantum Daily"))
    assert world.position(board) == ai.daily_opening(date(2026, 3, 9), "quantum")


async def test_the_reminder_is_for_the_dailies_that_a_member_plays(world):
    await world.alice.slash(world.channel, "preferences", reminder=True)
    await play(world, world.alice, first_legal)
    await world.wait(days=1, hours=9)
    (reminder,) = world.alice.user.dm_channel.history()
    assert "Quantum Daily, " in reminder.content
    assert labels(reminder) == ["Play the Quantum Daily", "Stop reminders"]


async def test_forgetting_gives_no_second_attempt_and_spends_no_other(world):
    await begin(world, world.alice)
    await world.confirm(world.alice, await world.alice.slash(world.channel, "forget"))
    assert not (await begin(world, world.alice)).attachments
    assert (await dailies.begin(world, world.alice)).attachments


async def test_the_engine_gives_no_help_with_todays_opening(world):
    record = ai.daily_opening(date(2026, 3, 2), "quantum").record
    assert "Daily" in private(await world.alice.slash(world.channel, "review", match=record))
    assert await world.sql("SELECT count(*) FROM reviews") == [(0,)]
