"""Says what settings add to the bot."""

from bot.chat.feature import Feature
from bot.features.settings import deliveries
from bot.features.settings.commands import group, league, preferences, server

FEATURE = Feature(
    [group.routes, server.routes, league.routes, preferences.routes], greet=deliveries.greet
)
