"""The computer players. Importing this package does not import numba."""

from bot.ai.levels import Appraisal, Choice, Level
from bot.ai.players import choose, is_quick, usual_ms, warm_up
from bot.ai.ultimate.medium import MEDIUM_VERSION, daily_reply

__all__ = [
    "MEDIUM_VERSION",
    "Appraisal",
    "Choice",
    "Level",
    "choose",
    "daily_reply",
    "is_quick",
    "usual_ms",
    "warm_up",
]
