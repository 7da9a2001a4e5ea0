import random
from unittest.mock import patch

import pytest

from bot import ai
from bot.ai import Level
from bot.rules import Side, Square, history, read_record
from tests import games
from tests.simulated.world import answer, controls, labels, private, tap_id, text_of


async def play_out(world, channel, *, typed, pick):
    while not (position := world.position(world.board(channel))).outcome:
        if typed:
            await world.alice.slash(channel, "move", at=str(pick(position)).upper())
        else:
            await world.tap_move(world.alice, world.board(channel), pick(position))
    return position


@pytest.mark.parametrize("typed", [True, False], ids=["typed", "tapped"])
@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("ultimate", {}),
        ("ultimate", {"level": "hard", "side": "O"}),
        ("quantum", {}),
        ("quantum", {"level": "hard", "size": 4, "side": "O"}),
        ("quantum", {"level": "easy", "size": 6}),
    ],
)
async def test_a_whole_game_in_a_thread(world, command, options, typed):
    await world.alice.slash(world.channel, command, **options)
    chance = random.Random(1)
    end = await play_out(
        world, world.thread, typed=typed, pick=lambda p: chance.choice(p.legal_moves)
    )

    (board,) = world.posts(world.thread)
    winner = end.outcome.winner
    assert (f"won as {winner}" if winner else "It's a draw") in board.content
    has_lost = winner and "alice won" not in board.content
    assert labels(board)[-3 - bool(has_lost) :] == [
        "Play again",
        *(["Learn"] if has_lost else []),
        *("Review", "Replay"),
    ]
    (summary,) = world.posts(world.channel)
    assert (" beat " if winner else " drew with ") in summary.content
    assert await world.sql("SELECT record FROM games") == [(end.record,)]


async def test_the_first_board_says_how_to_move(world):
    await world.alice.slash(world.channel, "ultimate", level="easy")
    assert world.thread.name == "Ultimate: alice vs easy computer"
    thread = world.backend.channels[world.thread.id]
    assert thread.thread_metadata.auto_archive_duration == 10080
    assert world.alice.id in thread.thread_members
    board = world.board(world.thread)
    for words in ("Your turn, alice (X)", "`/move at:", "can't read chat", "/learn"):
        assert words in board.content
    assert "free move" in private(await world.bob.click(board, label="Rules"))

    await play_out(world, world.thread, typed=True, pick=lambda each: each.legal_moves[0])
    await world.alice.slash(world.channel, "ultimate")
    assert "/learn" not in world.board(world.thread).content


async def test_an_ordinary_move_is_one_tap_and_one_call(world, script):
    script(games.ULTIMATE_X_WINS)
    await world.alice.slash(world.channel, "ultimate")
    await world.alice.slash(world.thread, "move", at="a3")
    before = len(world.env.http_requests)
    await world.alice.click(world.board(world.thread), label="c5")

    assert len(world.env.http_requests) == before + 1
    assert world.board(world.thread).content.splitlines()[1:] == [
        "alice played c5. The computer played h5.",
        "**Your turn, alice (X).** Play in the centre board, d4–f6.",
        "Your square picks the board that O must play in.",
    ]


@pytest.mark.parametrize(
    ("record", "ending", "summary"),
    [
        (
            games.ULTIMATE_X_WINS,
            ["alice won as X", "three boards in a row", "Score: **125**", "15 marks"],
            "alice beat the medium computer at **Ultimate**, scoring 125.",
        ),
        (games.ULTIMATE_DEAD_DRAW, ["It's a draw", "Score: **50**"], "alice drew with"),
        (games.QUANTUM_LAST_SQUARE, ["was left, so it became X₉"], "alice beat"),
        (
            f"{games.QUANTUM_BOTH_LINES_CYCLE} a1",
            ["The computer won as O", "Both sides have a line"],
            "The medium computer beat alice",
        ),
    ],
)
async def test_the_last_message_says_who_won_and_why(world, script, record, ending, summary):
    moves = script(record)
    await world.alice.slash(world.channel, record.split()[0].rstrip("3"))
    await play_out(world, world.thread, typed=False, pick=lambda p: moves[len(p.moves)])
    assert all(words in world.board(world.thread).content for words in ending)
    assert world.posts(world.channel)[0].content.startswith(summary)


