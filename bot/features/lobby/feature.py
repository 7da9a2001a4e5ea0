"""Says what /play adds to the bot."""

from bot.chat.feature import Feature
from bot.features.lobby import commands

FEATURE = Feature([commands.routes])
