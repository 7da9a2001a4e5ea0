"""Leagues, against a count that is kept here from what each member did."""

import random
import re
from collections import Counter
from itertools import permutations

import pytest

from bot.features.tournaments.model.round_robin import drawn_up
from bot.game import games, round
from bot.game.model.seat import Player
from tests.features.tournaments.test_tournaments import podiums, under_way
from tests.simulated.world import answer, labels, private, tap_id, text_of

OPEN = "SELECT id, x_id, o_id FROM games WHERE ending IS NULL ORDER BY rowid"


async def league(world, members, **options):
    options = {"format": "league", "wait": 5, "game": "quantum"} | options
    message = answer(await world.manager.slash(world.channel, "tournament create", **options))
    for member in members:
        await member.click(message, label="Join")
    await world.wait(minutes=6)
    return message


async def finish(world, game_id, loser_id):
    """Both move first. With no loser it is drawn."""

    async def play(services):
        game = await games.load(services, game_id)
        while not game.both_have_moved:
            move = str(game.position.legal_moves[-len(game.position.moves)])
            game, _ = await round.move(services, game, game.player_to_move.id, move)
        if loser_id:
            await round.resign(services, game, loser_id, prompted=False)
        else:
            agreed = game.ended(round.Ending.AGREED, None, services.now())
            await round.commit(services, game, agreed, prompted=None)

    await world.as_the_bot(play)
    await world.wait(seconds=1)


def points_in(text):
    return {name: int(points) for name, points in re.findall(r"` _*(\w+?)_* · \*\*(\d+)", text)}


