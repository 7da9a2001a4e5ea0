"""The ways to play. Each owns its fields, its clock, who sees it and how it can end."""

from bot.model.modes.continuation import Continuation
from bot.model.modes.daily import Daily
from bot.model.modes.match import Match
from bot.model.modes.pairing import Pairing
from bot.model.modes.practice import Practice
from bot.model.modes.puzzle import Puzzle

__all__ = ["Continuation", "Daily", "Match", "Pairing", "Practice", "Puzzle"]
