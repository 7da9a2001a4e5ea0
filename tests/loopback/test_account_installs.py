"""Where an app is installed to an account, the loopback gives it as little as Discord does."""

import pytest

from tests.loopback import commands
from tests.loopback.model import PRIVATE
from tests.loopback.places import TOKENS_ONLY, Place

INSTALLER, FRIEND = 11, 12


def channel_in(hub, place):
    return hub.channels[hub.add_room(place=place).id]


async def answer(call, asked, **data):
    return (await call("POST", f"interactions/{asked.id}/token/callback", type=4, data=data))[1]


@pytest.mark.parametrize(
    ("place", "context", "channel_type", "sender", "resolved"),
    [
        (Place.FOREIGN_SERVER, 0, 0, {"member", "guild_id"}, {"users", "members"}),
        (Place.FRIENDS_DM, 2, 1, {"user"}, {"users"}),
        (Place.GROUP, 2, 3, {"user"}, {"users"}),
    ],
)
async def test_a_friends_tap_comes_through_the_installers_account(
    hub, call, monkeypatch, place, context, channel_type, sender, resolved
):
    told = []

    async def dispatch(event, data):
        told.append(data)

    monkeypatch.setattr(hub.shards[0], "dispatch", dispatch)
    asked = await hub.user_command(INSTALLER, channel_in(hub, place), "Challenge", FRIEND)
    await answer(call, asked)
    await hub.tap(FRIEND, asked.original, "1:accept:a")
    menu, tap = told
    assert (menu["data"]["target_id"], menu["data"]["resolved"].keys()) == (str(FRIEND), resolved)
    assert tap["authorizing_integration_owners"] == {"1": str(INSTALLER)}
    assert (tap["context"], tap["channel"]["type"]) == (context, channel_type)
    assert tap.keys() & {"user", "member", "guild_id"} == sender


@pytest.mark.parametrize("place", TOKENS_ONLY)
async def test_the_bots_own_token_is_refused_and_counted(hub, call, place):
    room = hub.add_room(place=place)
    assert (await call("POST", f"channels/{room.id}/messages"))[1]["code"] == 50001
    assert (await call("GET", f"guilds/{room.server_id}/members/1"))[1]["code"] == 10004
    assert (hub.futile.total(), room.messages) == (2, {})


@pytest.mark.parametrize(("place", "sixth"), [(Place.GROUP, 40094), (Place.NO_BOT_SCOPE, None)])
async def test_only_an_accounts_app_stops_at_five_follow_ups(hub, call, place, sixth):
    asked, codes = await hub.command(INSTALLER, channel_in(hub, place), "help"), []
    await answer(call, asked)
    for _ in range(6):
        hub.limits.meet_new_process()  # So that its bucket never empties.
        codes.append((await call("POST", f"webhooks/1/{asked.id}"))[1].get("code"))
    assert (codes, hub.futile.total()) == ([None] * 5 + [sixth], bool(sixth))


async def test_a_token_reaches_only_its_own_messages_while_it_lives(hub, call):
    channel = channel_in(hub, Place.FRIENDS_DM)
    first, second = [await hub.command(INSTALLER, channel, "help") for _ in range(2)]
    for asked in (first, second):
        await answer(call, asked)
    follow_up = (await call("POST", f"webhooks/1/{first.id}"))[1]["id"]

    async def edit_with(asked):
        _, body = await call("PATCH", f"webhooks/1/{asked.id}/messages/{follow_up}")
        return body.get("code"), hub.futile.total()

    assert [await edit_with(first), await edit_with(second)] == [(None, 0), (10008, 1)]
    hub.revoke_tokens(channel.room)
    assert [await edit_with(first), await edit_with(first)] == [(50027, 1), (50027, 2)]


@pytest.mark.parametrize(("member", "is_forced"), [(INSTALLER, True), (FRIEND, False)])
async def test_answers_are_private_without_use_external_apps(hub, call, member, is_forced):
    channel = channel_in(hub, Place.FOREIGN_SERVER)
    channel.room.without_external_apps = {INSTALLER}
    asked = await hub.command(member, channel, "challenge")
    said = await answer(call, asked, content="<@1>")
    _, follow_up = await call("POST", f"webhooks/1/{asked.id}")
    assert said["interaction"]["response_message_ephemeral"] is is_forced
    assert said["resource"]["message"]["flags"] == follow_up["flags"] == PRIVATE * is_forced
    assert asked.original.pinged == (() if is_forced else (1,))


async def test_commands_for_accounts_need_the_portals_setting(hub, call):
    listed = [{"name": "a", "integration_types": [0, 1], "contexts": [0]}, {"name": "b"}]
    hub.allows_account_installs = False
    assert (await call("PUT", "applications/1/commands", listed))[1]["code"] == 50035
    hub.allows_account_installs = True
    await call("PUT", "applications/1/commands", listed)
    offered = [{name for _, name in commands.offered_in(hub, place)} for place in Place]
    assert offered == [{"a", "b"}, {"a", "b"}, {"a"}, set(), set()]
