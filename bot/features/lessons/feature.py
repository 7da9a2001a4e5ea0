"""Says what lessons add to the bot."""

from bot.chat.feature import Feature
from bot.features.lessons import commands

FEATURE = Feature([commands.routes])
