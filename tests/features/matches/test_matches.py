import re

import pytest

from bot.rules import Square
from tests import games
from tests.simulated.world import answer, labels, private, tap_id, text_of

OPENINGS = {"ultimate": "e5 d4", "quantum": "a1-b1 c1-c3"}
both_games = pytest.mark.parametrize("game", OPENINGS)


async def resign(world, member, channel=None):
    await world.confirm(member, await member.slash(channel or world.thread, "resign"))


async def rated_game(world, game="ultimate", loser=None):
    await world.start_match(side="random", game=game)
    await world.play_match(world.thread, OPENINGS[game])
    await resign(world, loser or world.bob)
    return world.board(world.thread)


@pytest.mark.parametrize("record", [games.ULTIMATE_X_WINS, games.QUANTUM_LAST_SQUARE])
async def test_a_whole_match_by_taps(world, record):
    name, *moves = record.split()
    await world.start_match(game=name.rstrip("3"))
    for move in moves:
        board = world.board(world.thread)
        await world.tap_move(world.to_move(world.thread), board, world.position(board).parse(move))
        assert len(world.live_boards(world.thread)) == 1
    assert "alice won as X" in world.board(world.thread).content
    assert "Score" not in world.board(world.thread).content
    assert world.posts(world.channel)[0].content.startswith("alice beat bob")
    assert "Your turn" not in "".join(m.content for m in world.posts(world.thread))


async def test_a_collapse_and_its_move_are_one_turn(world):
    await world.start_match(game="quantum", pace="live")
    await world.play_match(world.thread, "a1-c3 a1-c3")
    deadline = await world.sql("SELECT deadline FROM games")
    await world.wait(seconds=90)
    await world.alice.slash(world.thread, "move", at="a1")
    await world.alice.slash(world.thread, "board")
    assert await world.sql("SELECT deadline FROM games") == deadline
    await world.tap_move(
        world.alice,
        world.board(world.thread),
        world.position(world.board(world.thread)).parse("b1 b2"),
    )
    assert "alice collapsed O₂ into a1. alice put X₃" in world.board(world.thread).content
    assert (world.notified(world.alice), world.pinged(world.board(world.thread))) == (
        1,
        [world.bob.id],
    )


@both_games
async def test_in_place_a_new_board_replaces_the_old(world, game):
    await world.play_in_place()
    await world.start_match(game=game)
    await world.play_match(world.channel, OPENINGS[game])
    await world.wait(minutes=2)
    board = world.board(world.channel)
    await world.tap_move(world.alice, board, world.position(board).legal_moves[0])
    summary, board = world.posts(world.channel)
    assert world.pinged(board) == [world.bob.id]
    await resign(world, world.bob, world.channel)
    assert "alice beat bob" in world.reread(summary).content


@both_games
async def test_out_of_turn_and_spectators_are_refused(world, game):
    await world.start_match(game=game)
    board = world.board(world.thread)
    assert "not your turn" in private(await world.bob.click(board, label=labels(board)[0]))
    assert "isn't your game" in private(await world.carol.click(board, label=labels(board)[0]))
    assert "not your turn" in private(await world.bob.slash(world.thread, "move", at="a1"))
    assert world.reread(board).content == board.content


@both_games
async def test_a_draw_by_agreement(world, game):
    await world.start_match(game=game)
    assert "Offer draw" not in labels(world.board(world.thread))
    await world.play_match(world.thread, OPENINGS[game])
    await world.bob.click(world.board(world.thread), label="Offer draw")
    board = world.board(world.thread)
    assert "bob offers a draw" in board.content
    assert "offer stands" in private(await world.bob.click(board, label="Accept draw"))
    assert "isn't your game" in private(await world.carol.click(board, label="Accept draw"))
    await world.alice.click(board, label="Accept draw")
    assert "Both players agreed" in world.board(world.thread).content


