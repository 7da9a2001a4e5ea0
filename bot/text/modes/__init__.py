"""The registry of each mode's wording."""

from typing import Any

from bot.model.game import Game
from bot.model.modes import Continuation, Daily, Match, Pairing, Practice, Puzzle
from bot.text.modes.continuation import ContinuationWording
from bot.text.modes.daily import DailyWording
from bot.text.modes.match import MatchWording
from bot.text.modes.mode_wording import ModeWording
from bot.text.modes.pairing import PairingWording
from bot.text.modes.practice import PracticeWording
from bot.text.modes.puzzle import PuzzleWording

_WORDINGS: dict[type[Game], type[ModeWording[Any]]] = {
    Practice: PracticeWording,
    Continuation: ContinuationWording,
    Match: MatchWording,
    Pairing: PairingWording,
    Daily: DailyWording,
    Puzzle: PuzzleWording,
}


def of(game: Game) -> ModeWording[Any]:
    return _WORDINGS[type(game)](game)
