"""A member's name is only ever text, and stays in its place."""

import re

import pytest

from bot.language.markup import length
from tests.simulated import dailies
from tests.simulated.world import answer, labels, private

FIRST, POP = "\N{FIRST STRONG ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"


@pytest.mark.parametrize(
    "nickname",
    ["@everyone", "@here", "@\u202eeveryone", "<@12345>", "<@&12345>", "<#12345>", "</help:1>"],
)
async def test_a_threads_name_holds_no_mention(world, nickname):
    await world.add_member("mallory", nick=nickname).slash(world.channel, "ultimate")
    assert not {"@", "<"} & set(world.thread.name)
    assert re.search(r"\w+", nickname)[0] in world.thread.name


async def test_long_names_are_cut_with_their_isolates_closed(world):
    x, o = (world.add_member(name, nick="ש" + "🎲" * 31) for name in ("dana", "noa"))
    await world.start_match(x, o, game="quantum")
    name = world.thread.name
    assert length(name) <= 100
    assert re.fullmatch(f"Quantum 3×3: {FIRST}ש🎲+…{POP} vs {FIRST}ש🎲+…{POP}", name)

    await world.play_in_place()
    for _ in range(2):
        await world.start_match(x, o, game="quantum")
    for label in labels(answer(await x.slash(world.channel, "resign"))):
        assert length(label) <= 80
        assert label.count(FIRST) == label.count(POP) == 1


@pytest.mark.parametrize("nickname", ["דנה", "سارة", "٤٢"])
async def test_a_right_to_left_name_is_isolated_wherever_it_is_written(world, nickname):
    member = world.add_member("dana", nick=f"{POP}{nickname}")
    await world.start_match(member, world.bob, side="random")
    listing = private(await world.bob.slash(world.channel, "games"))
    await world.confirm(member, await member.slash(world.thread, "resign"))
    await member.click(await dailies.play(world, member), label="Share")
    texts = [
        listing,
        world.thread.name,
        world.board(world.thread).content,
        *(message.content for message in world.posts(world.channel)),
        await dailies.board_text(world, member),
        private(await member.slash(world.channel, "stats")),
        private(await world.manager.slash(world.channel, "settings audit")),
    ]
    for text in texts:
        assert text.count(f"{FIRST}{nickname}{POP}") == text.count(nickname) == text.count(POP) > 0


async def test_a_name_is_outside_the_link_to_its_game(world):
    await world.start_match(world.alice, world.add_member("dana", nick="dana 🎲"))
    listing = private(await world.alice.slash(world.channel, "games"))
    assert f"[Ultimate](<{world.board(world.thread).jump_url}>) against dana 🎲" in listing


async def test_twenty_games_against_long_names_are_all_listed(world):
    rival = world.add_member("dana", nick="ש" + "_" * 31)
    for _ in range(20):
        await world.start_match(world.alice, rival, game="quantum")
        await world.wait(seconds=6)
    lines = private(await world.alice.slash(world.channel, "games")).splitlines()[1:]
    assert len(lines) == 20
    assert all(line.endswith(":R>") and POP in line for line in lines)
