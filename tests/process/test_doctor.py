"""What `doctor` says of the configuration, the portal and each server."""

import re

import discord
import pytest
from discord.http import Route

from bot.chat.permissions import EVERYTHING, invite_link
from bot.doctor import portal, servers
from tests.loopback.hub import loopback_discord
from tests.loopback.model import BOT_ID, TOKEN
from tests.loopback.process import BotProcess
from tests.loopback.table import Table

AUTHORISE = "https://discord.com/oauth2/authorize?client_id="
WITH_POLICIES = dict.fromkeys(("privacy_policy_url", "terms_of_service_url"), "https://example.com")
OLD_HELP = {"id": "7", "name": "help", "type": 1, "description": "Help"}


@pytest.fixture
async def bot(tmp_path):
    async with loopback_discord() as hub, BotProcess(hub, tmp_path) as bot:
        yield bot


def installing(*scopes, permissions=EVERYTHING.value):
    settings = {"scopes": scopes, "permissions": str(permissions)}
    return {"integration_types_config": {"0": {"oauth2_install_params": settings}}}


@pytest.mark.parametrize(
    ("settings", "label", "words"),
    [
        (installing("bot", "applications.commands"), "ok", "every permission"),
        (installing("bot", permissions=8), "ok", "every permission"),
        (installing("applications.commands"), "PROBLEM", "lacks the bot scope"),
        (installing("bot", permissions=EVERYTHING.value - 32768), "PROBLEM", "for Attach Files."),
        ({"install_params": {"scopes": [], "permissions": "0"}}, "PROBLEM", "lacks the bot scope"),
        ({"integration_types_config": {"1": {}}}, "PROBLEM", "tick Guild Install"),
        ({"integration_types_config": {"0": {}}}, "note", "no default install settings"),
        ({"bot_public": False}, "note", "only its owner"),
        ({"bot_require_code_grant": True}, "PROBLEM", "Code Grant"),
        ({"interactions_endpoint_url": "https://example.com"}, "PROBLEM", "Endpoint URL"),
        ({"custom_install_url": invite_link(5)}, "ok", "every permission"),
        ({"custom_install_url": invite_link(6)}, "PROBLEM", "another application"),
        ({"custom_install_url": f"{AUTHORISE}5&scope=bot"}, "PROBLEM", "for View Channel"),
        ({"custom_install_url": f"{AUTHORISE}5&scope=identify"}, "PROBLEM", "lacks the bot scope"),
        ({"custom_install_url": f"{AUTHORISE}5&integration_type=1"}, "PROBLEM", "an account"),
        ({"custom_install_url": f"{AUTHORISE}5", **installing("bot")}, "ok", "every permission"),
        ({"custom_install_url": "https://example.com/add"}, "note", "not checked"),
    ],
)
def test_the_portals_settings(settings, label, words):
    finding = next(portal.check({"id": "5", "bot_public": True, **settings}))
    assert (finding.label, words in finding.text) == (label, True)


@pytest.mark.parametrize(
    ("contexts", "label", "words"),
    [
        (None, "note", "tick User Install"),
        ({"0": {}}, "note", "restart the bot"),
        ({"1": {}}, "note", "the scope applications.commands"),
        ({"1": {"oauth2_install_params": {"scopes": ["identify"]}}}, "note", "the scope"),
        ({"1": {"oauth2_install_params": {"scopes": ["applications.commands"]}}}, "ok", "is on"),
    ],
)
def test_the_portals_setting_for_accounts(contexts, label, words):
    *_, finding = portal.check({"id": "5", "integration_types_config": contexts})
    assert (finding.label, words in finding.text) == (label, True)


async def test_it_says_which_file_it_read_and_what_the_portal_lacks(bot):
    (bot.folder / "config.toml.txt").write_text(f'token = "{TOKEN}"')
    status, output = await bot.run("doctor", token="")
    assert status == 1
    assert "No configuration file was read" in output
    assert "A token is not read from 'config.toml.txt'" in output
    assert TOKEN not in output

    bot.hub.application = installing("applications.commands")
    status, output = await bot.run("doctor", "--config", "config.toml.txt", token="")
    assert status == 1
    assert f"read from {bot.folder.resolve() / 'config.toml.txt'}" in output
    assert "accepts the token in config.toml.txt" in output
    assert "PROBLEM Add App lacks the bot scope" in output
    assert f"Invite link: {AUTHORISE}{BOT_ID}&scope=bot" in output
    assert f"{AUTHORISE}{BOT_ID}&scope=applications.commands&integration_type=1" in output