async def test_a_draw_offer_stands_until_the_opponent_moves(world):
    await world.start_match()
    await world.play_match(world.thread, "e5 d4")
    await world.alice.click(world.board(world.thread), label="Offer draw")
    await world.play_match(world.thread, "b2")
    assert "alice offers a draw" in world.board(world.thread).content
    await world.play_match(world.thread, "e4")
    assert "Offer draw" in labels(world.board(world.thread))


@both_games
async def test_a_rematch_swaps_sides_and_reuses_the_thread(world, game):
    await world.start_match(game=game, pace="live")
    await world.play_match(world.thread, OPENINGS[game])
    await resign(world, world.alice)
    finished = world.board(world.thread)
    assert "isn't your game" in private(await world.carol.click(finished, label="Rematch"))
    asked = answer(await world.alice.click(finished, label="Rematch"))
    assert world.pinged(asked) == [world.bob.id]
    assert "already have" in private(await world.alice.click(finished, label="Rematch"))
    await world.bob.click(asked, label="Accept")

    assert len(world.channel.threads) == 1
    assert "bob (X) vs alice (O) · 5 minutes a move · unrated" in world.board(world.thread).content
    assert labels(world.reread(asked)) == []
    assert len(world.posts(world.channel)[0].content.splitlines()) == 2
    assert "already begun" in private(
        await world.force_tap(world.bob, finished, tap_id(finished, "Rematch"))
    )


async def test_both_asking_for_a_rematch_at_once_starts_it(world):
    finished = await rated_game(world)
    for member in (world.alice, world.bob):
        world.send_tap(member, finished, tap_id(finished, "Rematch"))
    await world.env.settle()
    first, second = await world.sql("SELECT x_id, o_id, rated FROM games ORDER BY rowid")
    assert second == (first[1], first[0], 1)


@pytest.mark.parametrize(
    ("pace", "minutes"), [("live", 5), ("hour", 60), ("day", 1440), ("slow", 4320)]
)
async def test_one_reminder_and_then_a_forfeit(world, pace, minutes):
    await world.start_match(pace=pace)
    await world.play_match(world.thread, "e5 d4")
    await world.wait(seconds=61)
    before = world.notified(world.alice)
    await world.wait(minutes=minutes * 4 / 5, seconds=-62)
    assert world.notified(world.alice) == before
    await world.wait(seconds=2)
    assert world.notified(world.alice) == before + 1
    await world.wait(minutes=minutes / 5, seconds=-2)
    assert world.notified(world.alice) == before + 1
    await world.wait(seconds=2)
    (board,) = world.live_boards(world.thread)
    assert "**bob won as O.** alice ran out of time." in board.content
    assert "on time" in world.posts(world.channel)[0].content


@pytest.mark.parametrize("moves", ["", "e5"])
@pytest.mark.parametrize("how", ["time", "resignation"])
async def test_a_game_in_which_a_side_never_moved_is_aborted(world, moves, how):
    await world.start_match(side="random", pace="live")
    await world.play_match(world.thread, moves)
    await (world.wait(minutes=6) if how == "time" else resign(world, world.alice))
    assert "aborted" in world.board(world.thread).content
    assert await world.sql("SELECT * FROM ratings") == []


@pytest.mark.parametrize("outage", ["restart", "disconnection", "sleep"])
async def test_time_that_the_bot_was_away_is_given_back(world, outage):
    await world.start_match(pace="live")
    await world.play_match(world.thread, "e5 d4")
    await world.wait(minutes=2)
    if outage == "restart":
        await world.restart(hours=3)
    elif outage == "sleep":
        world.backend.clock.advance(3 * 3600)
    else:
        world.gateway_event("shard_disconnect", 0)
        await world.wait(hours=3)
        world.gateway_event("shard_resumed", 0)
    await world.wait(seconds=1)

    shown = int(re.search(r"<t:(\d+):R>", world.board(world.thread).content)[1])
    assert 179 <= shown - world.env.now().timestamp() <= 190
    await world.wait(seconds=175)
    assert "Your turn" in world.board(world.thread).content
    await world.wait(seconds=20)
    assert "ran out of time" in world.board(world.thread).content


