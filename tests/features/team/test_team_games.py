"""Starting and ending a team game, what its end says, and who is kept out of it."""

import pytest

from bot import ai
from bot.features.settings.posts import welcome
from bot.features.team import wording
from bot.game import servers
from bot.rules import read_move
from tests import games
from tests.simulated.dailies import at_random, change
from tests.simulated.teams import begin, board, moves, play_round, vote
from tests.simulated.world import answer, labels, private, text_of

SIX_MOVES = "a3 a8 c5 h5 e5 d4"


async def test_a_channel_has_one_at_a_time(world):
    await begin(world)
    assert "already has" in private(await world.bob.slash(world.channel, "team", game="quantum"))
    other = world.server.create_text_channel("other")
    assert answer(await world.bob.slash(other, "team")).attachments
    await world.bob.slash(world.channel, "board")
    assert len(world.posts(world.channel)) == 1


async def test_it_says_why_it_cannot_be_played(world):
    refused = await world.alice.slash(world.channel, "team", game="quantum", against="sharp")
    assert "only these levels: easy, medium, hard, master" in private(refused)
    alone = await world.alice.user.slash("team")
    assert "needs a server" in private(alone)


@pytest.mark.parametrize("who", ["alice", "manager"])
async def test_its_starter_or_a_manager_can_end_it(world, who):
    await begin(world)
    await play_round(world, "e5", world.bob)
    assert "Only whoever started" in private(await world.bob.click(board(world), label="End game"))
    assert "Only whoever started" in private(await world.bob.slash(world.channel, "resign"))
    member = getattr(world, who)
    await world.confirm(member, await member.click(board(world), label="End game"))
    assert "ended early" in board(world).content
    assert "master" not in board(world).content
    assert "Team games" not in private(await world.bob.slash(world.channel, "stats"))
    await world.carol.click(board(world), label="Play again")
    assert moves(world) == []


async def test_a_win_names_the_voters_is_remembered_and_leads_a_level_up(
    world, script, monkeypatch
):
    played = script(games.ULTIMATE_X_WINS)

    def appraise(position, ms):
        return ai.Appraisal(0, None if position.outcome else played[len(position.moves)], False)

    monkeypatch.setattr(ai, "appraise", appraise)
    await begin(world, against="easy")
    await vote(world, world.carol, "i9")
    for move in played[::2]:
        await play_round(world, move, world.alice, world.bob)
    final = board(world)
    assert "**Blue team** · alice, bob, carol" in final.content
    assert f"master's move ({len(played[::2])}): alice, bob\n" in final.content
    assert "has beaten: **easy**" in final.content
    assert labels(final) == ["Try casual", "Voters", "Review", "Replay"]
    assert "carol · 0/1" in private(await world.manager.click(final, label="Voters"))
    for label in ("Review", "Replay"):
        assert answer(await world.manager.click(final, label=label)).attachments
    stats = private(await world.carol.slash(world.channel, "stats"))
    assert "**Team games:** 1 won, 0 drawn, 0 lost" in stats
    assert await world.sql("SELECT * FROM ratings") == []

    await world.bob.click(final, label="Try casual")
    assert "casual computer" in board(world).content
    assert "Try casual" not in labels(world.reread(final))


async def test_a_game_between_teams_is_won_by_one_and_lost_by_the_other(world):
    await begin(world, against="team")
    for number, move in enumerate(games.ULTIMATE_X_WINS.split()[1:]):
        await play_round(world, move, world.bob if number % 2 else world.alice)
    assert "**Blue team won as X.**" in board(world).content
    assert "**Orange team** · bob" in board(world).content
    assert "0 won, 0 drawn, 1 lost" in private(await world.bob.slash(world.channel, "stats"))


async def test_a_crowd_of_long_names_fits_and_is_all_listed(world, script):
    crowd = [world.add_member(f"m{n}", nick=f"@everyone *{n:0>21}") for n in range(90)]
    await begin(world, against="easy")
    played = script(games.ULTIMATE_X_WINS)[::2]
    await play_round(world, played[0], *crowd)
    for move in played[1:]:
        await play_round(world, move)
    assert "more" in text_of(board(world))
    page = answer(await world.bob.click(board(world), label="Voters"))
    listed = text_of(page)
    while "Next" in labels(page):
        await world.bob.click(page, label="Next")
        listed += text_of(page := world.reread(page))
    assert listed.count("everyone") == 90