async def test_old_commands_are_named_and_removed_only_on_request(bot):
    server = bot.hub.add_room().server_id
    bot.hub.commands = [OLD_HELP]
    bot.hub.server_commands[server] = [OLD_HELP]
    status, output = await bot.run("doctor")
    assert (status, bot.hub.server_commands[server]) == (1, [OLD_HELP])
    assert f"({server}) has old commands, listed beside Ninefold's: /help" in output
    assert "--remove-old-commands" in output

    status, output = await bot.run("doctor", "--remove-old-commands")
    assert (status, bot.hub.server_commands[server], bot.hub.commands) == (0, [], [OLD_HELP])


@pytest.mark.parametrize(("all_servers", "asked"), [(False, 3), (True, 8)])
async def test_requests_about_servers_are_bounded_and_paced(bot, monkeypatch, all_servers, asked):
    calls_at_each_pause = []

    async def pause():
        calls_at_each_pause.append(bot.hub.calls.total())

    monkeypatch.setattr(servers, "_pause", pause)
    monkeypatch.setattr(servers, "SERVERS_ASKED", 3)
    monkeypatch.setattr(Route, "BASE", f"http://127.0.0.1:{bot.hub.port}/api/v10")
    for _ in range(8):
        bot.hub.add_room()
    async with discord.Client(intents=discord.Intents.none()) as client:
        await client.login(TOKEN)
        before = bot.hub.calls.total()
        survey = servers.ServerSurvey(client, servers.SurveyOptions(all_servers))
        report = "\n".join([each.text async for each in survey.diagnoses()])
    pages = 2
    assert bot.hub.calls.total() == before + pages + asked
    assert calls_at_each_pause == list(range(before, bot.hub.calls.total()))
    assert "every permission: 8. Checked: 8 of 8" in report
    assert f"old commands: {asked} of 8" in report
    assert ("--all-servers" in report) != all_servers


async def test_a_backup_to_a_url_is_refused_and_not_repeated(bot):
    status, output = await bot.run("backup", "s3://key:hunter2@bucket/copy.db")
    assert (status, "it is a URL" in output, "hunter2" in output) == (78, True, False)


@pytest.mark.parametrize(
    ("settings", "count", "labels"),
    [
        ({}, 74, ["note"]),
        ({"privacy_policy_url": "https://example.com"}, 75, ["note", "warning"]),
        (WITH_POLICIES, 75, ["ok", "warning"]),
        (WITH_POLICIES | {"bot": {"public_flags": 1 << 16}}, 500, ["ok"]),
    ],
)
def test_what_discords_terms_and_verification_need(settings, count, labels):
    assert [each.label for each in portal.check_terms(settings, count)] == labels


async def rehearse(bot, room):
    status, output = await bot.run("doctor", "--channel", str(room.id))
    return status, [line for line in output.splitlines() if re.search(r"\([\d,]+ ms\)", line)]


def threads_of(bot, room):
    return [each for each in bot.hub.channels.values() if each.is_thread and each.room is room]


@pytest.mark.parametrize("may_delete_threads", [True, False])
async def test_a_channel_is_tried_beside_a_running_bot_and_left_clean(bot, may_delete_threads):
    table, room = Table(bot.hub, "ultimate", level="easy"), bot.hub.add_room()
    room.permissions |= discord.Permissions(manage_threads=may_delete_threads).value
    await bot.start()
    assert await table.reach_a_board()
    commands = bot.hub.commands
    status, lines = await rehearse(bot, room)
    assert (status, room.messages) == (0, {}), lines
    for step in ("Post a board", "Edit it", "Read history", "Make a thread", "Archive it"):
        assert any(line.startswith(f"ok      {step}") for line in lines)
    left = [(each.deleted, each.archived) for each in threads_of(bot, room)]
    assert left == [(may_delete_threads, True)] * 2
    assert sum("Manage Threads" in line for line in lines) == 2 * (not may_delete_threads)
    assert bot.hub.commands is commands
    assert await table.make_a_move()


@pytest.mark.parametrize(
    ("lacking", "words"),
    [
        ("view_channel", "Look up the channel .*HTTP 403, code 50001, '.+'"),
        ("send_messages", "Post a board with its pad .*HTTP 403, code 50013, '.+'"),
        ("send_messages_in_threads", "Post a board there .*code 50013"),
    ],
)
async def test_a_refusal_is_given_in_discords_words(bot, lacking, words):
    room = bot.hub.add_room()
    room.permissions &= ~discord.Permissions(**{lacking: True}).value
    status, lines = await rehearse(bot, room)
    (problem,) = [line for line in lines if line.startswith("PROBLEM")]
    assert re.search(words, problem)
    assert (status, room.messages) == (1, {})


async def test_a_board_that_lost_its_picture_is_a_problem(bot):
    room = bot.hub.add_room()
    room.uploads_are_limited = True
    status, lines = await rehearse(bot, room)
    assert (status, any("0 pictures" in line for line in lines), room.messages) == (1, True, {})
