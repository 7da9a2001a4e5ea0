"""Looking for an opponent anywhere, and what a stranger may learn."""

import json
from types import SimpleNamespace

import discord
import pytest

from bot.features.privacy.store import erase_server
from bot.game import servers
from bot.game.model.ratings import Rating, for_strangers
from bot.game.store import ratings
from tests.simulated.world import answer, labels, private, text_of

pytestmark = pytest.mark.real_languages


@pytest.fixture
def seat(world):
    """Makes a member of a new server, who knows its channel."""

    async def make(name, rating=None):
        server, channel = world.add_server(f"{name}'s")
        member = server.add_member(world.env.create_user(name), nick=f"{name}-nick")
        await world.env.settle()
        if rating:
            async with world.services.db.transaction() as sql:
                await ratings.put(sql, 0, for_strangers("ultimate"), member.id, Rating(rating, 99))
        return Seat(world, member, channel)

    return make


class Seat(SimpleNamespace):
    def __init__(self, world, member, channel):
        super().__init__(world=world, member=member, channel=channel)

    @property
    def board(self):
        return self.world.board(self.channel.threads[-1])

    @property
    def is_playing(self):
        return bool(self.channel.threads)

    async def seek(self, **terms):
        return await self.member.slash(self.channel, "challenge", anywhere=True, **terms)

    async def slash(self, command, **options):
        return await self.member.slash(
            (self.channel.threads or [self.channel])[-1], command, **options
        )

    async def resign(self):
        await self.world.confirm(self.member, await self.slash("resign"))

    def everything_seen(self):
        chats = (self.channel, *self.channel.threads)
        messages = [message for chat in chats for message in chat.history(viewer=self.member)]
        parts = [[text_of(m), labels(m), [a.description for a in m.attachments]] for m in messages]
        return json.dumps([parts, [chat.name for chat in chats]])


async def paired(seat, moves="", **terms):
    """Return X and O."""
    both = [await seat("dora"), await seat("emil")]
    for each in both:
        await each.seek(**terms)
    both.sort(key=lambda each: each.member.mention not in each.board.content.split("\n")[1])
    for number, move in enumerate(moves.split()):
        await both[number % 2].slash("move", at=move)
    return both


async def test_each_has_a_board_in_their_own_place_and_language(world, seat):
    x, o = await paired(seat)
    assert "Waiting for your opponent's move" in o.board.content
    assert "Your opponent's rating: **1500?**" in o.board.content
    assert "a1–c3" not in labels(o.board)
    await o.slash("preferences", language="de")
    await world.tap_move(x.member, x.board, world.position(x.board).legal_moves[0])
    assert world.position(x.board) == world.position(o.board) != world.position(x.board).start()
    assert "am Zug" in o.board.content
    assert "a player elsewhere" in x.board.content


async def test_no_name_or_id_crosses(world, seat, hasty_engine):
    x, o = await paired(seat, "e5 d4 a1", pace="hour")
    await world.wait(minutes=50)
    await x.member.click(x.board, label="Offer draw")
    for each in (x, o):
        await each.slash("games")
        await each.slash("play")
        await each.slash("board", text=True)
        watcher = each.member.guild.add_member(world.env.create_user("watcher"))
        await each.member.slash(each.channel, "board")
        assert "elsewhere" in private(await watcher.slash(each.channel.threads[0], "board"))
    await o.resign()
    for each in (x, o):
        for label in ("Review", "Replay", "Block"):
            await each.member.click(each.board, label=label)
        for command in ("history", "stats", "review", "block"):
            await each.slash(command)
        suggested = await each.member.autocomplete(each.channel, "review", "match", "")
        assert "a player elsewhere" in suggested[0]["name"]
    await world.wait(hours=2)
    for own, other in ((x, o), (o, x)):
        seen, name = own.everything_seen(), other.member.user.name
        assert own.member.user.name in seen
        assert not any(each in seen for each in (name, str(other.member.id), str(other.channel.id)))
        added = f"/channels/{own.channel.threads[0].id}/thread-members/"
        paths = [each.path for each in world.env.http_requests if each.path.startswith(added)]
        assert paths == [f"{added}{own.member.id}"]


