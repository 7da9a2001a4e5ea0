"""A server on the wire: bare, or furnished as a real one is."""

import msgspec

from bot.chat.permissions import EVERYTHING
from tests.loopback.model import BOT_ID, TEXT_CHANNEL, Channel, member_payload

_CHANNELS, _ROLES, _OVERWRITES = 35, 25, 3
_FIRST_PREFIX = 10**15


def _template(items):
    """Written once, since 20,000 servers are sent at a start. Each `#` becomes an id's prefix."""
    return msgspec.json.encode(list(items))[1:-1]


_MORE_ROLES = _template(
    {
        "id": f"#{number:02}",
        "name": f"Role number {number}",
        "permissions": "1071698660929",
        "position": number,
        "color": 3447003,
        "colors": {"primary_color": 3447003, "secondary_color": None, "tertiary_color": None},
        "hoist": False,
        "managed": False,
        "mentionable": False,
        "icon": None,
        "unicode_emoji": None,
        "flags": 0,
    }
    for number in range(1, _ROLES)
)
_MORE_CHANNELS = _template(
    {
        "id": f"#{_ROLES + number}",
        "type": TEXT_CHANNEL,
        "name": f"channel-number-{number}",
        "topic": f"What members talk about in channel number {number}",
        "position": number,
        "parent_id": None,
        "nsfw": False,
        "rate_limit_per_user": 0,
        "last_message_id": f"#{_ROLES + number}",
        "flags": 0,
        "permission_overwrites": [
            {"id": f"#{1 + (number + each) % (_ROLES - 1):02}", "type": 0}
            | {"allow": "1024", "deny": "2048"}
            for each in range(_OVERWRITES)
        ],
    }
    for number in range(1, _CHANNELS)
)


def fetched(server_id, *, realistic):
    """As REST gives it, with no channels or members."""
    everyone = {"id": str(server_id), "name": "@everyone", "permissions": str(EVERYTHING.value)}
    roles = [everyone, _furnish(_MORE_ROLES, server_id)] if realistic else [everyone]
    return {"id": str(server_id), "name": "Loopback", "owner_id": "1", "roles": roles}


def created(server_id, rooms, *, realistic):
    channels = [Channel(room.id, room).payload() for room in rooms]
    return fetched(server_id, realistic=realistic) | {
        "unavailable": False,
        "member_count": 2,
        "members": [member_payload(BOT_ID)],
        "channels": [*channels, _furnish(_MORE_CHANNELS, server_id)] if realistic else channels,
    }


def _furnish(template, server_id):
    prefix = b"%d" % (_FIRST_PREFIX + server_id % _FIRST_PREFIX)
    return msgspec.Raw(template.replace(b"#", prefix))