async def test_a_free_move_picks_a_board_and_can_go_back(world):
    await world.alice.slash(world.channel, "ultimate")
    await world.alice.click(world.board(world.thread), label="g1–i3")
    assert labels(world.board(world.thread))[:3] == ["g1", "h1", "i1"]
    await world.alice.click(world.board(world.thread), label="Back")
    assert labels(world.board(world.thread))[:3] == ["a1–c3", "d1–f3", "g1–i3"]
    assert world.position(world.board(world.thread)).moves == ()


async def test_a_quantum_selection_can_be_undone_by_tapping_it_again(world):
    await world.alice.slash(world.channel, "quantum")
    await world.alice.click(world.board(world.thread), label="b2")
    assert "X₁ goes in b2" in world.board(world.thread).content
    await world.alice.click(world.board(world.thread), label="b2")
    assert "Pick two squares" in world.board(world.thread).content


async def test_a_cycle_offers_two_buttons_and_says_what_each_leaves(world, script):
    moves = script(games.QUANTUM_CYCLE)
    await world.alice.slash(world.channel, "quantum")
    for move in moves[::2]:
        await world.tap_move(world.alice, world.board(world.thread), move)
    board = world.board(world.thread)
    assert [button.label for button in board.components[0].children] == ["a1", "b2"]
    assert "O wins with column b" in board.content
    graph = await world.bob.click(board, label="Graph")
    assert "entanglement" in private(graph)
    assert answer(graph).attachments[0].filename == "graph.png"


async def test_both_squares_of_5x5_are_picked_from_one_menu_in_one_call(world):
    await world.alice.slash(world.channel, "quantum", size=5, level="easy")
    board, before = world.board(world.thread), len(world.env.http_requests)
    (menu,) = board.components[0].children
    assert (len(menu.options), menu.min_values, menu.max_values) == (25, 2, 2)
    picked = [menu.options[-1].value, menu.options[1].value]
    await world.alice.select(board, picked, custom_id=menu.custom_id)
    assert len(world.env.http_requests) == before + 1
    assert str(world.position(world.board(world.thread)).moves[0]) == "b1-e5"


async def test_a_large_grids_menus_are_named_by_their_rows(world):
    await world.alice.slash(world.channel, "quantum", size=7, level="easy")
    assert [row.children[0].placeholder for row in world.board(world.thread).components[:3]] == [
        f"First square: {rows}" for rows in ("rows 1–3", "rows 4–6", "row 7")
    ]


@pytest.mark.parametrize("size", [6, 7, 8])
async def test_every_square_of_a_large_grid_is_in_a_menu(world, size):
    await world.alice.slash(world.channel, "quantum", size=size, level="easy")

    def offered():
        menus = [c for c in controls(world.board(world.thread)) if hasattr(c, "options")]
        return [option.label for menu in menus for option in menu.options]

    squares = [str(square) for square in read_record(f"quantum{size}").open_squares]
    assert offered() == squares
    await world.choose(world.alice, world.board(world.thread), squares[-1])
    assert offered() == squares[:-1]


@pytest.mark.parametrize("level", list(Level))
async def test_the_computer_opens_when_the_player_is_o(world, level):
    await world.alice.slash(world.channel, "ultimate", level=level.value, side="O")
    assert world.position(world.board(world.thread)).turn is Side.O
    assert "Your turn, alice (O)" in world.board(world.thread).content


async def test_play_again_reuses_the_thread_and_starts_one_game(world):
    await world.alice.slash(world.channel, "quantum", level="easy", size=4)
    await world.alice.slash(world.thread, "move", at="a1 b2")
    await world.confirm(world.alice, await world.alice.slash(world.thread, "resign"))
    finished = world.board(world.thread)
    assert "isn't your game" in private(await world.bob.click(finished, label="Play again"))
    taps = [world.send_tap(world.alice, finished, tap_id(finished, "Play again")) for _ in range(2)]
    await world.env.settle()

    assert sum("already begun" in text_of(answer(tap)) for tap in taps) == 1
    assert await world.sql("SELECT name, level FROM games WHERE ending IS NULL") == [
        ("quantum4", "easy")
    ]
    assert len(world.channel.threads) == 1
    assert "Play again" not in labels(world.reread(finished))
    assert len(world.posts(world.channel)[0].content.splitlines()) == 2


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("j1", "off the grid"), ("5", "Several boards"), ("@everyone `x`", "doesn't read as a move")],
)
async def test_a_wrong_move_is_refused_in_private(world, typed, cause):
    await world.alice.slash(world.channel, "ultimate")
    assert cause in private(await world.alice.slash(world.thread, "move", at=typed))
    assert await world.sql("SELECT revision FROM games") == [(0,)]


