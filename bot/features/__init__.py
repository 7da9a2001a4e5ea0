"""Each feature is a folder, whose `feature.py` says what it adds. Nothing below imports one."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bot.chat.feature import Feature

NAMES = (
    "lobby",
    "playing",
    "practice",
    "blocks",
    "matches",
    "team",
    "league",
    "daily",
    "puzzles",
    "tournaments",
    "study",
    "analysis",
    "lessons",
    "stats",
    "settings",
    "privacy",
)


@cache
def load() -> list["Feature"]:
    """Import and install them. Until then, one's model can be used without discord.py."""
    features = [import_module(f"{__name__}.{name}.feature").FEATURE for name in NAMES]
    for feature in features:
        feature.install()
    return features
