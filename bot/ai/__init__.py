"""Holds the computer players. Importing this package does not import numba."""

from bot.ai.answers import Appraisal, Choice, Valuation, Worth
from bot.ai.openings import daily_opening
from bot.ai.players import (
    appraise,
    choose,
    daily_reply,
    daily_version,
    is_quick,
    once_warm,
    usual_ms,
    warm_up,
)
from bot.ai.proofs import Proof
from bot.ai.ultimate.medium import MEDIUM_VERSION
from bot.ai.values import value_moves
from bot.rules.levels import Level

__all__ = [
    "MEDIUM_VERSION",
    "Appraisal",
    "Choice",
    "Level",
    "Proof",
    "Valuation",
    "Worth",
    "appraise",
    "choose",
    "daily_opening",
    "daily_reply",
    "daily_version",
    "is_quick",
    "once_warm",
    "usual_ms",
    "value_moves",
    "warm_up",
]
