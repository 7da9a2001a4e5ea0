"""Fills in a channel's payload, which Discord may send in part and discord.py needs whole."""

from typing import Any

from discord import ChannelType
from discord.channel import _threaded_channel_factory

_REQUIRED_FIELDS: dict[str, Any] = {
    "name": "",
    "position": 0,
    "bitrate": 0,
    "user_limit": 0,
    "message_count": 0,
    "member_count": 0,
}
_REQUIRED_OF_A_THREAD = {"parent_id": "0", "owner_id": "0"}
_THREAD_METADATA = {"archived": False, "auto_archive_duration": 0, "archive_timestamp": None}
_THREAD_TYPES = [kind.value for kind in ChannelType if kind.name.endswith("_thread")]


def completed(channel: dict[str, Any], *, is_in_server: bool) -> dict[str, Any]:
    """Return it whole. A kind that discord.py does not know passes for a plain chat."""
    whole = _REQUIRED_FIELDS | {name: each for name, each in channel.items() if each is not None}
    whole.pop("member", None)  # The bot never reads its own membership of a thread.
    if _threaded_channel_factory(whole.get("type", -1))[0] is None:
        whole["type"] = (ChannelType.voice if is_in_server else ChannelType.group).value
    if whole["type"] in _THREAD_TYPES:
        whole["thread_metadata"] = _THREAD_METADATA | whole.get("thread_metadata", {})
        return _REQUIRED_OF_A_THREAD | whole
    return whole
