"""The REST calls that the bot makes, with the refusals that Discord gives them."""

import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import discord

from tests.loopback import commands, messages, servers, threads, tokens
from tests.loopback.model import (
    BOT_ID,
    MEMBER_ADDED,
    PRIVATE,
    ApiError,
    Futile,
    Interaction,
    Message,
    Room,
    member_payload,
    user_payload,
)

_NONCE_SECONDS = 120
_SERVERS_A_PAGE = 200


class Target(NamedTuple):
    kind: str
    route: str
    """With `resource`, this names a bucket."""
    resource: str
    act: Callable
    """Takes the call's body, and does it."""
    room: Room | None = None
    server_id: int | None = None
    answers: Interaction | None = None


def resolve(hub, method, path):
    path = path.removeprefix("/api/v10/")
    match path.split("/"):
        case ["interactions", number, _, "callback"]:
            asked = hub.interactions.get(int(number))
            act = partial(tokens.callback, hub, asked)
            return Target("callback", "callback", number, act, *_where(asked), asked)
        case ["webhooks", _, token, *rest]:
            asked = hub.interactions.get(int(token))
            act = partial(tokens.webhook, hub, asked, method, rest)
            return Target("webhook", f"{method} webhook", token, act, *_where(asked))
        case ["channels", number, *rest]:
            channel = hub.channels.get(int(number))
            kind = "thread" if rest[-1:] == ["threads"] else "channel"
            what = rest[-1] if len(rest) % 2 else rest[0].removesuffix("s") if rest else "channel"
            act = partial(_in_channel, hub, channel, method, rest)
            where = (channel.room, channel.room.server_id) if channel else ()
            return Target(kind, f"{method} {what}", number, act, *where)
        case ["guilds", number, *rest]:
            route = f"{method} {rest[0] if rest else 'guild'}"
            act = partial(_in_server, hub, int(number), rest)
            return Target("server", route, number, act, None, int(number))
        case ["applications", _, "guilds", number, "commands"]:
            act = partial(commands.in_server, hub, int(number), method)
            return Target("account", f"{method} server commands", number, act)
    return Target("account", f"{method} {path}", "", partial(_account, hub, method, path))


def _where(asked):
    return (asked.channel.room, asked.channel.room.server_id) if asked else (None, None)


def _account(hub, method, path, body):
    if path == "users/@me":
        return user_payload(BOT_ID)
    if path.endswith("applications/@me"):
        details = {"name": "Ninefold", "description": "", "icon": None, "verify_key": ""}
        flags = {"flags": 0, "bot_public": True, "bot_require_code_grant": False}
        installs = ["0", "1"] if hub.allows_account_installs else ["0"]
        details["integration_types_config"] = {install: {} for install in installs}
        return {"id": str(BOT_ID), "owner": user_payload(1), **details, **flags} | hub.application
    if path == "gateway/bot":
        limit = hub.logins.payload()
        return {"url": hub.gateway_url, "shards": len(hub.shards), "session_start_limit": limit}
    if path == "users/@me/guilds":
        later = sorted(server for server in hub.servers if server > int(body.get("after", 0)))
        return [
            {"id": str(server), "name": "Loopback"}
            | {"permissions": str(hub.servers[server][0].permissions)}
            for server in later[: int(body.get("limit", _SERVERS_A_PAGE))]
        ]
    if path.endswith("/commands"):
        return commands.globally(hub, method, body)
    raise NotImplementedError(f"{method} {path}")


def _in_server(hub, server_id, rest, body):
    if server_id in hub.servers_without_bot:
        raise Futile(404, 10004)
    if server_id not in hub.servers:
        raise ApiError(404, 10004)
    match rest:
        case []:
            return servers.fetched(server_id, realistic=hub.realistic)
        case ["channels"]:
            return hub.server_created(server_id)["channels"]
        case ["roles"]:
            return hub.server_created(server_id)["roles"]
        case ["threads", "active"]:
            return threads.active_in(hub, server_id)
        case ["members", number]:
            member = member_payload(int(number))
            del member["permissions"]  # Only an interaction says what a member may do.
            return member
    raise NotImplementedError(rest)


def _in_channel(hub, channel, method, rest, body):
    if not channel or channel.deleted or hub.channels[channel.room.id].deleted:
        raise ApiError(404, 10003)
    room = channel.room
    if not room.place.has_bot:
        raise Futile(403, 50001)
    held = discord.Permissions(room.permissions)
    is_left_out = channel.private and BOT_ID not in channel.members and not held.manage_threads
    if is_left_out or not (held.view_channel and room.server_id in hub.servers):
        raise ApiError(403, 50001)
    match method, rest:
        case "GET", []:
            is_member = BOT_ID in channel.members
            return channel.payload() | ({"member": channel.membership(BOT_ID)} if is_member else {})
        case "PATCH", []:
            return threads.change(channel, body)
        case "DELETE", []:
            if not (channel.is_thread and held.manage_threads):
                raise ApiError(403, 50013)
            channel.deleted = True
            return channel.payload()
        case "GET", ["messages"]:
            return _history(channel, body)
        case "POST", ["messages"]:
            if not (held.send_messages_in_threads if channel.is_thread else held.send_messages):
                raise ApiError(403, 50013)
            return _send(hub, channel, body).payload()
        case "POST", ["messages", number, "threads"]:
            return threads.start_from(hub, messages.find(channel, number))
        case "POST", ["threads"]:
            return threads.start_alone(hub, channel, body)
        case _, ["messages", number]:
            return messages.change(messages.find(channel, number), method, body)
        case "PUT" | "POST", ["thread-members", who]:
            return _add_to_thread(channel, BOT_ID if "me" in who else int(who))
        case "GET", ["thread-members", who]:
            if int(who) not in channel.members:
                raise ApiError(404, 10007)
            return channel.membership(int(who))
        case "GET", ["thread-members"]:
            return [channel.membership(member) for member in channel.members]
    raise NotImplementedError(f"{method} {rest}")


def _add_to_thread(thread, user_id):
    """Discord says so in the thread, in the bot's name."""
    if user_id not in thread.members | {BOT_ID}:
        messages.add(Message(thread, kind=MEMBER_ADDED))
    thread.members.add(user_id)


def _history(channel, query):
    after, before = int(query.get("after", 0)), int(query.get("before", 2**64))
    found = [
        message
        for message in reversed(channel.room.messages.values())
        if message.channel is channel and not message.flags & PRIVATE
        if after < message.id < before
    ]
    limit = int(query.get("limit", 50))
    return [each.payload() for each in (found[-limit:] if "after" in query else found[:limit])]


def _send(hub, channel, body):
    if not (body.get("enforce_nonce") and body.get("nonce")):
        return messages.create(channel, body)
    now, nonce = time.perf_counter(), str(body["nonce"])
    if len(nonce) > 25:
        raise ApiError(400, 50035)
    while hub.nonces and next(iter(hub.nonces.values()))[0] < now - _NONCE_SECONDS:
        hub.nonces.popitem(last=False)
    if nonce not in hub.nonces:
        hub.nonces[nonce] = now, messages.create(channel, body)
    return hub.nonces[nonce][1]
