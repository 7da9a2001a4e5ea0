"""The real process where it has only tokens, which neither simcord nor the demo can show."""

import asyncio
from functools import partial

import pytest

from bot import ai
from bot.rules import read_record
from tests.faults.strangers import Seeker
from tests.loopback import commands, launcher
from tests.loopback.commands import SLASH, USER_MENU
from tests.loopback.hub import until
from tests.loopback.model import PRIVATE
from tests.loopback.places import BY_ACCOUNT, Place
from tests.loopback.process import BotProcess
from tests.loopback.table import Table, answered, claim_of, pad_on

PATIENCE = 60
OF_A_SERVER = {(SLASH, "settings"), (SLASH, "leaderboard"), (SLASH, "tournament")}
CHALLENGE_MENU = (USER_MENU, "Challenge")


@pytest.fixture
async def bot(hub, tmp_path):
    async with BotProcess(hub, tmp_path, launcher.command()) as bot:
        bot.set_clock(0)
        yield bot


async def comes(probe):
    return await until(probe, PATIENCE)


async def hears(asked, words):
    assert await comes(lambda: words in asked.said), asked.said


async def play(table, moves):
    for _ in range(moves):
        assert await table.make_a_move(PATIENCE)


async def begin(table):
    assert await table.reach_a_board(PATIENCE)
    await play(table, 2)
    return table


async def side_by_side(scenarios):
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(scenario) for scenario in scenarios]
    return [task.result() for task in tasks]


def stored(bot, table, columns):
    (row,) = bot.sql(
        f"SELECT {columns} FROM games JOIN boards ON game_id = id WHERE home_id = ?", table.room.id
    )
    return row


async def a_game_against_the_computer_and_its_review(bot, place):
    table = Table(bot.hub, "quantum", place=place, level="easy", side="X")
    assert await table.reach_a_board(PATIENCE)
    while table.board:
        await play(table, 1)
    (last,) = table.room.messages.values()
    assert stored(bot, table, "record, ending") == (last.record, "played-out")
    asked = await bot.hub.tap(table.player, last, last.tap_for("review"))
    assert await comes(lambda: asked.replies and asked.replies[0].tap_for("review-page"))


async def a_private_game(bot, place, command, **options):
    table = await begin(Table(bot.hub, command, place=place, **options))
    assert [message.flags for message in table.room.messages.values()] == [PRIVATE]


async def a_puzzle_and_the_next(bot, place):
    table = Table(bot.hub, "puzzle", place=place)
    assert await table.reach_a_board(PATIENCE)
    board, first = table.board, table.board.record
    position = read_record(first)
    proof = ai.Proof(position, position.turn)
    while position.turn:
        move = proof.best_move(position)
        position = position.play(move)
        position = proof.after_best_turn(position) if position.turn else position
        await bot.hub.tap(table.player, board, "1:move:{}:{}:{}".format(*claim_of(board), move))
        assert await comes(lambda: board.record == position.record)  # noqa: B023
    assert "Solved!" in board.content
    await bot.hub.tap(table.player, board, board.tap_for("next-puzzle"))
    assert await comes(lambda: table.pad)
    assert (table.boards, board.flags, board.record == first) == ([board], PRIVATE, False)


async def a_match_from_the_menu(bot, place):
    """The friend has installed nothing, and so only ever taps."""
    table = Table(bot.hub, "challenge", place=place)
    await bot.hub.user_command(table.player, table.channel, "Challenge", table.friend)
    challenge = await comes(lambda: table.challenge)
    await begin(table)
    assert list(table.room.messages.values()) == [table.board] == [challenge]
    assert (challenge.pinged, stored(bot, table, "rated")) == ((table.friend,), (0,))

    talk = bot.hub.say(table.friend, table.channel)
    await play(table, 1)
    assert await comes(lambda: [board.id > talk.id for board in table.boards] == [True])
    assert table.board.pinged == ()


async def a_typed_move(bot, place):
    table = await begin(Table(bot.hub, "challenge", place=place, side="X"))
    before, move = table.board.record, table.a_legal_move()
    await bot.hub.command(table.player, table.channel, "move", at=move)
    assert await comes(lambda: [board.record for board in table.boards] == [f"{before} {move}"])


async def a_match_whose_tokens_die(bot, place):
    table = await begin(Table(bot.hub, "challenge", place=place, side="X"))
    bot.hub.revoke_tokens(table.room)
    old = table.board
    await bot.hub.command(table.player, table.channel, "board")
    assert await comes(lambda: table.board is not old)
    await play(table, 2)


