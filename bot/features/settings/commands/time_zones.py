"""Takes a typed time zone, for a server or for a member."""

import asyncio
from collections.abc import Callable
from zoneinfo import ZoneInfo

from bot.chat import options
from bot.chat.delivery.reply import Interaction, Reply
from bot.chat.taps import Tap
from bot.features.settings import zones
from bot.features.settings.posts import choice_of_zones
from bot.game.model import limits


async def find_or_ask(reply: Reply, typed: str, tap: Callable[[str], Tap]) -> ZoneInfo | None:
    """If it could mean several, offer a menu of those taps and return None."""
    meanings = await asyncio.to_thread(zones.find, typed)
    if len(meanings) == 1:
        return meanings[0].zone
    await reply.private(choice_of_zones(meanings, tap, reply.services.now()))
    return None


async def suggest(_: Interaction, typed: str) -> list[options.Choice]:
    if len(typed) > limits.LONGEST_INPUT:
        return []  # No choice can hold it, and part of it may mean something else.
    suggestions = await asyncio.to_thread(zones.suggest, typed, options.MOST_CHOICES)
    return [options.Choice(name=label, value=value) for label, value in suggestions]
