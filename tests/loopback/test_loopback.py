"""The loopback bites as Discord does. Otherwise the suites on top of it would prove nothing."""

import os
import subprocess
import sys

import msgspec
import pytest

from tests.loopback import plants
from tests.loopback.downtime import Downtime
from tests.loopback.hub import Hub
from tests.loopback.limits import Limited, Limits
from tests.loopback.model import TOKEN


@pytest.fixture
def clock(monkeypatch):
    now = [1000]
    monkeypatch.setattr("time.perf_counter", lambda: now[0])
    monkeypatch.setattr("time.time", lambda: now[0])
    return now


async def test_a_bucket_says_that_it_is_empty_and_then_refuses(hub, call):
    room, other = hub.add_room(), hub.add_room()
    hub.limits.leave_one_call("POST messages", room.id, 120)
    response, _ = await call("POST", f"channels/{room.id}/messages")
    assert (response.status, response.headers["X-RateLimit-Remaining"]) == (200, "0")
    response, refusal = await call("POST", f"channels/{room.id}/messages")
    assert (response.status, refusal["global"]) == (429, False)
    assert (await call("POST", f"channels/{other.id}/messages"))[0].status == 200
    assert (hub.limits.refused, hub.limits.earned) == ({"user": 1}, {"POST messages": 1})


def test_the_fifty_first_call_in_a_second_brings_a_ban(clock):
    limits = Limits()
    for _ in range(2):
        clock[0] += 1
        for _ in range(50):
            limits.count_globally("any")
    for wait in (65, 1):
        with pytest.raises(Limited) as refusal:
            limits.count_globally("any")
        assert refusal.value.details == {"retry_after": wait, "global": True}
        clock[0] += wait - 1 or 1
    limits.count_globally("any")
    assert limits.earned == {"global": 1, "any, during a ban": 1}


async def test_interactions_outlive_a_ban_but_not_their_deadlines(hub, call):
    channel = hub.channels[hub.add_room().id]
    prompt, late = [await hub.command(1, channel, "help") for _ in range(2)]
    hub.limits.ban(65)
    hub.seconds_to_answer = 600
    late.asked_at -= 601
    assert (await call("POST", f"interactions/{prompt.id}/token/callback", type=4))[0].status == 200
    assert (await call("POST", f"interactions/{late.id}/token/callback", type=4))[1][
        "code"
    ] == 10062
    assert (bool(late.answered_at), late.acknowledged_at) == (True, None)
    assert (await call("POST", f"webhooks/1/{prompt.id}"))[0].status == 200
    prompt.asked_at -= 15 * 60
    assert (await call("POST", f"webhooks/1/{prompt.id}"))[1]["code"] == 50027
    assert hub.invalid == {401: 1}


async def test_a_nonce_sends_once_and_only_an_allowed_mention_pings(hub, call):
    room = hub.add_room()
    body = {"content": "<@1> <@2> @everyone", "allowed_mentions": {"users": ["2", "3"]}}
    for _ in range(2):
        await call("POST", f"channels/{room.id}/messages", nonce="a", enforce_nonce=True, **body)
    await call("POST", f"channels/{room.id}/messages", nonce="a", content=body["content"])
    assert [each.pinged for each in room.messages.values()] == [(2,), (1, 2, "everyone")]


def test_overlapping_outages_count_once(clock):
    downtime = Downtime()
    for cause, is_down in [("a", True), ("b", True), ("a", False), ("b", False), ("a", True)]:
        clock[0] += 10
        downtime.set(cause, is_down)
    assert downtime.seconds_free_of("ab", 1000, 1100) == 20
    assert downtime.seconds_free_of("b", 1025, 1100) == 60


def test_realistic_servers_are_furnished_and_spread_over_the_shards():
    hub = Hub(shards=8, realistic=True)
    servers = [hub.add_room().server_id for _ in range(8)]
    assert [hub.shard_of(server) for server in servers] == hub.shards
    created = msgspec.json.decode(msgspec.json.encode(hub.server_created(servers[0])))
    ids = [{int(each["id"]) for each in created[part]} for part in ("channels", "roles")]
    assert list(map(len, ids)) == [35, 25]


def test_every_plant_still_finds_what_it_replaces(tmp_path):
    every_plant = f"runpy.run_path({plants.__file__!r})['PLANTS'].values()"
    script = f"import runpy; [plant() for plant in {every_plant}]"
    environment = os.environ | {"DISCORD_TOKEN": TOKEN}
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=environment, check=True)


async def test_talk_is_in_the_history_and_moves_the_last_message(hub, call):
    channel = hub.channels[hub.add_room().id]
    first, *later = [hub.say(member, channel) for member in (1, 2, 3, 4)]
    _, history = await call("GET", f"channels/{channel.id}/messages", after=first.id, limit=2)
    assert [each["author"]["id"] for each in history] == ["3", "2"]
    await call("DELETE", f"channels/{channel.id}/messages/{later[-1].id}")
    assert channel.payload()["last_message_id"] == str(later[-1].id)
