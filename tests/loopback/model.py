"""What the loopback Discord holds, and how it is written on the wire."""

import asyncio
import itertools
import time
from dataclasses import dataclass, field

from discord.utils import DISCORD_EPOCH

from bot.chat.permissions import EVERYTHING

BOT_ID = 900_000_000_000_000_001
TOKEN = "loopback.test.token"
TEXT_CHANNEL, THREAD = 0, 11
COMMAND, TAP = 2, 3
PRIVATE = 64
_STAMP = "2026-01-01T00:00:00+00:00"
_PICTURE = {"id": "1", "filename": "board.png", "size": 1, "url": "", "proxy_url": ""}
_counter = itertools.count()


def snowflake():
    return (int(time.time() * 1000) - DISCORD_EPOCH << 22) + next(_counter) % 2**22


class ApiError(Exception):
    def __init__(self, status, code):
        self.status, self.code = status, code


def user_payload(user_id):
    name = f"member{user_id % 10_000}"
    return {
        "id": str(user_id),
        "username": name,
        "discriminator": "0",
        "avatar": None,
        "bot": user_id == BOT_ID,
    }


def member_payload(user_id):
    return {
        "user": user_payload(user_id),
        "roles": [],
        "joined_at": _STAMP,
        "flags": 0,
        "permissions": str(EVERYTHING.value),
    }


@dataclass(eq=False)
class Room:
    """A text channel and its threads. One table uses it, so a fault can be aimed at that table."""

    server_id: int
    id: int = field(default_factory=snowflake)
    messages: dict = field(default_factory=dict)
    permissions: int = EVERYTHING.value
    calls: list = field(default_factory=list)
    """The kind of each call that the bot has made here."""
    fault: object = None
    on_shown: object = None


@dataclass(eq=False)
class Channel:
    id: int
    room: Room
    archived: bool = False
    locked: bool = False
    deleted: bool = False

    @property
    def is_thread(self):
        return self.id != self.room.id

    def payload(self):
        common = {"id": str(self.id), "guild_id": str(self.room.server_id), "name": "games"}
        if not self.is_thread:
            return common | {"type": TEXT_CHANNEL, "position": 0, "permission_overwrites": []}
        return common | {
            "type": THREAD,
            "parent_id": str(self.room.id),
            "owner_id": str(BOT_ID),
            "message_count": 0,
            "member_count": 0,
            "thread_metadata": {
                "archived": self.archived,
                "locked": self.locked,
                "auto_archive_duration": 10080,
                "archive_timestamp": _STAMP,
            },
        }


@dataclass(eq=False)
class Message:
    channel: Channel
    id: int = field(default_factory=snowflake)
    flags: int = 0
    content: str = ""
    components: list = field(default_factory=list)
    record: str | None = None
    """From its picture."""

    @property
    def taps(self):
        """The id of everything that can be tapped or chosen."""
        return [
            option.get("value") or option["custom_id"]
            for row in self.components
            for control in row["components"]
            if not control.get("disabled")
            for option in control.get("options", [control])
        ]

    def tap_for(self, action):
        return next((tap for tap in self.taps if tap.split(":")[1] == action), None)

    def payload(self):
        return {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "author": user_payload(BOT_ID),
            "content": self.content,
            "components": self.components,
            "flags": self.flags,
            "type": 0,
            "timestamp": _STAMP,
            "edited_timestamp": None,
            "tts": False,
            "pinned": False,
            "mention_everyone": False,
            "attachments": [_PICTURE] if self.record else [],
            **{name: [] for name in ("mentions", "mention_roles", "embeds")},
        }


@dataclass(eq=False)
class Interaction:
    channel: Channel
    original: Message | None
    id: int = field(default_factory=snowflake)
    acknowledged_at: float | None = None
    acknowledged: asyncio.Event = field(default_factory=asyncio.Event)
    replies: list = field(default_factory=list)

    @property
    def said(self):
        return " ".join(reply.content for reply in self.replies)


def server_payload(server_id, rooms):
    everyone = {"id": str(server_id), "name": "@everyone", "permissions": str(EVERYTHING.value)}
    return {
        "id": str(server_id),
        "name": "Loopback",
        "owner_id": "1",
        "unavailable": False,
        "member_count": 2,
        "roles": [everyone],
        "members": [member_payload(BOT_ID)],
        "channels": [Channel(room.id, room).payload() for room in rooms],
    }
