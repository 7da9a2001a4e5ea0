"""The computer players. Importing this package does not import numba."""

from bot.ai.levels import Appraisal, Choice, Level
from bot.ai.players import appraise, choose, is_quick, usual_ms, warm_up
from bot.ai.ultimate.medium import MEDIUM_VERSION, daily_reply
from bot.ai.ultimate.openings import daily_opening

__all__ = [
    "MEDIUM_VERSION",
    "Appraisal",
    "Choice",
    "Level",
    "appraise",
    "choose",
    "daily_opening",
    "daily_reply",
    "is_quick",
    "usual_ms",
    "warm_up",
]