async def test_play_and_the_welcome_offer_it(world):
    for _twice in range(2):
        lobby = answer(await world.alice.slash(world.channel, "play"))
        await world.alice.click(lobby, label="Team game")
        (posted,) = world.posts(world.channel)
        assert "medium computer" in posted.content
    assert wording.START() in [button.label for button in welcome().rows[0]]


@pytest.mark.parametrize("how", ["forget", "ban"])
async def test_a_vote_goes_with_its_voter(world, how):
    await begin(world)
    await vote(world, world.bob, "a1")
    if how == "ban":
        await change(world, "ban", player=world.bob)
        assert "You voted" not in await vote(world, world.bob, "a1")
    else:
        await world.confirm(world.bob, await world.bob.slash(world.channel, "forget"))
    await world.wait(hours=1)
    assert "The time starts at the first vote" in board(world).content
    await play_round(world, "e5")
    assert moves(world)[0] == "e5"


async def test_forget_takes_every_round_and_leaves_the_game(world):
    await begin(world)
    await play_round(world, "e5", world.alice, world.bob)
    await world.confirm(world.alice, await world.alice.slash(world.channel, "forget"))
    for table in ("votes", "teammates"):
        assert await world.sql(f"SELECT player_id FROM {table}") == [(world.bob.id,)]
    assert "Vote for X" in board(world).content


async def test_the_engine_is_kept_from_its_position(world, script, hasty_engine):
    await begin(world, against="easy")
    for move in script(f"ultimate {SIX_MOVES}")[::2]:
        await play_round(world, move)

    async def is_refused(member, record):
        reviewed = await member.slash(world.channel, "review", match=f"ultimate {record}")
        return not answer(reviewed).attachments

    assert await is_refused(world.bob, SIX_MOVES)
    assert await is_refused(world.alice, f"{SIX_MOVES} b2")


async def test_its_computer_is_no_way_to_ask_about_a_match(world, monkeypatch):
    record, asked = [*SIX_MOVES.split(), "b2", "d5"], []

    def choose(position, level, *_given, **_named):
        asked.append(level)
        return ai.Choice(read_move(record[len(position.moves)]), 0)

    monkeypatch.setattr(ai, "choose", choose)
    await world.start_match()
    await world.play_match(world.thread, " ".join(record[:7]))
    await begin(world, world.bob, against="master")
    for move in record[::2]:
        await play_round(world, move, world.bob)
    assert (asked[0], asked[-1]) == ("master", "medium")
    assert "counts towards no record" in board(world).content


async def test_master_is_not_held_back_by_the_game_itself(world, monkeypatch):
    real, asked = ai.choose, []

    def choose(position, level, seed, ms):
        asked.append(level)
        return real(position, ai.Level.EASY, seed)

    monkeypatch.setattr(ai, "choose", choose)
    await begin(world, against="master")
    for _round in range(6):
        await play_round(world, at_random(1)(world.position(board(world))))
    assert asked == ["master"] * 6


async def test_it_ends_when_the_bot_is_removed(world):
    await begin(world)
    await world.as_the_bot(servers.leave, world.server.id)
    assert await world.sql("SELECT ending FROM games") == [("aborted",)]


async def test_votes_are_not_judged_while_a_match_stands_where_they_were_cast(world):
    record = games.ULTIMATE_X_WINS.split()[1:]
    await world.start_match(pace="slow")
    await world.play_match(world.thread, " ".join(record[:8]))
    await begin(world, against="team")
    for number, move in enumerate(record):
        await play_round(world, move, world.manager if number % 2 else world.carol)
    assert "Voters" not in labels(board(world))
    await world.confirm(world.bob, await world.bob.slash(world.thread, "resign"))
    await world.wait(minutes=31)
    assert "Voters" in labels(board(world))