async def answers_forced_to_be_private(bot):
    table = Table(bot.hub, "challenge", place=Place.FOREIGN_SERVER)
    table.room.without_external_apps = {table.player}
    await hears(await table.begin(), "Use External Apps")
    assert not table.challenge
    assert not bot.sql("SELECT 1 FROM challenges WHERE channel_id = ?", table.room.id)
    table.command, table.options = "ultimate", {"level": "easy"}
    await begin(table)
    assert table.board.flags == PRIVATE


async def a_match_outlives_its_tokens(bot, table):
    """Its opponent has gone quiet meanwhile, so the next move calls them."""
    assert stored(bot, table, "ending") == (None,)
    waiting = table.mover
    await play(table, 1)
    assert table.mover != waiting
    assert await comes(lambda: [board.pinged for board in table.boards] == [(table.mover,)])


async def test_everything_is_played_with_no_call_that_discord_must_refuse(bot):
    """One test, so that its scenarios share a process and do their waiting together."""
    hub = bot.hub

    def begin_matches():
        tables = [Table(hub, "challenge", place=place, pace="hour") for place in BY_ACCOUNT]
        return side_by_side(map(begin, tables))

    await bot.start(ready=False)
    for place in BY_ACCOUNT:
        offered = commands.offered_in(hub, place)
        assert commands.offered_in(hub, Place.SERVER) - offered == OF_A_SERVER
        assert CHALLENGE_MENU in offered
    restarted = await begin_matches()
    await bot.kill()
    await bot.start()
    scenarios = [answers_forced_to_be_private(bot)]
    for place in BY_ACCOUNT:
        scenarios += [
            a_game_against_the_computer_and_its_review(bot, place),
            a_private_game(bot, place, "daily"),
            a_private_game(bot, place, "daily", game="quantum"),
            a_puzzle_and_the_next(bot, place),
            a_private_game(bot, place, "ultimate", level="easy", private=True),
            a_match_from_the_menu(bot, place),
            a_typed_move(bot, place),
            a_match_whose_tokens_die(bot, place),
        ]
    left_alone, *_ = await side_by_side([begin_matches(), *scenarios])

    bot.set_clock(hub.token_seconds + 1)
    hub.age_tokens(hub.token_seconds + 1)
    await side_by_side(a_match_outlives_its_tokens(bot, table) for table in restarted + left_alone)
    for table in left_alone:
        await answered(await hub.command(table.player, table.channel, "board"), PATIENCE)
    assert (hub.futile, hub.calls["channel"], hub.calls["server"]) == ({}, 0, 0)
    assert not any(word in bot.log for word in ("Traceback", "ERROR")), bot.log


@pytest.mark.parametrize("listed", [["0"], ["0", "1"]], ids=["as it says", "though it lists them"])
async def test_an_application_without_account_installs_still_registers(bot, listed):
    hub = bot.hub
    hub.allows_account_installs = False
    hub.application = {"integration_types_config": {install: {} for install in listed}}
    await bot.start(ready=False)
    assert {(SLASH, "ultimate"), CHALLENGE_MENU} <= commands.offered_in(hub, Place.SERVER)
    assert {tuple(command["integration_types"]) for command in hub.commands} == {(0,)}


async def test_a_stranger_with_only_tokens_can_tap_their_way_back_after_a_restart(bot, hub):
    seekers = [Seeker(hub, hub.add_room(place=Place.FRIENDS_DM), {}) for _ in range(2)]
    await bot.start(ready=False)
    for each in seekers:
        await hub.command(each.id, each.channel, "challenge", anywhere=True)
    assert await until(lambda: all(each.newest_with("resign") for each in seekers))
    x, o = sorted(seekers, key=lambda each: "Your turn" not in each.newest_with("resign").content)
    await bot.kill()
    await bot.start(ready=False)
    await hub.command(x.id, x.channel, "move", at="e5")
    assert await until(lambda: x.newest_with("resign").record == "ultimate e5")
    stale = o.newest_with("resign")
    await hub.tap(o.id, stale, pad_on(stale)[0])
    assert await until(lambda: o.newest_with("resign").record == "ultimate e5")


async def test_rules_lead_back_to_a_board_that_was_forced_to_be_private(bot, hub):
    table = Table(hub, "ultimate", place=Place.FOREIGN_SERVER, level="easy")
    table.room.without_external_apps = {table.player}
    await bot.start(ready=False)
    await begin(table)
    board = table.board
    for action, following in (("game-rules", "back-to-game"), ("back-to-game", "resign")):
        await hub.tap(table.player, board, board.tap_for(action))
        assert await comes(partial(board.tap_for, following))
    await play(table, 1)
