"""Reads a member's finished games, as far as whoever asks may see them."""

from collections.abc import AsyncIterator

from bot.features.study.model.history import GAMES_ON_A_PAGE, MOST_EXPORTED, HistoryPage, pages_for
from bot.features.study.store import history
from bot.game.model import days
from bot.game.model.game import Game
from bot.game.model.location import Location
from bot.game.model.seat import Player
from bot.game.services import Services
from bot.game.store import members

_READ_AT_ONCE = 20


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


async def every_game(
    services: Services, here: Location, player_id: int, viewer_id: int
) -> AsyncIterator[Game]:
    """Yield them from the newest. They are read a few at a time, so that others' moves go on."""
    sql, since = services.db.reader, days.earliest_current(services.now())
    asked = history.HistoryQuery(player_id, viewer_id, here.server_id, here.channel_id, since)
    game_ids = await history.newest_ids(sql, asked, MOST_EXPORTED)
    for start in range(0, len(game_ids), _READ_AT_ONCE):
        for game in await history.with_ids(sql, game_ids[start : start + _READ_AT_ONCE]):
            yield game
