"""Votes, and when a round closes."""

from datetime import timedelta
from itertools import permutations
from types import SimpleNamespace

import pytest

from bot.chat.delivery.timing import Timing
from bot.features.team.model import MOST_PINGED, Count, tally_of
from bot.features.team.play import voting
from bot.features.team.presenter import TeamPresenter
from bot.game import round
from bot.pictures import draw_board
from bot.rules import read_record
from render import Colour
from tests import games
from tests.pictures.looking import pixels
from tests.simulated import dailies
from tests.simulated.teams import begin, board, moves, play_round, vote
from tests.simulated.world import answer, labels, private, tap_id


def edits_of(world, message):
    calls = world.env.http_requests
    return sum(each.method == "PATCH" and each.path.endswith(str(message.id)) for each in calls)


async def test_the_move_with_most_votes_is_played_and_answered(world):
    posted = await begin(world)
    assert (world.posts(world.channel), world.channel.threads) == ([posted], [])
    assert not {"Hint", "Undo"} & set(labels(posted))
    for member, move in ((world.alice, "a1"), (world.bob, "e5"), (world.carol, "e5")):
        assert f"You voted for **{move}**" in await vote(world, member, move)
    await world.wait(seconds=299)
    shown = board(world)
    assert "Votes: e5 (2), a1 (1). Voting closes <t:" in shown.content
    assert "Votes: e5 (2), a1 (1)." in shown.attachments[0].description
    assert moves(world) == []
    await world.wait(seconds=2)
    assert (moves(world)[0], len(moves(world))) == ("e5", 2)
    assert "Votes:" not in board(world).content
    assert [world.notified(each) for each in (world.alice, world.bob)] == [0, 0]


@pytest.mark.parametrize(
    ("votes", "played"),
    [
        ("a:a1 b:e5", "a1"),
        ("a:a1 b:e5 c:e5 m:a1", "e5"),
        ("a:a1 b:e5 a:a1", "a1"),
        ("a:a1 b:e5 a:i9", "e5"),
        ("a:a1 b:e5 a:e5 c:a1", "e5"),
    ],
)
async def test_one_vote_each_and_a_tie_goes_to_the_first_to_that_count(world, votes, played):
    members = dict(zip("abcm", (world.alice, world.bob, world.carol, world.manager), strict=True))
    await begin(world)
    for each in votes.split():
        await vote(world, members[each[0]], each[2:])
    await world.wait(seconds=301)
    assert moves(world)[0] == played


def test_a_tally_is_ranked():
    assert tally_of("abbcac") == [("b", 2), ("a", 2), ("c", 2)]


async def test_time_starts_at_the_first_vote_and_a_week_of_none_ends_it(world):
    await begin(world, pace="blitz")
    await world.wait(days=6)
    await vote(world, world.alice, "e5")
    await world.wait(seconds=29)
    assert moves(world) == []
    await world.wait(seconds=2)
    await world.wait(days=7, seconds=-10)
    assert "Vote for X" in board(world).content
    await world.wait(seconds=30)
    assert "expired" in board(world).content
    assert "Team games" not in private(await world.alice.slash(world.channel, "stats"))


async def test_it_ends_early_once_all_are_back_but_not_before_a_fifth(world):
    await begin(world)
    await play_round(world, "e5", world.alice, world.bob)
    for waits in ((10, 49), (100, 0)):
        played, move = len(moves(world)), world.position(board(world)).legal_moves[0]
        await vote(world, world.alice, move)
        await world.wait(seconds=waits[0])
        assert len(moves(world)) == played
        await vote(world, world.bob, move)
        if waits[1]:
            await world.wait(seconds=waits[1])
            assert len(moves(world)) == played
        await world.wait(seconds=1.5)
        assert len(moves(world)) == played + 2


