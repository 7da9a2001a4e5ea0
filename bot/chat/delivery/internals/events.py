"""Reads the gateway's events, and keeps as little of them as it can."""

from typing import Any

import discord
from discord.state import AutoShardedConnectionState

_UNREAD_EVENTS = ("CHANNEL_", "THREAD_", "GUILD_ROLE_", "GUILD_UPDATE", "STAGE_INSTANCE_")
_ACCOUNT_INSTALL = 1
_NEWEST_MESSAGE = "newest_message_id"


def newest_message_id(interaction: discord.Interaction[Any]) -> int:
    """In the interaction's channel. 0 if Discord did not say."""
    data: Any = interaction.data
    return int(data.get(_NEWEST_MESSAGE) or 0)


def is_only_on_an_account(interaction: discord.Interaction[Any]) -> bool:
    """discord.py's `is_user_integration` is false for a tap by anyone but the account's owner."""
    return interaction._integration_owners.keys() == {_ACCOUNT_INSTALL}


class LeanState(AutoShardedConnectionState[Any]):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        for event in [event for event in self.parsers if event.startswith(_UNREAD_EVENTS)]:
            del self.parsers[event]

    def parse_ready(self, data: Any) -> None:
        # discord.py would keep servers that removed the bot while this shard was away.
        for guild in [g for g in self._guilds.values() if g.shard_id == data["shard"][0]]:
            del self._guilds[guild.id]
        super().parse_ready(data)

    def parse_interaction_create(self, data: Any) -> None:
        # discord.py drops this for DMs and groups.
        data.get("data", {})[_NEWEST_MESSAGE] = data.get("channel", {}).get("last_message_id")
        super().parse_interaction_create(data)

    def _get_create_guild(self, data: Any) -> discord.Guild:
        bare: Any = {"id": data["id"], "unavailable": False}
        kept = self._add_guild_from_data(bare)
        if data.get("unavailable") is False:
            return kept
        joined = discord.Guild(data=data, state=self)  # Whole, for as long as its welcome takes.
        joined.unavailable = None  # type: ignore[assignment]
        return joined
