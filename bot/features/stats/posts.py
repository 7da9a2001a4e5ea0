"""Makes the message of /stats."""

from bot.chat.post import Post
from bot.features.stats import wording
from bot.features.stats.model import Stats
from bot.game.model.seat import Player
from bot.pictures import draw_scores


def stats(player: Player, found: Stats) -> Post:
    """Show a player's figures, with a chart of the Daily that they have lately played most."""
    counts = {
        family: sum(score is not None for _, score in daily.recent)
        for family, daily in found.dailies.items()
    }
    chart = None
    if any(counts.values()):
        family = max(counts, key=counts.__getitem__)
        chart = draw_scores(family, found.dailies[family].recent)
    return Post(wording.message(player, found), chart)