@pytest.mark.parametrize("first", ["move", "sweep"])
async def test_a_move_that_races_its_deadline_has_one_outcome(world, first):
    await world.start_match(side="random", pace="live")
    await world.play_match(world.thread, "e5 d4")
    await world.wait(minutes=5, seconds=-1)
    mover, board = world.to_move(world.thread), world.board(world.thread)
    async with world.services.db.transaction():  # Both read the game, then queue to write.
        world.backend.clock.advance(1)
        for racer in ("move", "sweep") if first == "move" else ("sweep", "move"):
            if racer == "move":
                tapped = world.send_tap(mover, board, tap_id(board, "b2"))
            else:
                world.bot.courier.check_clock()
            await world.let_run()
    await world.env.settle()

    ((record, ending),) = await world.sql("SELECT record, ending FROM games")
    assert (record, ending, tapped.ephemeral) in [
        ("ultimate e5 d4 b2", None, False),
        ("ultimate e5 d4", "timed-out", True),
    ]
    assert len(await world.sql("SELECT * FROM rating_changes")) == (2 if ending else 0)
    (live,) = world.live_boards(world.thread)
    assert world.position(live).record == record


@both_games
async def test_a_rated_game_shows_the_change_and_ranks_the_players(world, game):
    board = await rated_game(world, game)
    gain, loss = (
        re.search(rf"{n} \*\*(\d+)\?\*\* \(([+-]\d+)\)", board.content) for n in ("alice", "bob")
    )
    assert int(gain[1]) - 1500 == int(gain[2]) == -int(loss[2]) > 0

    world.server.remove_member(world.alice)
    ranked = text_of(answer(await world.bob.slash(world.channel, "leaderboard", board=game)))
    assert f"`#1` alice · **{gain[1]}?** (1 game)" in ranked
    other = "quantum" if game == "ultimate" else "ultimate"
    assert (
        "Nobody is"
        in answer(await world.bob.slash(world.channel, "leaderboard", board=other)).content
    )


async def test_only_three_games_a_day_are_rated_for_a_pair(world):
    await world.start_match(side="random")
    await resign(world, world.bob)  # Aborted, so it uses up nothing.
    boards = [await rated_game(world, game) for game in ("ultimate", "quantum") * 2]
    assert ["Ratings" in board.content for board in boards] == [True, True, True, False]
    await world.wait(days=1, seconds=1)
    assert "Ratings" in (await rated_game(world)).content


@pytest.mark.parametrize("last_warning", ["/interactions/*", "/webhooks/*"])
async def test_a_rating_changes_once_when_the_bot_dies_as_the_game_ends(world, last_warning):
    await world.start_match(side="random")
    *moves, winning = games.ULTIMATE_X_WINS.split()[1:]
    await world.play_match(world.thread, " ".join(moves))
    await world.wait(minutes=2)  # So that the result is posted anew, with a ping.
    winner, board = world.to_move(world.thread), world.board(world.thread)
    assert len(world.position(board).lit_boards) == 1
    await world.die_at(last_warning, lambda: world.send_tap(winner, board, tap_id(board, winning)))
    await world.restart()
    late = await world.force_tap(winner, world.board(world.thread), tap_id(board, winning))
    assert "is over" in private(late)
    await world.restart()

    assert await world.sql("SELECT games FROM ratings") == [(1,), (1,)]
    (final,) = world.live_boards(world.thread)
    assert "Ratings" in final.content
    assert world.position(final).moves[-1] == Square.parse(winning)


async def test_stats_give_results_ratings_and_head_to_head(world, script):
    moves = script(games.ULTIMATE_X_WINS)
    await world.alice.slash(world.channel, "ultimate", level="easy")
    for move in moves[::2]:
        await world.alice.slash(world.thread, "move", at=str(move))
    await rated_game(world, "quantum")
    await rated_game(world, "quantum", loser=world.alice)
    await rated_game(world, "quantum")

    shown = private(await world.bob.slash(world.channel, "stats", player=world.alice))
    assert "Easy: 1 won, 0 drawn, 0 lost · best score 125" in shown
    assert re.search(r"\*\*Quantum\*\* · rating \d+\?\nMembers: 2 won, 0 drawn, 1 lost", shown)
    assert "**Against you**\nQuantum: alice won 2, you won 1, 0 drawn" in shown
    assert "Against you" not in private(
        await world.carol.slash(world.channel, "stats", player=world.alice)
    )