async def test_looking_someone_up_does_not_tell_that_they_were_the_opponent(world, seat):
    x, o = await paired(seat, "e5 d4")
    await o.resign()
    guest = x.member.guild.add_member(o.member.user)
    await world.env.settle()
    for asker, chat in ((x.member, x.channel), (x.member, x.channel.threads[0])):
        assert "0 finished games" in private(await asker.slash(chat, "history", player=guest))
    for asked in (x.slash("stats", player=guest), x.member.user.slash("stats", player=guest.user)):
        assert "No finished games" in private(await asked)
    assert "against players elsewhere: rating" in private(await x.slash("stats"))
    assert await world.sql("SELECT DISTINCT server_id, family FROM ratings") == [
        (0, "ultimate anywhere")
    ]


async def test_it_prefers_a_near_rating_and_widens(world, seat):
    far, near, own = await seat("far", 2200), await seat("near", 1150), await seat("own", 1000)
    late = await seat("late", 1000)
    for each in (far, near, own, late):
        await each.seek()
    assert [each.is_playing for each in (far, near, own, late)] == [False, True, True, False]
    await world.wait(seconds=40)
    assert not far.is_playing
    await world.wait(seconds=10)
    assert (far.is_playing, late.is_playing) == (True, True)


async def test_it_offers_the_terms_that_someone_waits_on(world, seat):
    first, second = await seat("first"), await seat("second")
    assert (await first.seek(game="quantum", pace="hour")).followups == []
    offered = answer(await second.seek())
    assert labels(offered) == ["Quantum 3×3 · an hour a move"]
    await second.member.click(offered, label=labels(offered)[0])
    assert world.position(first.board).variant == "quantum3"
    assert await world.sql("SELECT state FROM challenges WHERE state = 'pending'") == []


async def test_a_wait_outlives_a_restart_and_can_be_withdrawn(world, seat):
    gone, kept, late = await seat("gone"), await seat("kept"), await seat("late")
    await gone.member.click(answer(await gone.seek()), label="Withdraw")
    await kept.seek()
    await world.restart(hours=3)
    await late.seek()
    await world.wait(seconds=15)
    assert [each.is_playing for each in (gone, kept, late)] == [False, True, True]
    assert world.notified(kept.member) == 1


@pytest.mark.parametrize("answers", [True, False])
async def test_at_a_quick_pace_whoever_has_waited_confirms(world, seat, answers):
    early, late = await seat("early"), await seat("late")
    await early.seek(pace="3+3")
    await world.wait(seconds=61)
    await late.seek(pace="3+3")
    (asked,) = world.posts(early.channel)
    assert (world.pinged(asked), await world.sql("SELECT id FROM games")) == ([early.member.id], [])
    await world.wait(seconds=30)
    if answers:
        await early.member.click(asked, label="Ready")
        assert world.position(early.board) == world.position(late.board)
    else:
        await world.wait(seconds=31)
        assert "expired" in world.reread(asked).content
        assert "Withdraw" in labels(world.posts(late.channel)[0])


async def test_one_can_wait_in_the_bots_own_dm(world, seat):
    other = await seat("other")
    assert labels(answer(await world.alice.user.slash("challenge", anywhere=True))) == ["Withdraw"]
    await other.seek()
    assert world.position(world.board(world.alice.user.dm_channel)) == world.position(other.board)


async def test_a_rematch_swaps_sides_and_keeps_the_score(world, seat):
    x, o = await paired(seat, "e5 d4")
    await o.resign()
    await o.member.click(o.board, label="Rematch")
    assert "A player elsewhere wants another game" in x.board.content
    await x.member.click(x.board, label="Rematch")
    assert f"Your turn, {o.member.mention} (X)" in o.board.content
    assert "a player elsewhere **0** · " in x.board.content
    assert (len(x.channel.threads), len(o.channel.threads)) == (1, 1)


async def test_a_blocked_stranger_is_never_met_again_and_is_not_told(world, seat):
    x, o = await paired(seat, "e5 d4")
    await o.resign()
    await x.member.click(x.board, label="Block")
    await o.member.click(o.board, label="Rematch")
    assert "wants another game" in o.board.content
    assert "wants another game" not in x.board.content
    for each in (x, o):
        assert (await each.seek()).followups == []
    await world.wait(minutes=2)
    assert len(await world.sql("SELECT id FROM games")) == 1