async def test_a_strangers_tap_changes_nothing(world):
    await world.alice.slash(world.channel, "quantum")
    before = world.board(world.thread)
    for label in ("a1", "Hint", "Resign"):
        assert "isn't your game" in private(await world.bob.click(before, label=label))
    assert world.board(world.thread).content == before.content


async def test_a_double_tap_places_one_mark(world):
    await world.alice.slash(world.channel, "ultimate")
    await world.alice.click(world.board(world.thread), label="d4–f6")
    board = world.board(world.thread)
    taps = [
        world.send_tap(world.alice, board, tap_id(board, label)) for label in ("e5", "e5", "d4")
    ]
    await world.env.settle()

    assert sorted(tap.ephemeral for tap in taps) == [False, True, True]
    assert len(world.position(world.board(world.thread)).moves) == 2
    assert "earlier position" in private(
        await world.force_tap(world.alice, board, tap_id(board, "f6"))
    )


@pytest.mark.parametrize("custom_id", ["", "2:move:a:0:e5", "1:nothing", "1:move:a:b:c", "1:move"])
async def test_an_unknown_button_gets_an_answer(world, custom_id):
    await world.alice.slash(world.channel, "ultimate")
    result = await world.force_tap(world.alice, world.board(world.thread), custom_id)
    assert "don't recognise" in private(result)


async def test_board_reposts_for_the_player_and_is_private_for_a_spectator(world):
    await world.alice.slash(world.channel, "ultimate", side="O")
    first = world.board(world.thread)
    await world.alice.slash(world.thread, "board")
    (board,) = world.posts(world.thread)
    assert board.id != first.id

    watched = await world.bob.slash(world.thread, "board")
    assert "alice" in private(watched)
    assert (world.position(answer(watched)), labels(answer(watched))) == (world.position(board), [])

    in_words = await world.alice.slash(world.thread, "board", text=True)
    assert str(world.position(board).moves[0]) in private(in_words)
    assert not answer(in_words).attachments


async def test_resigning_needs_confirming(world):
    await world.alice.slash(world.channel, "ultimate")
    await world.alice.slash(world.thread, "move", at="e5")
    asked = await world.alice.slash(world.thread, "resign")
    await world.alice.click(answer(asked), label="Cancel")
    assert await world.sql("SELECT ending FROM games") == [(None,)]

    await world.confirm(
        world.alice, await world.alice.click(world.board(world.thread), label="Resign")
    )
    assert "alice resigned" in world.board(world.thread).content
    assert "Score: **0**" in world.board(world.thread).content
    assert "by resignation" in world.posts(world.channel)[0].content


async def test_commands_outside_a_game_say_where_it_is(world):
    assert "Start one" in private(await world.alice.slash(world.channel, "move", at="e5"))
    await world.alice.slash(world.channel, "ultimate")
    for command in ("board", "resign"):
        assert world.thread.mention in private(await world.alice.slash(world.channel, command))


async def test_with_several_games_here_commands_ask_which(world):
    await world.play_in_place()
    for command in ("ultimate", "quantum", "ultimate"):
        await world.alice.slash(world.channel, command)
    asked = await world.alice.slash(world.channel, "move", at="e5")
    assert "Which one" in private(asked)
    assert [label[0] for label in labels(answer(asked))] == ["1", "3"]
    await world.alice.click(answer(asked), label=labels(answer(asked))[1])
    played = [world.position(board).moves[:1] for board in world.live_boards(world.channel)]
    assert played == [(), (), (Square.parse("e5"),)]

    assert "doesn't read" in private(await world.alice.slash(world.channel, "move", at="?"))
    asked = await world.alice.slash(world.channel, "resign")
    await world.confirm(
        world.alice, await world.alice.click(answer(asked), label=labels(answer(asked))[1])
    )
    assert await world.sql("SELECT name FROM games WHERE ending IS NOT NULL") == [("quantum3",)]


