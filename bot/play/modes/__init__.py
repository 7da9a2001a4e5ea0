"""What each mode does as its games are played: who replies, and what an ending records."""

from collections.abc import Callable
from typing import Any

from bot.model.game import Game
from bot.model.modes import Continuation, Daily, Match, Pairing, Practice, Puzzle
from bot.play.modes.daily import DailyPlay
from bot.play.modes.match import MatchPlay
from bot.play.modes.mode_play import ModePlay
from bot.play.modes.pairing import PairingPlay
from bot.play.modes.practice import PracticePlay
from bot.play.modes.puzzle import PuzzlePlay
from bot.play.services import Services

_MODES: dict[type[Game], Callable[[Services, Any], ModePlay[Any]]] = {
    Practice: PracticePlay,
    Continuation: PracticePlay,
    Match: MatchPlay,
    Pairing: PairingPlay,
    Daily: DailyPlay,
    Puzzle: PuzzlePlay,
}


def of(services: Services, game: Game) -> ModePlay[Any]:
    return _MODES[type(game)](services, game)
