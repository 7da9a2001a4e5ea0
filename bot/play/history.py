"""Reading a member's finished games, as far as whoever asks may see them."""

from bot.model import days
from bot.model.history import GAMES_ON_A_PAGE, HistoryPage, pages_for
from bot.model.player import Player
from bot.play.services import Services
from bot.store import history


async def read(
    services: Services, server_id: int, player: Player, viewer_id: int, number: int
) -> HistoryPage:
    sql = services.db.reader
    sight = history.Sight(player.id, viewer_id, server_id, days.earliest_current(services.now()))
    total = await history.count(sql, sight)
    number = max(0, min(number, pages_for(total) - 1))
    found = await history.newest(sql, sight, GAMES_ON_A_PAGE, number * GAMES_ON_A_PAGE)
    # A button has no room for a name.
    known = (each for game in found for each in game.people if each.id == player.id)
    return HistoryPage(player if player.name else next(known, player), number, total, found)
