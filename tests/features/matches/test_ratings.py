"""What a match does to unequal ratings, how they are ranked, and when one is not rated."""

import re

import pytest

from bot.features.matches.play import challenges
from bot.game.model.ratings import XS_EDGE, Rating, after_game, worth_of
from bot.game.store import ratings
from bot.rules import Side
from tests.features.matches.test_matches import rated_game, resign
from tests.simulated.dailies import board_text, ranks
from tests.simulated.world import answer, labels, private, tap_id

LIMIT = "Only 3 games a day are rated for the same two players."


async def rate(world, member, mu, sigma):
    async with world.services.db.transaction() as sql:
        await ratings.put(sql, world.server.id, "ultimate", member.id, Rating(mu, sigma, 20))


@pytest.mark.parametrize(
    ("alices_side", "loser", "line"),
    [
        (Side.X, "bob", {"alice **1804** (+4)", "bob **1376?** (-24)"}),
        (Side.O, "bob", {"alice **1805** (+5)", "bob **1369?** (-31)"}),
        (Side.X, "alice", {"alice **1769** (-31)", "bob **1592?** (+192)"}),
        (Side.O, "alice", {"alice **1772** (-28)", "bob **1575?** (+175)"}),
    ],
)
async def test_each_player_moves_from_their_own_rating(
    world, monkeypatch, alices_side, loser, line
):
    monkeypatch.setattr(challenges, "toss", lambda: alices_side)
    await rate(world, world.alice, 1800, 80)
    await rate(world, world.bob, 1400, 200)
    board = await rated_game(world, loser=getattr(world, loser))
    assert set(re.search("Ratings: (.*)", board.content)[1].split(" · ")) == line
    stored = {(name, mu) for name, mu in re.findall(r"(\w+) \*\*(\d+)", " ".join(line))}
    assert (
        set(re.findall(r"(\w+)_* · \*\*(\d+)", await board_text(world, world.carol, "ultimate")))
        == stored
    )


async def test_a_provisional_rating_stands_below_settled_ones_with_no_medal(world):
    await rated_game(world)
    shown = await board_text(world, world.carol, "ultimate")
    assert not set("🥇🥈🥉") & set(shown)
    for told in (shown, private(await world.alice.slash(world.channel, "stats"))):
        assert "? marks a provisional rating, which needs more results" in told
    await rate(world, world.bob, 1200, 170)
    shown = await board_text(world, world.carol, "ultimate")
    assert ranks(shown) == [("1", "bob"), ("2", "alice")]
    assert "**1200** (20 games) 🥇" in shown
    assert "🥈" not in shown


async def test_the_fourth_game_of_a_day_says_why_it_is_unrated(world):
    for _ in range(3):
        last = await rated_game(world)
        assert LIMIT not in last.content
    asked = answer(await world.alice.click(last, label="Rematch"))
    assert LIMIT in asked.content
    await world.alice.click(asked, label="Withdraw")

    offered = answer(await world.alice.slash(world.channel, "challenge"))
    assert "· rated" in offered.content
    await world.bob.click(offered, label="Accept")
    assert LIMIT in world.board(world.thread).content
    await world.play_match(world.thread, "e5 d4")
    await resign(world, world.bob)
    assert LIMIT in world.board(world.thread).content


@pytest.mark.parametrize("order", ["alice bob alice", "alice bob bob", "alice alice bob"])
async def test_three_taps_on_rematch_make_one_game_and_leave_nothing_over(world, order):
    finished = await rated_game(world)
    for name in order.split():
        world.send_tap(getattr(world, name), finished, tap_id(finished, "Rematch"))
    await world.env.settle()
    assert await world.sql("SELECT count(*) FROM games WHERE ending IS NULL") == [(1,)]
    assert await world.sql("SELECT * FROM challenges WHERE state = 'pending'") == []
    for one, other in ((world.alice, world.bob), (world.bob, world.alice)):
        assert "Accept" in labels(
            answer(await one.slash(world.channel, "challenge", opponent=other))
        )


async def test_erasing_ones_data_does_not_undo_a_removal(world):
    await rated_game(world)
    await world.manager.slash(world.channel, "settings remove", player=world.alice)
    await world.confirm(world.alice, await world.alice.slash(world.channel, "forget"))
    await rated_game(world)
    assert ranks(await board_text(world, world.carol, "ultimate")) == [("1", "bob")]
    out = private(await world.manager.slash(world.channel, "settings reinstate"))
    assert f"alice · {world.alice.mention} · removed" in out


def test_a_draw_changes_nothing_where_os_lead_makes_up_for_xs_edge():
    x, o = after_game(Rating(1500, 100), Rating(1588, 100), None, XS_EDGE["quantum3"])
    assert (round(x.mu), round(o.mu)) == (1500, 1588)
    assert round(worth_of(0.5)) == 0 < worth_of(0.55) == pytest.approx(-worth_of(0.45))
