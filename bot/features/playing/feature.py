"""Says what playing a game adds to the bot."""

from bot.chat.feature import Feature
from bot.features.playing.commands import in_game, pad, resuming

FEATURE = Feature([pad.routes, in_game.routes, in_game.for_anyone, resuming.routes])
