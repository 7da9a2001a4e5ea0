"""Making, changing and deleting messages, by either kind of token."""

import re

from tests.loopback.limits import Limited
from tests.loopback.model import LOADING, PRIVATE, ApiError, Message

_OLD_EDIT_WAIT = 4


def find(channel, number):
    message = channel.room.messages.get(int(number))
    if message is None or message.channel is not channel:
        raise ApiError(404, 10008)
    return message


def create(channel, body, installer_id=None):
    _check_writable(channel, body)
    message = Message(channel, flags=body.get("flags", 0), installer_id=installer_id)
    if not message.flags & PRIVATE:
        if channel.locked:
            raise ApiError(403, 160005)
        channel.archived = False
        message.pinged = _pinged_by(body)
    _write(add(message), body)
    return message


def add(message):
    message.channel.room.messages[message.id] = message
    if not message.flags & PRIVATE:
        message.channel.last_message_id = message.id
    return message


def change(message, method, body):
    find(message.channel, message.id)
    if method == "DELETE":
        del message.channel.room.messages[message.id]
        return None
    if method == "PATCH":
        if message.is_old:
            raise Limited("shared", _OLD_EDIT_WAIT, code=30046)
        edit(message, body)
    return message.payload()


def edit(message, body):
    find(message.channel, message.id)
    if message.channel.archived and not message.flags & PRIVATE:
        raise ApiError(400, 50083)
    _check_writable(message.channel, body)
    message.flags &= ~LOADING
    message.edits += 1
    _write(message, body)


def _check_writable(channel, body):
    if channel.deleted:
        raise ApiError(404, 10003)
    if channel.room.uploads_are_limited and body.get("has_upload"):
        raise ApiError(403, 400001)


def _pinged_by(body):
    content = body.get("content") or ""
    allowed = body.get("allowed_mentions", {"parse": ["users", "everyone"]})
    kinds, named = allowed.get("parse", ()), set(map(int, allowed.get("users", ())))
    mentioned = dict.fromkeys(map(int, re.findall(r"<@!?(\d+)>", content)))
    pinged = [user for user in mentioned if "users" in kinds or user in named]
    if "everyone" in kinds and re.search("@(everyone|here)", content):
        pinged.append("everyone")
    return tuple(pinged)


def _write(message, body):
    if "content" in body or body.get("embeds"):
        embed = (body.get("embeds") or [{}])[0]
        message.content = body.get("content") or embed.get("description", "")
    message.components = body.get("components", message.components)
    if "attachments" in body and (body.get("has_upload") or not body["attachments"]):
        message.record = body.get("record")
    if on_shown := message.channel.room.on_shown:
        on_shown(message)