async def test_trouble_in_one_place_costs_neither_player_the_game(world, seat):
    x, o = await paired(seat, "e5 d4", pace="live")
    thread = f"/channels/{o.channel.threads[0].id}/*"
    for method in ("PATCH", "POST"):
        world.env.inject_error(method, thread, times=999, status=500)
    await x.slash("move", at="a1")
    await world.wait(minutes=20)
    assert world.position(x.board).record == "ultimate e5 d4 a1"
    assert await world.sql("SELECT ending, stopped_at NOT NULL FROM games") == [(None, True)]


async def test_a_purge_takes_its_servers_ids_from_a_strangers_game(world, seat):
    x, o = await paired(seat, "e5 d4")
    await o.resign()
    async with world.services.db.transaction() as sql:
        await erase_server(sql, o.member.guild.id)
    left = await world.sql("SELECT server_id, channel_id > 0 FROM boards ORDER BY 1")
    assert left == [(0, False), (x.member.guild.id, True)]


@pytest.mark.parametrize("options", [{"side": "X"}, {"opponent": "bob"}])
async def test_it_takes_no_side_and_no_opponent(world, options):
    options = {name: getattr(world, each, each) for name, each in options.items()}
    refused = await world.alice.slash(world.channel, "challenge", anywhere=True, **options)
    assert "Leave those options out" in private(refused)


async def test_a_game_outlives_a_restart_but_not_its_servers_removing_the_bot(world, seat):
    x, o = await paired(seat, "e5 d4")
    await world.restart()
    await x.slash("move", at="a1")
    assert world.position(o.board).record == "ultimate e5 d4 a1"
    await world.as_the_bot(servers.leave, o.member.guild.id)
    assert await world.sql("SELECT ending FROM games") == [("aborted",)]


async def test_a_player_can_take_their_board_to_another_server(world, seat):
    x, o = await paired(seat, "e5 d4")
    moved = world.server.add_member(x.member.user)
    await world.env.settle()
    await moved.click(answer(await moved.slash(world.channel, "games")), label="Resume")
    await moved.slash(world.thread, "move", at="a1")
    assert world.position(o.board) == world.position(world.board(world.thread))
    assert o.member.user.name not in world.board(world.thread).content


async def test_in_one_server_neither_can_touch_the_others_board(world):
    other = world.server.create_text_channel("other")
    for member, channel in ((world.alice, world.channel), (world.bob, other)):
        await member.slash(channel, "challenge", anywhere=True)
    theirs = world.board(other.threads[0])
    assert "isn't your game" in private(await world.alice.click(theirs, label="Resign"))
    assert "Resign" in labels(world.reread(theirs))


async def test_blocks_do_not_tell_who_a_stranger_was(world, seat):
    x, o = await paired(seat, "e5 d4")
    await o.resign()
    suspect = x.member.guild.add_member(o.member.user)
    await x.slash("block", player=suspect)
    await x.member.click(x.board, label="Rematch")
    assert "wants another game" in o.board.content
    await x.member.click(answer(await x.slash("block")), label="Unblock")
    await x.member.click(x.board, label="Block")
    assert "Accept" in labels(answer(await x.slash("challenge", opponent=suspect)))


async def test_whoever_could_not_play_at_first_is_found_later(world, seat):
    early, late = await seat("early"), await seat("late")
    await early.seek()
    world.gateway_event("guild_unavailable", discord.Object(early.member.guild.id))
    await world.wait(minutes=2)
    await late.seek()
    await world.wait(minutes=2)
    assert not late.is_playing
    world.gateway_event("guild_available", discord.Object(early.member.guild.id))
    await world.wait(minutes=6)
    assert (early.is_playing, late.is_playing) == (True, True)


async def test_many_who_cannot_be_played_hide_nobody(world, seat):
    for number in range(12):
        away = await seat(f"away{number}")
        await away.seek()
        world.gateway_event("guild_unavailable", discord.Object(away.member.guild.id))
        await world.env.settle()
    x, o = await paired(seat)
    assert world.position(x.board) == world.position(o.board)
