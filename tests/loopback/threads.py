"""Making and changing threads, and a server's list of the active ones."""

import time

from tests.loopback import messages
from tests.loopback.limits import Limited
from tests.loopback.model import (
    BOT_ID,
    HAS_THREAD,
    PRIVATE_THREAD,
    ApiError,
    Channel,
    InvalidBody,
    Message,
    snowflake,
)

THREAD_CREATED = 18
_LONGEST_NAME = 100
_MOST_RENAMINGS, _RENAMING_SECONDS = 2, 600


def start_from(hub, starter):
    room = starter.channel.room
    _check_can_hold_another(starter.channel)
    if starter.id in hub.channels:
        raise ApiError(400, 160004)
    starter.flags |= HAS_THREAD
    return _add(hub, Channel(starter.id, room, members={BOT_ID}))


def start_alone(hub, channel, body):
    """Discord says so in the channel, in the bot's name, unless the thread is private."""
    _check_can_hold_another(channel)
    room, kind = channel.room, body.get("type", PRIVATE_THREAD)
    if kind not in (room.thread_kind, PRIVATE_THREAD):
        raise InvalidBody("type", f"Value must be one of {{{room.thread_kind}}}.")
    thread = Channel(snowflake(), room, members={BOT_ID}, name=_name_in(body))
    thread.private = kind == PRIVATE_THREAD
    if not thread.private:
        messages.add(Message(channel, content=thread.name, kind=THREAD_CREATED))
    return _add(hub, thread)


def change(thread, body):
    if thread.locked:
        raise ApiError(403, 160005)
    if "name" in body:
        now = time.perf_counter()
        recent = [at for at in thread.renamed_at if at > now - _RENAMING_SECONDS]
        if len(recent) == _MOST_RENAMINGS:
            raise Limited("shared", recent[0] + _RENAMING_SECONDS - now)
        thread.name, thread.renamed_at = _name_in(body), [*recent, now]
    thread.archived = body.get("archived", thread.archived)
    return thread.payload()


def _check_can_hold_another(channel):
    if channel.is_thread:
        raise ApiError(400, 50024)
    if (seconds := channel.room.threads_limited_until - time.perf_counter()) > 0:
        raise Limited("shared", seconds)


def _name_in(body):
    if not 0 < len(body["name"]) <= _LONGEST_NAME:
        raise InvalidBody("name", f"Must be between 1 and {_LONGEST_NAME} in length.")
    return body["name"]


def _add(hub, thread):
    hub.channels[thread.id] = thread
    created = thread.payload() | {"newly_created": True, "member": thread.membership(BOT_ID)}
    hub.events.append((thread.room.server_id, "THREAD_CREATE", created))
    return thread.payload()


def active_in(hub, server_id):
    """Newest first."""
    active = [
        channel
        for channel in reversed(hub.channels.values())
        if channel.is_thread and channel.room.server_id == server_id
        if not (channel.archived or channel.deleted)
        if BOT_ID in channel.members or not channel.private
    ]
    return {
        "threads": [thread.payload() for thread in active],
        "members": [thread.membership(BOT_ID) for thread in active if BOT_ID in thread.members],
    }
