"""/settings, announcements and the welcome."""

import pytest
from simcord.backend import serializers

from bot import ai
from bot.features.league.store.attempts import last_zone
from bot.game.store.zones import at_offset
from tests.simulated.dailies import at_random, begin, board_text, play, strongly
from tests.simulated.world import answer, controls, labels, private


async def change(world, name, **options):
    return private(await world.manager.slash(world.channel, f"settings {name}", **options))


@pytest.fixture
async def news(world):
    channel = world.server.create_text_channel("news")
    await change(world, "announce", channel=channel)
    return channel


async def test_the_bot_checks_manage_server_itself(world):
    world.backend.find_command("settings", None)["default_member_permissions"] = None
    options = {
        "language": {"language": "de"},
        "timezone": {"zone": "Berlin"},
        "announce": {"channel": world.channel},
        "threads": {"enabled": False},
        "private-practice": {"enabled": True},
        "disqualify": {"player": world.bob},
        "reinstate": {"player": world.bob},
        "remove": {"player": world.bob},
        "ban": {"player": world.bob},
        "champion-role": {"role": world.server.create_role("Champion")},
    }
    for command in world.bot.tree.get_command("settings").commands:
        refused = await world.alice.slash(
            world.channel, command.qualified_name, **options.get(command.name, {})
        )
        assert "Manage Server" in private(refused)
    assert await world.sql("SELECT * FROM servers") == []


async def test_settings_are_shown_as_set(world, news):
    assert "Europe/Berlin`, where it is 13:00" in await change(world, "timezone", zone=" berlin")
    assert "doesn't name one time zone" in await change(world, "timezone", zone="Berlinn")
    await change(world, "threads", enabled=False)
    world.deny(news, attach_files=True)
    shown = await change(world, "show")
    assert all(
        w in shown for w in ("Europe/Berlin", news.mention, "09:00", "in place", "Attach Files")
    )
    assert "Attach Files" in await change(world, "announce", channel=news)
    choices = await world.manager.autocomplete(world.channel, "settings timezone", "zone", "new y")
    assert [choice["value"] for choice in choices[:2]] == ["new y", "America/New_York"]
    assert (
        len(await world.manager.autocomplete(world.channel, "settings timezone", "zone", "a")) == 25
    )


@pytest.mark.parametrize(
    ("typed", "shown", "time"), [("GMT+2", "UTC+2", "14:00"), ("utc-3.5", "UTC−3:30", "08:30")]
)
async def test_an_offset_is_suggested_shown_and_stored_as_typed(world, news, typed, shown, time):
    first, *_ = await world.manager.autocomplete(world.channel, "settings timezone", "zone", typed)
    assert first["name"] == shown
    for sent in (typed, first["name"], first["value"]):
        assert f"`{shown}`, where it is {time}" in await change(world, "timezone", zone=sent)
    await world.restart()
    assert (await change(world, "show")).count(f"`{shown}`") == 2


async def test_a_daily_at_a_half_hour_offset_ends_on_the_half_hour(world):
    await change(world, "timezone", zone="UTC+5:30")
    await play(world, world.alice)
    await world.restart()
    assert await last_zone(world.bot.services.db.reader, world.alice.id) == at_offset(330)
    await world.wait_until("2026-03-02T18:29Z")
    assert "alice" in await board_text(world, world.bob, "today")
    await world.wait(minutes=1)
    assert "alice" not in await board_text(world, world.bob, "today")


async def test_the_announcement_keeps_its_hour_unless_given_another(world):
    await rejoin(world)
    (welcome,) = world.posts(world.channel)
    assert "at 09:00" in private(await world.manager.click(welcome, label="Announce here"))
    assert "at 07:00" in await change(world, "announce", channel=world.channel, hour=7)
    assert "at 07:00" in private(await world.manager.click(welcome, label="Announce here"))
    await change(world, "announce-off")
    assert "at 07:00" in await change(world, "announce", channel=world.channel)


