"""/settings, for members with Manage Server."""

from bot.chat.commands.settings import league, server
from bot.chat.commands.settings.group import routes

__all__ = ["league", "routes", "server"]
