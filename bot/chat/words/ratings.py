"""Words a rating, of matches or of puzzles."""

from collections.abc import Iterable

from bot.game.model.ratings import is_provisional
from bot.language import _


def rating(mu: float, sigma: float) -> str:
    return f"{round(mu)}{'?' * is_provisional(sigma)}"


def about_provisional(sigmas: Iterable[float]) -> str:
    """Explain the ? of a rating, if any of these has one."""
    if any(map(is_provisional, sigmas)):
        return _("? marks a provisional rating, which needs more results to settle.")
    return ""
