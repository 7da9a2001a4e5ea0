"""Says what reviews add to the bot."""

from bot.chat.feature import Feature, Mode
from bot.features.practice.play.practice import PracticePlay
from bot.features.study import commands
from bot.features.study.model.studied import Continuation
from bot.features.study.presenter import ContinuationPresenter

FEATURE = Feature(
    [commands.routes], modes=[Mode(Continuation, PracticePlay, ContinuationPresenter)]
)
