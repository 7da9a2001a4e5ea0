"""What the loopback Discord holds, and how it is written on the wire."""

import asyncio
import itertools
import time
from collections import deque
from dataclasses import dataclass, field

from discord import Permissions
from discord.utils import DISCORD_EPOCH

from bot.chat.permissions import EVERYTHING
from tests.loopback.places import Place

BOT_ID = 900_000_000_000_000_001
TOKEN = "loopback.test.token"
TEXT_CHANNEL, DM, GROUP_DM, ANNOUNCEMENTS = 0, 1, 3, 5
ANNOUNCEMENT_THREAD, THREAD, PRIVATE_THREAD = 10, 11, 12
ORDINARY, MEMBER_ADDED = 0, 1
COMMAND, TAP, AUTOCOMPLETE, FORM = 2, 3, 4, 5
HAS_THREAD, PRIVATE, LOADING = 32, 64, 128
_CALLS_KEPT = 100
_EXTERNAL_APPS = Permissions(use_external_apps=True).value
_MANAGE_SERVER = Permissions(manage_guild=True).value
_STAMP = "2026-01-01T00:00:00+00:00"
_PICTURE = {"id": "1", "filename": "board.png", "size": 1, "url": "", "proxy_url": ""}
_counter = itertools.count()
_ALREADY_SET = asyncio.Event()
_ALREADY_SET.set()


def snowflake():
    return (int(time.time() * 1000) - DISCORD_EPOCH << 22) + next(_counter) % 2**22


class ApiError(Exception):
    def __init__(self, status, code):
        self.status, self.code = status, code
        self.details, self.headers = {}, {}


class InvalidBody(ApiError):
    def __init__(self, path, message):
        super().__init__(400, 50035)
        errors = {"_errors": [{"code": "INVALID", "message": message}]}
        for name in reversed(path.split(".")):
            errors = {name: errors}
        self.details = {"message": "Invalid Form Body", "errors": errors}


class Futile(ApiError):
    """A refusal that the bot knew enough to foresee."""


def user_payload(user_id):
    name = f"member{user_id % 10_000}"
    return {
        "id": str(user_id),
        "username": name,
        "discriminator": "0",
        "avatar": None,
        "bot": user_id == BOT_ID,
    }


def member_payload(user_id, permissions=EVERYTHING.value):
    return {
        "user": user_payload(user_id),
        "roles": [],
        "joined_at": _STAMP,
        "flags": 0,
        "permissions": str(permissions),
    }


@dataclass(slots=True)
class Call:
    kind: str
    route: str
    path: str
    at: float
    record: str | None = None
    """From the picture that it carried."""
    status: int | None = None
    answered_at: float | None = None


@dataclass(eq=False)
class Room:
    """A text channel and its threads. One table uses it, so a fault can be aimed at that table."""

    server_id: int
    place: Place = Place.SERVER
    id: int = field(default_factory=snowflake)
    messages: dict = field(default_factory=dict)
    permissions: int = EVERYTHING.value
    hidden_from: frozenset = frozenset()
    """Members who cannot see it."""
    managers: frozenset = frozenset()
    without_external_apps: frozenset = frozenset()
    """Members to whom an account's app can answer only in private."""
    uploads_are_limited: bool = False
    upload_seconds: float = 0
    """How much later than other calls one with a picture arrives."""
    kind: int = TEXT_CHANNEL
    threads_limited_until: float = 0
    told_channel: object = None
    """Is passed the channel that an interaction would carry, and returns what it does carry."""
    calls: deque = field(default_factory=lambda: deque(maxlen=_CALLS_KEPT))
    """The latest that the bot has made here."""
    acted_at: dict = field(default_factory=dict)
    """By member, when they last tapped or used a command here, by the wall clock."""
    fault: object = None
    on_shown: object = None
    on_request: object = None
    """Is passed the path and the body of each request about it, as one text."""

    @property
    def last_actor(self):
        return max(self.acted_at, key=self.acted_at.get, default=None)

    @property
    def thread_kind(self):
        return ANNOUNCEMENT_THREAD if self.kind == ANNOUNCEMENTS else THREAD

    def hide_from_bot(self, is_hidden=True):
        self.permissions = 0 if is_hidden else EVERYTHING.value

    def limit_threads(self, seconds):
        """No header warns of this limit."""
        self.threads_limited_until = time.perf_counter() + seconds

    def overwrites(self):
        held = {BOT_ID: self.permissions} | dict.fromkeys(self.hidden_from, 0)
        return [
            {"id": str(who), "type": 1, "allow": str(has), "deny": str(EVERYTHING.value & ~has)}
            for who, has in held.items()
            if has != EVERYTHING.value
        ]

    def member(self, user_id):
        held = EVERYTHING.value | _EXTERNAL_APPS * (user_id not in self.without_external_apps)
        held |= _MANAGE_SERVER * (user_id in self.managers)
        return member_payload(user_id, 0 if user_id in self.hidden_from else held)


