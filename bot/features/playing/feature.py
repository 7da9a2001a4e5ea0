"""Says what playing a game adds to the bot."""

from bot.chat.feature import Feature
from bot.chat.offers import offers_asked
from bot.features.playing.commands import asides, in_game, pad, resuming

FEATURE = Feature(
    [
        *(pad.routes, asides.routes, asides.to_the_board),
        *(in_game.routes, in_game.for_anyone, resuming.routes),
    ],
    hears=[offers_asked.heard_by(resuming.offer)],
)