@pytest.mark.parametrize(
    ("options", "taps", "move"),
    [
        ({}, ("d4–f6", "e5"), "e5"),
        ({"game": "quantum"}, ("c3", "a1"), "a1-c3"),
        ({"size": 8}, ("h8", "a1"), "a1-h8"),
    ],
)
async def test_half_a_vote_is_its_voters_alone(world, options, taps, move):
    posted = await begin(world, **options)
    ballot = answer(await world.choose(world.alice, posted, taps[0]))
    assert ballot.flags.ephemeral
    await world.wait(seconds=15)
    assert (edits_of(world, posted), board(world).content) == (0, posted.content)
    await world.choose(world.alice, ballot, taps[1])
    assert f"You voted for **{move}**" in world.reread(ballot).content


async def test_both_squares_can_be_tapped_on_the_channels_pad_or_typed(world):
    posted = await begin(world, game="quantum")
    for member, square in ((world.alice, "a1"), (world.bob, "b2")):
        await member.click(posted, label=square)
    assert "**a1-c3**" in private(await world.alice.click(board(world), label="c3"))
    assert "**b2-c3**" in await vote(world, world.bob, "c3")
    seen = world.channel.history(viewer=world.alice)
    assert sum(each.flags.ephemeral for each in seen) == 1


async def test_five_by_five_takes_a_vote_from_one_menu(world):
    posted = await begin(world, size=5)
    move = world.position(posted).legal_moves[7]
    assert f"**{move}**" in private(await world.tap_move(world.alice, posted, move))


async def test_a_collapse_is_a_round_of_its_own(world, script):
    script("quantum3 a1-b1 a1-b1")
    await begin(world, game="quantum", against="easy")
    await play_round(world, "a1 b1")
    assert "You voted" in private(await world.bob.click(board(world), label="b1"))
    await world.wait(seconds=301)
    assert moves(world) == ["a1-b1", "a1-b1", "b1"]
    await world.wait(hours=1)
    assert "The time starts at the first vote" in board(world).content


async def test_the_computer_can_begin(world):
    await begin(world, side="O", against="hard")
    assert (len(moves(world)), "Vote for O" in board(world).content) == (1, True)


async def test_a_first_vote_chooses_a_side_for_good(world):
    await begin(world, against="team", game="quantum")
    await play_round(world, "a1 b1")
    assert "You vote for X" in await vote(world, world.alice, "a2 b2")
    assert "You vote for X" in private(await world.alice.click(board(world), label="a2"))
    await play_round(world, "a2 b2", world.bob)
    assert "You vote for O" in await vote(world, world.bob, "a3 b3")
    assert moves(world) == ["a1-b1", "a2-b2"]


async def test_a_late_tap_never_counts_in_the_next_round(world):
    posted = await begin(world, size=4, against="team")
    await world.alice.click(posted, label="a1")
    ballot = world.channel.history(viewer=world.alice)[-1]
    await play_round(world, "c3 d4", world.bob)
    late = await world.force_tap(world.alice, ballot, tap_id(ballot, "b1"))
    assert "round is over" in private(late)
    assert await world.sql("SELECT round FROM votes") == [(0,)]


async def test_nor_does_a_move_that_was_typed_before_it(world, monkeypatch):
    await begin(world, size=4, against="team")
    await play_round(world, "c3 d4", world.bob)
    monkeypatch.setattr(Timing, "by_our_clock", lambda _, sent: sent - timedelta(seconds=2))
    assert "round is over" in await vote(world, world.alice, "a1 b1")


async def test_nor_does_one_that_is_being_stored_as_its_round_closes(world, monkeypatch):
    await begin(world, size=4, against="team")
    await vote(world, world.bob, "c3 d4")
    store = voting.vote

    async def after_the_close(services, game, *given):
        await round.run_out_of_time(services, game, could_move=True)
        return await store(services, game, *given)

    monkeypatch.setattr(voting, "vote", after_the_close)
    assert "round is over" in await vote(world, world.alice, "a1 b1")
    assert await world.sql("SELECT move FROM votes") == [("c3-d4",)]