@dataclass(eq=False)
class Channel:
    id: int
    room: Room
    archived: bool = False
    locked: bool = False
    deleted: bool = False
    private: bool = False
    name: str = "games"
    renamed_at: list = field(default_factory=list)
    members: set = field(default_factory=set)
    last_message_id: int | None = None
    """It stays when that message is deleted."""

    @property
    def is_thread(self):
        return self.id != self.room.id

    def payload(self):
        last = self.last_message_id
        common = {"id": str(self.id), "last_message_id": last and str(last)}
        if self.room.place is Place.FRIENDS_DM:
            return common | {"type": DM}
        if self.room.place is Place.GROUP:
            return common | {"type": GROUP_DM, "name": None, "icon": None, "owner_id": "1"}
        common |= {"guild_id": str(self.room.server_id), "name": self.name}
        if not self.is_thread:
            overwrites = self.room.overwrites()
            return common | {
                "type": self.room.kind,
                "position": 0,
                "permission_overwrites": overwrites,
            }
        return common | {
            "type": PRIVATE_THREAD if self.private else self.room.thread_kind,
            "parent_id": str(self.room.id),
            "owner_id": "1" if self.private else str(BOT_ID),
            "message_count": 0,
            "member_count": 0,
            "thread_metadata": {
                "archived": self.archived,
                "locked": self.locked,
                "auto_archive_duration": 10080,
                "archive_timestamp": _STAMP,
            },
        }

    def membership(self, user_id):
        return {"id": str(self.id), "user_id": str(user_id), "join_timestamp": _STAMP, "flags": 0}


@dataclass(eq=False, slots=True)
class Message:
    channel: Channel
    id: int = field(default_factory=snowflake)
    flags: int = 0
    content: str = ""
    components: list = field(default_factory=list)
    record: str | None = None
    """From its picture."""
    pinged: tuple = ()
    """Whom sending it really notified: members' ids, or "everyone"."""
    is_old: bool = False
    """Over an hour old, with no edits left to it."""
    edits: int = 0
    author_id: int = BOT_ID
    kind: int = ORDINARY
    installer_id: int | None = None
    """Whose command it goes back to. Their account's app answers its buttons, whoever taps."""
    _parsed: tuple = (None, ())

    @property
    def taps(self):
        """The id of everything that can be tapped or chosen."""
        if self._parsed[0] is not self.components:
            taps = [
                option.get("value") or option["custom_id"]
                for row in self.components
                for control in row["components"]
                if not control.get("disabled") and "url" not in control
                for option in control.get("options", [control])
            ]
            self._parsed = self.components, taps
        return self._parsed[1]

    @property
    def menu_of_two(self):
        """The id of a menu that takes two picks, if it has one."""
        controls = (control for row in self.components for control in row["components"])
        return next((each["custom_id"] for each in controls if each.get("min_values") == 2), None)

    def tap_for(self, action):
        return next((tap for tap in self.taps if tap.split(":")[1] == action), None)

    def payload(self):
        return {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "author": user_payload(self.author_id),
            "content": self.content,
            "components": self.components,
            "flags": self.flags,
            "type": self.kind,
            "timestamp": _STAMP,
            "edited_timestamp": _STAMP if self.edits else None,
            "tts": False,
            "pinned": False,
            "mention_everyone": False,
            "attachments": [_PICTURE] if self.record else [],
            **{name: [] for name in ("mentions", "mention_roles", "embeds")},
        }


@dataclass(eq=False, slots=True)
class Interaction:
    channel: Channel
    original: Message | None
    user_id: int
    installer_id: int
    id: int = field(default_factory=snowflake)
    asked_at: float = field(default_factory=time.perf_counter)
    answered_at: float | None = None
    """When the bot's first answer reached the socket, with no simulated latency."""
    acknowledged_at: float | None = None
    """When Discord took an answer. It takes none that is late."""
    acknowledged: asyncio.Event = field(default_factory=asyncio.Event)
    replies: list = field(default_factory=list)
    follow_ups: int = 0
    form: dict | None = None
    is_revoked: bool = False
    """Its token died before its time."""

    @property
    def said(self):
        return " ".join(reply.content for reply in self.replies)

    def acknowledge(self):
        self.acknowledged_at = time.perf_counter()
        self.acknowledged.set()
        self.acknowledged = _ALREADY_SET  # An event is most of what a live token would weigh.
