"""Says what puzzles add to the bot."""

from bot.chat.delivery.deliveries import without_discord
from bot.chat.feature import Feature, Mode
from bot.chat.offers import offers_asked
from bot.features.puzzles import commands
from bot.features.puzzles.model import OwnPuzzle, Puzzle, PuzzleJob
from bot.features.puzzles.play import choosing, mode, own
from bot.features.puzzles.presenter import OwnPuzzlePresenter, PuzzlePresenter
from bot.game import events, gate

FEATURE = Feature(
    [commands.routes],
    modes=[
        Mode(Puzzle, mode.PuzzlePlay, PuzzlePresenter),
        Mode(OwnPuzzle, mode.PuzzlePlay, OwnPuzzlePresenter),
    ],
    jobs={PuzzleJob.SEARCH: without_discord(own.search_in_background)},
    hears=[
        events.game_ended.heard_by(mode.record_ending),
        events.game_ended.heard_by(own.record_ending),
        events.member_forgotten.heard_by(own.forget),
        gate.engine_asked.heard_by(choosing.guarded),
        offers_asked.heard_by(commands.offer),
    ],
)
