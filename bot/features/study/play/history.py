"""Reads a member's finished games, as far as whoever asks may see them."""

from bot.features.study.model import GAMES_ON_A_PAGE, HistoryPage, pages_for
from bot.features.study.store import history
from bot.game.model import days
from bot.game.model.seat import Player
from bot.game.services import Services
from bot.game.store import members


async def read(
    services: Services, server_id: int, channel_id: int, player: Player, viewer_id: int, number: int
) -> HistoryPage:
    sql, current_from = services.db.reader, days.earliest_current(services.now())
    asked = history.HistoryQuery(player.id, viewer_id, server_id, channel_id, current_from)
    total = await history.count(sql, asked)
    number = max(0, min(number, pages_for(total) - 1))
    found = await history.newest(sql, asked, GAMES_ON_A_PAGE, number * GAMES_ON_A_PAGE)
    if not player.name:  # A button has no room for one.
        met = (each.name for game in found for each in game.people if each.id == player.id)
        name = await members.name_of(sql, server_id, player.id) or next(met, "")
        player = Player(player.id, name)
    return HistoryPage(player, number, total, found)