async def test_a_member_has_a_limit_on_open_games(world):
    for _ in range(20):
        await world.alice.slash(world.channel, "quantum", level="easy")
        await world.wait(seconds=6)
    assert "20 games going" in private(await world.alice.slash(world.channel, "ultimate"))
    listing = await world.alice.slash(world.channel, "games")
    assert private(listing).count("your turn") == len(labels(answer(listing))) == 20
    assert not (await world.bob.slash(world.channel, "ultimate")).ephemeral


@pytest.mark.parametrize("nickname", ["@everyone", "`a` **b** <@1>", "[x](http://a.bc) :x:"])
async def test_names_never_ping_or_format(world, nickname):
    member = world.add_member("mallory", nick=nickname)
    await member.slash(world.channel, "ultimate")
    for message in (*world.posts(world.channel), *world.posts(world.thread)):
        assert nickname not in message.content
        assert nickname in message.content.replace("\\", "").replace("\N{ZERO WIDTH SPACE}", "")
        assert world.pinged(message) == []


async def test_help_gives_the_commands_rules_and_background(world):
    shown = await world.alice.slash(world.channel, "help")
    for command in world.bot.tree.walk_commands():
        assert command.parent or command.name == "help" or f"`/{command.name}`" in private(shown)
    quantum = private(await world.alice.click(answer(shown), label="Quantum rules"))
    assert all(word in quantum for word in ("superposition", "entangled", "measurement", "Goff"))
    assert "Orlin" in private(await world.alice.click(answer(shown), label="Ultimate rules"))


async def test_a_slow_reply_is_edited_in_after_the_players_move(world, monkeypatch):
    monkeypatch.setattr("bot.ai.usual_ms", lambda *_: 1000)
    think = world.services.workers.choose
    seen = []

    async def choose_once_shown(position, level, seed, member_id):
        async with world.bot.lock(f"{seed:014x}"):
            seen.append(world.board(world.thread))
        return await think(position, level, seed, member_id)

    await world.alice.slash(world.channel, "ultimate", level="hard")
    monkeypatch.setattr(world.services.workers, "choose", choose_once_shown)
    await world.tap_move(world.alice, world.board(world.thread), Square.parse("e5"))

    assert "thinking" in seen[0].content
    assert labels(seen[0]) == ["Rules", "Resign"]
    assert len(list(history(world.position(world.board(world.thread))))) == 3


@pytest.mark.parametrize(
    ("command", "label", "back"), [("ultimate", "d4–f6", "Back"), ("quantum", "b2", "b2")]
)
async def test_the_first_of_two_taps_is_drawn_and_can_be_taken_back(world, command, label, back):
    await world.alice.slash(world.channel, command)
    board = world.board(world.thread)
    picture = world.picture(board)
    await world.alice.click(board, label=label)
    assert world.picture(world.reread(board)) != picture
    await world.alice.click(world.reread(board), label=back)
    assert world.picture(world.reread(board)) == picture


async def test_a_first_tap_on_a_board_that_cannot_be_edited_gets_a_new_picture(world):
    await world.alice.slash(world.channel, "quantum")
    board = world.board(world.thread)
    world.env.inject_error("POST", "/interactions/*", status=429, code=30046, times=2)
    await world.alice.click(board, label="b2")
    assert world.board(world.thread).id != board.id
    assert "second square" in world.board(world.thread).content


@pytest.mark.logs_errors
async def test_a_search_that_keeps_failing_is_logged_given_up_and_restarted_by_a_tap(world, caplog):
    await world.alice.slash(world.channel, "ultimate", level="hard")
    stale = tap_id(world.board(world.thread), "d4–f6")
    with patch.object(ai, "choose", side_effect=RuntimeError("broken")) as choose:
        await world.alice.slash(world.thread, "move", at="e5")
        await world.wait(hours=2)
    assert choose.call_count == caplog.text.count("RuntimeError: broken") == 9
    await world.force_tap(world.alice, world.board(world.thread), stale)
    assert len(world.position(world.board(world.thread)).moves) == 2
