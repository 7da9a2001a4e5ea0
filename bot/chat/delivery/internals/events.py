"""Reads the gateway's events, and keeps as little of them as it can."""

import logging
import traceback
from collections.abc import Callable
from functools import partial
from typing import Any

import discord
from discord.state import AutoShardedConnectionState

from bot.chat.delivery.internals.channels import completed

log = logging.getLogger(__name__)

SESSION_BEGAN = "session_began"
"""The name of the handler that is given a shard's id at its READY or RESUMED."""
_UNREAD_EVENTS = ("CHANNEL_", "THREAD_", "GUILD_ROLE_", "GUILD_UPDATE", "STAGE_INSTANCE_")
_ACCOUNT_INSTALL = 1
_NEWEST_MESSAGE = "newest_message_id"


def newest_message_id(interaction: discord.Interaction[Any]) -> int:
    """Return the id of the newest message in the channel, or 0 if Discord did not say."""
    data: Any = interaction.data
    return int(data.get(_NEWEST_MESSAGE) or 0)


def is_only_on_an_account(interaction: discord.Interaction[Any]) -> bool:
    """discord.py's `is_user_integration` is false for a tap by anyone but the account's owner."""
    return interaction._integration_owners.keys() == {_ACCOUNT_INSTALL}


class LeanState(AutoShardedConnectionState[Any]):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        for event, parse in list(self.parsers.items()):
            if event.startswith(_UNREAD_EVENTS):
                del self.parsers[event]
            elif event != "READY":  # Without that one there is no bot to keep running.
                self.parsers[event] = partial(_parse_or_skip, event, parse)

    def parse_ready(self, data: Any) -> None:
        # discord.py would keep servers that removed the bot while this shard was away.
        for guild in [g for g in self._guilds.values() if g.shard_id == data["shard"][0]]:
            del self._guilds[guild.id]
        super().parse_ready(data)
        self.call_handlers(SESSION_BEGAN, data["shard"][0])

    def parse_resumed(self, data: Any) -> None:
        super().parse_resumed(data)
        self.call_handlers(SESSION_BEGAN, data["__shard_id__"])

    def parse_interaction_create(self, data: Any) -> None:
        channel = completed(data.get("channel") or {}, is_in_server=bool(data.get("guild_id")))
        data["channel"] = channel | {"id": channel.get("id") or data["channel_id"]}
        # discord.py drops this for DMs and groups.
        data.get("data", {})[_NEWEST_MESSAGE] = channel.get("last_message_id")
        super().parse_interaction_create(data)

    def _get_create_guild(self, data: Any) -> discord.Guild:
        bare: Any = {"id": data["id"], "unavailable": False}
        kept = self._add_guild_from_data(bare)
        if data.get("unavailable") is False:
            return kept
        joined = discord.Guild(data=data, state=self)  # Whole, for as long as its welcome takes.
        joined.unavailable = None  # type: ignore[assignment]
        return joined


def _parse_or_skip(event: str, parse: Callable[[Any], None], data: Any) -> None:
    """discord.py ends the process at any error in reading an event."""
    try:
        parse(data)
    except Exception as error:
        # Other errors may quote what a member wrote.
        what = repr(error) if isinstance(error, KeyError) else type(error).__name__
        where = traceback.extract_tb(error.__traceback__)[-1]
        log.error(
            "Skipped an unreadable %s: %s at %s:%s", event, what, where.filename, where.lineno
        )


def picked_member(interaction: discord.Interaction[Any]) -> discord.User | discord.Member | None:
    """Return whoever was picked from a menu of members. discord.py reads that only for a view."""
    data: Any = interaction.data
    resolved = discord.app_commands.Namespace._get_resolved_items(
        interaction, data.get("resolved", {})
    )
    members = (
        each for each in resolved.values() if isinstance(each, discord.User | discord.Member)
    )
    return next(members, None)