@pytest.mark.parametrize("count", [0, 1, 2, 8, 9, 17, 21, 256])
def test_groups_are_few_even_and_by_rating(count):
    groups = [*drawn_up([Player(number) for number in range(count)])]
    sizes = [len(each.contenders) for each in groups]
    assert len(groups) == -(-count // 8)
    assert max(sizes, default=0) - min(sizes, default=0) <= 1
    assert [c.player.id for each in groups for c in each.contenders.values()] == [*range(count)]


async def test_a_league_of_21_with_dropouts_a_ban_and_a_member_who_is_forgotten(world):
    members = [world.add_member(f"p{number:02}") for number in range(21)]
    by_id, chance = {each.id: each for each in members}, random.Random(4)
    async with world.services.db.transaction() as sql:
        for number, member in enumerate(members):
            row = (world.server.id, "quantum", member.id, 2000 - 10 * number)
            await sql.run(
                "INSERT INTO ratings (server_id, family, player_id, mu, sigma, games)"
                " VALUES (?, ?, ?, ?, 100, 9)",
                row,
            )
    message = await league(world, chance.sample(members, 21))
    assert "has started" in private(
        await world.force_tap(world.carol, message, tap_id(message, "Join"))
    )
    groups = [[each.id for each in members[start : start + 7]] for start in (0, 7, 14)]

    async def leave(member):
        await world.confirm(member, await member.click(world.reread(message), label="Leave"))

    async def ban(member):
        await world.manager.slash(world.channel, "settings ban", player=member)

    async def forget(member):
        await world.confirm(member, await member.slash(world.channel, "forget"))

    sleeper = members[9].id
    exits = {members[1].id: (5, leave), members[2].id: (6, leave)}
    exits |= {members[15].id: (2, ban), members[16].id: (8, forget)}
    results, played, out, annulled = {}, Counter(), {sleeper}, {sleeper}
    while playing := await world.sql(OPEN):
        at_once = Counter(player for _, *both in playing for player in both)
        assert max(at_once.values()) <= 4
        assert len({frozenset(both) for _, *both in playing}) == len(playing)
        if not (awake := [game for game in playing if sleeper not in game]):
            for game_id, x, o in playing:
                if o == sleeper and not await moves_in(world, game_id):
                    await world.as_the_bot(first_move, game_id, x)
            await world.wait(hours=25)
            continue
        game_id, x, o = chance.choice(awake)
        assert (x, o) not in results
        loser = chance.choice([x, o, x, o, None])
        results[x, o] = {x: 0, None: 1, o: 2}[loser]
        await finish(world, game_id, loser)
        played.update((x, o))
        for player in (x, o):
            if player in exits and played[player] == exits[player][0]:
                out.add(player)
                rivals = next(set(each) for each in groups if player in each) - annulled - {player}
                if sum(player in pair and bool(rivals & {*pair}) for pair in results) < len(rivals):
                    annulled.add(player)
                await exits[player][1](by_id[player])
                await world.wait(seconds=5)
        if len(results) == 40:
            await world.restart(hours=2)
            await world.wait(minutes=1)

    await world.wait(minutes=1)
    (podium,) = podiums(world)
    assert (len(out), len(annulled)) == (5, 3)
    winners = set()
    page = answer(await world.carol.click(podium, label="Standings"))
    for group in groups:
        counted = {}
        for x, o in permutations(set(group) - annulled, 2):
            assert (x, o) in results or out & {x, o}
            by_default = 2 * (x not in out), 2 * (o not in out)
            counted[x, o] = (results[x, o], 2 - results[x, o]) if (x, o) in results else by_default
        expected = sums(counted)
        ranked = {each: expected[each] for each in expected if each != members[16].id}
        level = [each for each in ranked if ranked[each] == max(ranked.values())]
        among = sums({pair: each for pair, each in counted.items() if {*pair} <= {*level}})
        as_o = Counter(o for (_, o), points in counted.items() if points == (0, 2))
        best = max((among[each], as_o[each]) for each in level)
        winners |= {each for each in level if (among[each], as_o[each]) == best}
        names = {each: by_id[each].user.name for each in group} | {members[16].id: "Someone"}
        shown = points_in(text_of(page))
        assert shown == {names[each]: points for each, points in expected.items()}
        shown.pop("Someone", None)
        assert [*shown.values()] == sorted(shown.values(), reverse=True)
        assert f"`1` {next(iter(shown))} " in text_of(podium)
        assert page.attachments[0].filename == "table.png"
        if "Next" in labels(page):
            await world.carol.click(page, label="Next")
            page = world.reread(page)
    (told,) = (post for post in world.posts(world.channel) if "are withdrawn" in post.content)
    assert world.pinged(told) == [sleeper]
    for member in members[:15]:
        stats = private(await member.slash(world.channel, "stats"))
        assert ("1 tournament won" in stats) is (member.id in winners)
    assert await world.sql("SELECT count(*) FROM entrants WHERE has_won") == [(len(winners),)]


def sums(points_by_pair):
    total = Counter()
    for pair, points in points_by_pair.items():
        total.update(dict(zip(pair, points, strict=True)))
    return total


async def moves_in(world, game_id):
    return (await games.load(world.services, game_id)).position.moves


async def first_move(services, game_id, player_id):
    await round.move(services, await games.load(services, game_id), player_id, "a1-b1")


async def test_equal_points_go_to_the_games_between_those_players(world):
    dave = world.add_member("dave")
    a, b, c, d = (each.id for each in (world.alice, world.bob, world.carol, dave))
    await league(world, [world.alice, world.bob, world.carol, dave])
    losers = {(b, a): a, (a, b): a, (c, b): b, (b, c): b, (a, c): c, (c, a): c}
    losers |= {(a, d): d, (d, a): d, (b, d): d, (d, b): d, (c, d): c, (d, c): c}
    while playing := await world.sql(OPEN):
        await finish(world, playing[0][0], losers[playing[0][1:]])
    (podium,) = podiums(world)
    assert [*points_in(podium.content).items()] == [("bob", 8), ("alice", 8), ("dave", 4)]


async def test_what_is_unfinished_on_the_last_date_is_drawn(world):
    message = await league(world, [world.alice, world.bob], days=1, minutes=15)
    ((game_id, _, _),) = await world.sql(OPEN)
    await world.wait(hours=20)
    await finish(world, game_id, world.bob.id)
    await world.wait(hours=5)
    assert points_in(podiums(world)[0].content) == {"alice": 3, "bob": 1}
    ((game_id, _, _),) = await world.sql(OPEN)
    await finish(world, game_id, world.alice.id)
    assert "does not change the league's table" in world.board(world.thread).content
    assert points_in(world.reread(message).content) == {"alice": 3, "bob": 1}


async def test_a_block_is_kept_and_gains_nothing(world):
    await world.alice.slash(world.channel, "block", player=world.bob)
    await league(world, [world.alice, world.bob, world.carol])
    while playing := await world.sql(OPEN):
        assert world.carol.id in playing[0]
        await finish(world, playing[0][0], world.carol.id)
    assert points_in(podiums(world)[0].content) == {"bob": 8, "alice": 4}


async def test_an_aborted_game_is_played_again_and_an_arena_can_run_beside_it(world):
    await league(world, [world.alice, world.bob])
    ((game_id, *sides),) = await world.sql(OPEN)
    await world.as_the_bot(round.abort, await games.load(world.services, game_id))
    await world.wait(seconds=5)
    assert [game[1:] for game in await world.sql(OPEN)] == [tuple(sides)]
    arena = answer(await world.manager.slash(world.channel, "tournament create", wait=0))
    for member in (world.alice, world.bob):
        await member.click(arena, label="Join")
    assert await under_way(world) == [set(sides)] * 2


@pytest.mark.parametrize(
    ("options", "refusal"),
    [
        ({"pace": "blitz"}, "`hour` or `day`"),
        ({"wait": 0}, "later start"),
        ({"days": 7, "repeat": "weekly"}, "Make it shorter"),
    ],
)
async def test_a_league_needs_a_slow_pace_and_time_to_enter(world, options, refusal):
    asked = await world.manager.slash(
        world.channel, "tournament create", format="league", **options
    )
    assert refusal in private(asked)


async def test_nobody_wins_a_league_in_which_nobody_moved(world):
    await league(world, [world.alice, world.bob], pace="hour")
    await world.wait(hours=3)
    assert "no winner" in podiums(world)[0].content


async def test_a_leader_who_is_forgotten_leaves_the_group_to_the_others(world):
    await league(world, [world.alice, world.bob, world.carol])
    while playing := [game for game in await world.sql(OPEN) if world.alice.id in game]:
        game_id, x, o = playing[0]
        await finish(world, game_id, x + o - world.alice.id)
    await world.confirm(world.alice, await world.alice.slash(world.channel, "forget"))
    while playing := await world.sql(OPEN):
        await finish(world, playing[0][0], world.carol.id)
    assert "`1` bob · **4** (2 won, 0 drawn, 2 lost) 🥇" in podiums(world)[0].content
