"""Adds today's tournaments to the announcement, and a member's trophies to /stats."""

from typing import Any

import discord

from bot.chat.delivery.messenger import Messenger
from bot.chat.delivery.requests import unless_refused
from bot.features.tournaments.play import views
from bot.features.tournaments.wording import calendar, news
from bot.game.services import Services
from bot.language.markup import lines


async def todays(via: Messenger, server_id: int, channel_id: int) -> str:
    """One is named only where its channel is as open as the announcement's."""
    found = []
    for each in await views.starting_today(via.services, server_id):
        is_named = each.channel_id == channel_id or await _is_open_to_all(via, each.channel_id)
        found.append(calendar.today(each, is_named=is_named))
    return lines(*found)


async def trophies(services: Services, server_id: int, player_id: int) -> str:
    return news.trophies(await views.trophies(services, server_id, player_id))


async def _is_open_to_all(via: Messenger, channel_id: int) -> bool:
    channel: Any = await unless_refused(via.client.http.get_channel(channel_id))
    overwrites = channel.get("permission_overwrites") if channel else None
    if overwrites is None:  # It is a thread, or is hidden from the bot.
        return False
    return not any(discord.Permissions(int(each["deny"])).view_channel for each in overwrites)