async def test_the_announcement_keeps_whatever_is_not_named(world, news):
    role = world.server.create_role("Players", mentionable=True)
    await change(world, "announce", role=role)
    for options, channel, hour in (
        ({"hour": 7}, news, "07:00"),
        ({"channel": world.channel}, world.channel, "07:00"),
    ):
        told = await change(world, "announce", **options)
        assert all(each in told for each in (channel.mention, hour, role.mention))
    await change(world, "announce-off")
    assert role.mention in await change(world, "announce")
    assert "They ping nobody" in await change(world, "announce", ping=False)
    assert "They ping nobody" in await change(world, "announce", hour=8)


@pytest.mark.parametrize("played", ["ultimate", "quantum", None])
async def test_the_announcement_names_each_game_and_says_nobody_only_if_so(world, news, played):
    if played:
        await world.alice.slash(world.channel, "daily", game=played)
        await world.confirm(world.alice, await world.alice.slash(world.channel, "resign"))
    await world.wait(days=1)
    (posted,) = world.posts(news)
    _, ultimate, quantum = posted.content.split("### ")
    assert ("Nobody played" in posted.content) is (played is None)
    assert (ultimate.split("\n")[0], quantum.split("\n")[0]) == ("Ultimate Daily", "Quantum Daily")
    assert ("1 member played" in ultimate) is (played == "ultimate")
    assert ("1 member played" in quantum) is (played == "quantum")
    assert posted.content.endswith("The picture is today's Ultimate opening.")
    assert labels(posted) == ["Play the Ultimate Daily", "Play the Quantum Daily"]


async def test_the_announcement_has_the_podium_and_todays_opening(world, news):
    await play(world, world.alice, strongly)
    await play(world, world.bob)
    await world.wait_until("2026-03-03T08:59Z")
    assert world.posts(news) == []
    await world.wait(minutes=1)
    (posted,) = world.posts(news)
    for words in ("3 March", "2 members played", "streak: **1 day**", "`#1` alice"):
        assert words in posted.content
    assert "bob" not in posted.content  # A score of 0 is not on the podium.
    assert world.pinged(posted) == []
    played = await world.carol.click(posted, label="Play the Ultimate Daily")
    assert "Your turn" in private(played)
    assert (
        world.position(posted)
        == world.position(answer(played))
        == ai.daily_opening(world.env.now().date())
    )

    await world.wait(days=1)
    assert "streak: **0 days**" in world.posts(news)[-1].content
    await change(world, "announce-off")
    await world.wait(days=1)
    assert len(world.posts(news)) == 2


async def test_an_announcement_is_never_repeated_or_caught_up(world, news):
    await world.wait_until("2026-03-03T09:01Z")
    await world.restart()
    await change(world, "announce", channel=news, hour=10)
    await change(world, "timezone", zone="Los Angeles")
    await world.wait(hours=12)
    assert len(world.posts(news)) == 1
    await world.restart(days=3)
    assert [m.content.splitlines()[0] for m in world.posts(news)[1:]] == ["## Daily, 6 March 2026"]


async def test_an_announcement_sent_as_the_bot_died_is_not_sent_again(world, news):
    await world.wait_until("2026-03-03T08:59:59Z")
    world.backend.clock.advance(1)
    await world.die_at("/channels/*/messages", world.bot.courier.check_clock)
    await world.restart(minutes=30)
    assert len(world.posts(news)) == 1


async def test_a_deleted_announcement_channel_turns_announcements_off(world, news):
    world.backend.delete_channel(news.id)
    assert "channel is gone" in await change(world, "show")
    asked = len(world.env.http_requests)
    await world.wait(days=3)
    assert sum(str(news.id) in request.path for request in world.env.http_requests[asked:]) == 1
    assert "**Announcements:** off" in await change(world, "show")


