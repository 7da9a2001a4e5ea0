"""Says what puzzles add to the bot."""

from bot.chat.feature import Feature, Mode
from bot.chat.offers import offers_asked
from bot.features.puzzles import commands
from bot.features.puzzles.model import Puzzle
from bot.features.puzzles.play import choosing, mode
from bot.features.puzzles.presenter import PuzzlePresenter
from bot.game import events, gate

FEATURE = Feature(
    [commands.routes],
    modes=[Mode(Puzzle, mode.PuzzlePlay, PuzzlePresenter)],
    hears=[
        events.game_ended.heard_by(mode.record_ending),
        gate.engine_asked.heard_by(choosing.guarded),
        offers_asked.heard_by(commands.offer),
    ],
)
