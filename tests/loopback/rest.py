"""The REST calls that the bot makes, with the refusals that Discord gives them."""

import re
import time

import discord
import orjson

from tests.loopback.model import (
    BOT_ID,
    PRIVATE,
    ApiError,
    Channel,
    Message,
    member_payload,
    user_payload,
)

_SEND, _DEFER_SEND, _DEFER_UPDATE, _UPDATE = 4, 5, 6, 7
_RECORD = b"tEXtrecord\0"


def read_body(data, content_type):
    """The JSON, and under `record` that of any picture. A real multipart parser is too slow."""
    if not content_type.startswith("multipart"):
        return orjson.loads(data) if data else {}
    start = data.index(b"\r\n\r\n") + 4
    body = orjson.loads(data[start : data.index(b"\r\n--", start)])
    if (at := data.find(_RECORD)) > 0:
        end = at + 4 + int.from_bytes(data[at - 4 : at])
        body.get("data", body)["record"] = data[at + len(_RECORD) : end].decode()
    return body


def resolve(hub, method, path):
    """The kind of a call, the room that it is about, and a function of its body that does it."""
    match method, path.split("/"):
        case "POST", ["interactions", number, _, "callback"]:
            asked = hub.interactions[int(number)]
            return "callback", asked.channel.room, lambda body: _callback(asked, body)
        case _, ["webhooks", _, token, *rest]:
            asked = hub.interactions[int(token)]
            return "webhook", asked.channel.room, lambda body: _webhook(asked, method, rest, body)
        case _, ["channels", number, *rest]:
            channel = hub.channels[int(number)]
            kind = "thread" if rest[-1:] == ["threads"] else "channel"
            return kind, channel.room, lambda body: _in_channel(hub, channel, method, rest, body)
    return "account", None, lambda body: _account(hub, method, path, body)


def _account(hub, method, path, body):
    if path == "users/@me":
        return user_payload(BOT_ID)
    if path.endswith("applications/@me"):
        details = {
            "name": "Ninefold",
            "description": "",
            "icon": None,
            "verify_key": "",
            "flags": 0,
        }
        flags = {"bot_public": True, "bot_require_code_grant": False}
        return {"id": str(BOT_ID), "owner": user_payload(1), **details, **flags} | hub.application
    if path == "gateway/bot":
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return {"url": hub.gateway_url, "shards": 1, "session_start_limit": limit}
    if path == "users/@me/guilds":
        return [
            {"id": str(server), "name": "Loopback", "permissions": str(rooms[0].permissions)}
            for server, rooms in hub.servers.items()
            if server > int(body.get("after", 0))
        ]
    if server := re.fullmatch(r"applications/\d+/guilds/(\d+)/commands", path):
        if method == "PUT":
            hub.server_commands[int(server[1])] = list(body)
        return _registered(hub.server_commands.get(int(server[1]), []))
    if path.endswith("/commands"):
        if method == "PUT":
            hub.commands = list(body)
        return _registered(hub.commands)
    if member := re.fullmatch(r"guilds/\d+/members/(\d+)", path):
        return member_payload(int(member[1]))
    raise NotImplementedError(f"{method} {path}")


def _registered(commands):
    usual = {"id": "1", "application_id": str(BOT_ID), "type": 1, "description": ""}
    return [usual | command for command in commands]


def _callback(asked, body):
    if asked.acknowledged.is_set():
        raise ApiError(400, 40060)
    kind, data = body["type"], body.get("data") or {}
    answer = {"interaction": {"id": str(asked.id), "type": 3}}
    if kind in (_SEND, _DEFER_SEND):
        asked.original = _create(asked.channel, data)
        asked.replies.append(asked.original)
    elif kind == _UPDATE:
        _edit(asked.original, data)
    if kind in (_SEND, _UPDATE):
        answer["interaction"]["response_message_id"] = str(asked.original.id)
        answer["resource"] = {"type": kind, "message": asked.original.payload()}
    asked.acknowledged_at = time.perf_counter()
    asked.acknowledged.set()
    return answer


def _webhook(asked, method, rest, body):
    if not asked.acknowledged.is_set():
        raise ApiError(404, 10015)
    if not rest:
        asked.replies.append(_create(asked.channel, body))
        return asked.replies[-1].payload()
    message = asked.original if "original" in rest[1] else _find(asked.channel, rest[1])
    return _change(message, method, body)


def _in_channel(hub, channel, method, rest, body):
    room = channel.room
    held = discord.Permissions(room.permissions)
    if channel.deleted or hub.channels[room.id].deleted:
        raise ApiError(404, 10003)
    if not held.view_channel:
        raise ApiError(403, 50001)
    match method, rest:
        case "GET", []:
            return channel.payload()
        case "PATCH", []:
            if channel.locked:
                raise ApiError(403, 160005)
            channel.archived = body["archived"]
            return channel.payload()
        case "GET", ["messages"]:
            history = (m for m in reversed(room.messages.values()) if m.channel is channel)
            public = (m for m in history if not m.flags & PRIVATE)
            listed = [m.payload() for m in public if m.id > int(body.get("after", 0))]
            return listed[-100:] if "after" in body else listed[:100]
        case "POST", ["messages"]:
            if not (held.send_messages_in_threads if channel.is_thread else held.send_messages):
                raise ApiError(403, 50013)
            return _create(channel, body).payload()
        case "POST", ["messages", number, "threads"]:
            starter = _find(channel, number)
            if starter.id in hub.channels:
                raise ApiError(400, 160004)
            hub.channels[starter.id] = Channel(starter.id, room)
            return hub.channels[starter.id].payload()
        case _, ["messages", number]:
            return _change(_find(channel, number), method, body)
        case "PUT", ["thread-members", _]:
            return None
    raise NotImplementedError(f"{method} {rest}")


def _find(channel, number):
    message = channel.room.messages.get(int(number))
    if message is None or message.channel is not channel:
        raise ApiError(404, 10008)
    return message


def _create(channel, body):
    message = Message(channel, flags=body.get("flags", 0))
    if not message.flags & PRIVATE:
        if channel.locked:
            raise ApiError(403, 160005)
        channel.archived = False
    channel.room.messages[message.id] = message
    _edit(message, body)
    return message


def _change(message, method, body):
    if method == "DELETE":
        del message.channel.room.messages[_find(message.channel, message.id).id]
        return None
    _edit(message, body)
    return message.payload()


def _edit(message, body):
    _find(message.channel, message.id)
    if message.channel.archived and not message.flags & PRIVATE:
        raise ApiError(400, 50083)
    if "content" in body or body.get("embeds"):
        message.content = body.get("content") or body["embeds"][0]["description"]
    message.components = body.get("components", message.components)
    if "attachments" in body:
        message.record = body.get("record")
    if on_shown := message.channel.room.on_shown:
        on_shown(message)