async def test_the_tally_is_redrawn_every_two_seconds_at_most(world):
    posted = await begin(world)
    for number in range(20):
        await vote(world, world.add_member(f"m{number}"), "e5")
        await world.wait(seconds=0.25)
    await world.wait(seconds=2)
    assert edits_of(world, posted) == 4
    assert "e5 (20)" in board(world).content


async def test_votes_outlive_a_kill_and_an_outage_gives_the_time_back(world):
    await begin(world)
    await vote(world, world.alice, "e5")
    await world.wait(seconds=100)
    await world.restart(hours=2)
    await world.wait(seconds=180)
    closes = int(board(world).content.split("<t:")[1].split(":")[0])
    assert (moves(world), 15 <= closes - world.env.now().timestamp() <= 35) == ([], True)
    await world.wait(seconds=40)
    assert moves(world)[0] == "e5"


async def test_talk_brings_the_board_back_down_in_silence(world):
    await begin(world)
    for step in (lambda: vote(world, world.alice, "e5"), lambda: world.wait(seconds=300)):
        await world.wait(seconds=11)
        for _line in range(4):
            await world.bob.send(world.channel, "hm")
        await step()
        assert world.channel.history(viewer=world.bob)[-1].id == board(world).id
        assert (len(world.posts(world.channel)), world.pinged(board(world))) == (1, [])


async def test_only_those_who_ask_are_pinged_and_only_at_a_slow_pace(world):
    posted = await begin(world, pace="hour", against="team", game="quantum")
    for member in (world.alice, world.bob, world.carol, world.carol):
        await member.click(posted, label="Ping me")
    await vote(world, world.alice, "a1 b1")
    await world.wait(hours=1, seconds=20)
    assert world.pinged(board(world)) == [world.bob.id]
    await vote(world, world.bob, "a2 b2")
    await world.wait(hours=2)
    assert [*map(world.notified, (world.alice, world.bob, world.carol))] == [1, 1, 0]
    assert len(world.posts(world.channel)) == 1

    other = world.server.create_text_channel("other")
    assert "Ping me" not in labels(answer(await world.alice.slash(other, "team")))


async def test_the_most_pings_fit_in_one_message(world):
    posted = await begin(world, pace="day")
    members = [world.add_member(f"m{number}") for number in range(MOST_PINGED + 1)]
    told = [private(await member.click(posted, label="Ping me")) for member in members]
    assert "the limit" in told[-1]
    await vote(world, world.alice, "e5")
    await world.wait(days=1, seconds=20)
    assert sorted(world.pinged(board(world))) == [each.id for each in members[:-1]]


async def test_with_a_game_of_their_own_a_member_is_asked_which(world):
    await begin(world)
    move = world.position(await dailies.begin(world, world.bob)).legal_moves[0]
    asked = answer(await world.bob.slash(world.channel, "move", at=str(move)))
    await world.bob.click(asked, label=next(each for each in labels(asked) if "Team" in each))
    assert f"You voted for **{move}**" in world.reread(asked).content


@pytest.mark.parametrize("record", ["ultimate e5 d4", "quantum8 a1-h8", games.QUANTUM_CYCLE])
def test_the_tally_is_drawn_with_its_leader_in_green(record):
    position = read_record(record)
    first, second = position.legal_moves[0], position.legal_moves[-1]

    def green_pixels(*tally):
        game = SimpleNamespace(tally=tally)
        drawn = pixels(draw_board(position, figures=TeamPresenter(game).figures()))
        return {*zip(*(drawn == Colour.GREEN.rgb).all(axis=2).nonzero(), strict=True)}

    one, other = (green_pixels(Count(a, 2), Count(b, 1)) for a, b in permutations((first, second)))
    assert green_pixels() == set()
    assert min(len(one), len(other)) > 300
    assert one.isdisjoint(other)
