"""Adds today's tournaments to the announcement, and a member's trophies to /stats."""

from bot.chat.delivery import access
from bot.chat.delivery.messenger import Messenger
from bot.features.tournaments.play import views
from bot.features.tournaments.wording import calendar, news
from bot.game.services import Services
from bot.language.markup import lines


async def todays(via: Messenger, server_id: int, channel_id: int) -> str:
    """One is named only where its channel is as open as the announcement's."""
    found = []
    for each in await views.starting_today(via.services, server_id):
        is_here = each.channel_id == channel_id
        is_named = is_here or await access.is_open_to_all(via.client, server_id, each.channel_id)
        found.append(calendar.today(each, is_named=is_named))
    return lines(*found)


async def trophies(services: Services, server_id: int, player_id: int) -> str:
    return news.trophies(await views.trophies(services, server_id, player_id))
