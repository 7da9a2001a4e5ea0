"""Says what /stats adds to the bot."""

from bot.chat.feature import Feature
from bot.features.stats import commands

FEATURE = Feature([commands.routes])
