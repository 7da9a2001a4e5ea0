"""Says what the analysis board adds to the bot."""

from bot.chat.feature import Feature
from bot.chat.offers import offers_asked
from bot.features.analysis import commands

FEATURE = Feature([commands.routes], hears=[offers_asked.heard_by(commands.offer)])
