"""Says what blocking adds to the bot."""

from bot.chat.feature import Feature
from bot.features.blocks import commands, play
from bot.game import events

FEATURE = Feature([commands.routes], hears=[events.member_forgotten.heard_by(play.forget)])
