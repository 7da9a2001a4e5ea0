"""Says what practice games add to the bot."""

from bot.chat.feature import Feature, Mode
from bot.chat.offers import offers_asked
from bot.features.practice import commands
from bot.features.practice.model import Practice
from bot.features.practice.play.practice import PracticePlay
from bot.features.practice.presenter import PracticePresenter

FEATURE = Feature(
    [commands.routes],
    modes=[Mode(Practice, PracticePlay, PracticePresenter)],
    hears=[offers_asked.heard_by(commands.offer)],
)