@pytest.mark.parametrize("while_down", [False, True])
async def test_matches_in_a_server_that_removed_the_bot_are_aborted(world, while_down):
    await world.start_match(side="random")
    await world.play_match(world.thread, "e5 d4")
    if while_down:
        await world.stop()
    world.backend.remove_guild(world.server.id)
    await (world.start() if while_down else world.env.settle())
    assert await world.sql("SELECT ending FROM games") == [("aborted",)]
    assert await world.sql("SELECT * FROM ratings") == []


async def test_a_new_nickname_is_picked_up(world):
    await rated_game(world)
    world.backend.get_member(world.server.id, world.alice.id).nick = "Alicia"
    assert (
        "Alicia"
        in answer(await world.alice.slash(world.channel, "leaderboard", board="ultimate")).content
    )


@pytest.mark.logs_errors
async def test_an_unreadable_game_stops_no_other_clock(world, caplog):
    await world.start_match(pace="live")
    damaged = world.thread
    await world.start_match(world.alice, world.carol, pace="live")
    async with world.services.db.transaction() as sql:
        await sql.run(
            "UPDATE games SET record = 'ultimate z0'"
            " FROM boards WHERE game_id = id AND channel_id = ?",
            (damaged.id,),
        )
    assert "damaged" in private(await world.alice.click(world.board(damaged), label="Resign"))
    await world.wait(minutes=6)
    assert "aborted" in world.board(world.thread).content
    assert caplog.text.count("Setting aside") == 1


async def test_a_promised_abort_never_becomes_a_loss(world):
    await world.start_match()
    await world.play_match(world.thread, "e5")
    asked = await world.alice.slash(world.thread, "resign")
    assert "count for nothing" in private(asked)
    await world.play_match(world.thread, "d4")
    await world.confirm(world.alice, asked)
    assert "counts as a loss" in world.reread(answer(asked)).content
    assert await world.sql("SELECT ending FROM games") == [(None,)]


@pytest.mark.parametrize("again", ["rematch", "challenge"])
async def test_aborting_is_no_way_to_be_dealt_x(world, again):
    await world.start_match(side="random")
    for _ in range(6):
        x = world.to_move(world.thread)
        o = world.bob if x is world.alice else world.alice
        await resign(world, o)
        if again == "rematch":
            asked = await o.click(world.board(world.thread), label="Rematch")
            await x.click(answer(asked), label="Accept")
        else:
            await world.start_match(o, x, side="random")
    assert await world.sql("SELECT count(DISTINCT x_id), sum(rated) FROM games") == [(1, 7)]


@pytest.mark.parametrize("redraw", ["draw offer", "own draw offer", "outage"])
async def test_half_a_mark_outlasts_a_redraw(world, redraw):
    await world.start_match(game="quantum", pace="live")
    await world.play_match(world.thread, OPENINGS["quantum"])
    await world.alice.click(world.board(world.thread), label="b2")
    if redraw == "outage":
        world.backend.clock.advance(100)
        await world.wait(seconds=1)
    else:
        offering = world.alice if "own" in redraw else world.bob
        await offering.click(world.board(world.thread), label="Offer draw")
    await world.alice.click(world.board(world.thread), label="a3")
    assert await world.sql("SELECT record FROM games") == [("quantum3 a1-b1 c1-c3 b2-a3",)]


@both_games
async def test_two_draw_offers_at_once_are_a_draw(world, game):
    await world.start_match(game=game)
    await world.play_match(world.thread, OPENINGS[game])
    board = world.board(world.thread)
    for member in (world.alice, world.bob):
        world.send_tap(member, board, tap_id(board, "Offer draw"))
    await world.env.settle()
    (last,) = world.live_boards(world.thread)
    assert "Both players agreed" in last.content
