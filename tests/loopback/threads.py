"""Threads that hang from no message, and a server's list of active threads."""

from dataclasses import dataclass

from tests.loopback import messages
from tests.loopback.model import BOT_ID, THREAD, ApiError, Channel, Message, snowflake

THREAD_CREATED = 18
_LONGEST_NAME = 100


@dataclass(eq=False)
class LoneThread(Channel):
    name: str = ""

    def payload(self):
        return super().payload() | {"name": self.name}


def start_alone(hub, channel, body):
    """Discord says so in the channel, in the bot's name, unless the thread is private."""
    if channel.is_thread:
        raise ApiError(400, 50024)
    if not 0 < len(body["name"]) <= _LONGEST_NAME:
        raise ApiError(400, 50035)
    room, is_private = channel.room, body.get("type") != THREAD
    thread = LoneThread(snowflake(), room, private=is_private, members={BOT_ID}, name=body["name"])
    hub.channels[thread.id] = thread
    if not is_private:
        messages.add(Message(channel, content=thread.name, kind=THREAD_CREATED))
    created = thread.payload() | {"newly_created": True, "member": thread.membership(BOT_ID)}
    hub.events.append((room.server_id, "THREAD_CREATE", created))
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