async def test_an_audit_flags_identical_moves_without_showing_them(world):
    board = await play(world, world.alice)
    await play(world, world.bob)
    await play(world, world.carol, at_random(0))
    for name in ("dave", "erin"):
        await begin(world, world.add_member(name))
    _, heading, *lines, _ = (await change(world, "audit")).splitlines()
    assert heading.endswith("5, of which 2 flagged")
    assert ["identical" in line for line in lines] == [True, True, False, False, False]
    assert "still playing" in lines[-1]
    assert not any(f" {move} " in " ".join(lines) for move in world.position(board).moves)
    assert "0, of which" in await change(world, "audit", date="yesterday")
    assert "year first" in await change(world, "audit", date="03/02/2026")


async def test_disqualify_and_reinstate_act_on_this_servers_boards(world):
    server, channel = world.add_server("Abroad")
    await play(world, world.alice, strongly)
    await begin(world, abroad := server.add_member(world.alice.user), channel)
    await world.wait(days=1)
    await play(world, world.alice, strongly)
    whole = await board_text(world, world.bob, "all-time")

    await change(world, "disqualify", player=world.alice, date="2026-03-02")
    assert "(1 day)" in await board_text(world, world.bob, "all-time")
    assert "disqualified" in await change(world, "audit", date="2026-03-02")
    await change(world, "disqualify", player=world.alice)
    for board in ("today", "yesterday", "week", "month", "all-time", "streaks"):
        assert "alice" not in await board_text(world, world.bob, board)
    assert "alice" in await board_text(world, abroad, "all-time", channel)
    assert "disqualified you" in (await begin(world, world.alice)).content

    await change(world, "reinstate", player=world.alice)
    assert await board_text(world, world.bob, "all-time") == whole
    assert "aren't disqualified" in await change(world, "reinstate", player=world.alice)


async def rejoin(world):
    guild = world.backend.guilds[world.server.id]
    world.backend.emit("GUILD_DELETE", {"id": str(guild.id)})
    await world.env.settle()
    joined = dict(serializers.guild_create_payload(world.backend, guild))
    joined.pop("unavailable", None)
    world.backend.emit("GUILD_CREATE", joined)
    await world.env.settle()


async def test_the_welcome_is_posted_once_where_it_may_be(world):
    world.deny(world.channel, send_messages=True)
    lobby = world.server.create_text_channel("lobby")
    await rejoin(world)
    await world.restart()
    assert world.posts(world.channel) == []
    (welcome,) = world.posts(lobby)
    assert labels(welcome) == [
        "Play",
        "Learn",
        "Team game",
        "Play Ultimate",
        "Play Quantum",
        "Daily",
        "Set time zone",
        "Announce here",
    ]

    await world.alice.click(welcome, label="Play Quantum")
    assert lobby.threads[0].name.startswith("Quantum 3×3")
    assert "Your turn" in private(await world.alice.click(welcome, label="Daily"))
    for label in ("Set time zone", "Announce here"):
        assert "Manage Server" in private(await world.alice.click(welcome, label=label))
    form = await world.manager.click(welcome, label="Set time zone")
    assert "Asia/Tokyo" in private(await world.manager.submit_modal(form, {"zone": "tokyo"}))
    assert lobby.mention in private(await world.manager.click(welcome, label="Announce here"))


@pytest.mark.real_languages
@pytest.mark.parametrize(
    ("command", "option"), [("settings timezone", "zone"), ("preferences", "timezone")]
)
async def test_a_country_with_several_zones_gets_a_menu(world, command, option):
    asked = answer(await world.manager.slash(world.channel, command, **{option: "Australia"}))
    (menu,) = controls(asked)
    assert 3 < len(menu.options) < 12
    perth = next(each.label for each in menu.options if "Perth" in each.label)
    await world.choose(world.manager, asked, perth)
    shown = "settings show" if option == "zone" else command
    assert "Australia/Perth" in private(await world.manager.slash(world.channel, shown))
