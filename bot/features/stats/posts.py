"""Makes the message of /stats."""

from functools import partial

from bot.chat.post import Sketch
from bot.features.stats import wording
from bot.features.stats.model import Stats
from bot.game.model.seat import Player
from bot.pictures import draw_scores


def stats(player: Player, found: Stats) -> Sketch:
    """Show a player's figures, with a chart of the Daily that they have lately played most."""
    counts = {
        family: sum(score is not None for _, score in daily.recent)
        for family, daily in found.dailies.items()
    }
    chart = None
    if any(counts.values()):
        family = max(counts, key=counts.__getitem__)
        chart = partial(draw_scores, family, found.dailies[family].recent)
    return Sketch(wording.message(player, found), chart)
