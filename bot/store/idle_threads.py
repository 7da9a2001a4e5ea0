"""Finds a tournament's threads in which no game is being played."""

from bot.model.modes import Pairing
from bot.store import games
from bot.store.database import Reader

_OPEN_GAME_IN = """
    SELECT 1 FROM boards CROSS JOIN games ON id = game_id WHERE ending IS NULL AND channel_id"""


async def best_for(sql: Reader, game: Pairing, limit: int) -> list[int]:
    """Those that its players are already in come first, and then the latest to be used."""
    query = f"""
        SELECT channel_id FROM games INDEXED BY games_by_tournament
        JOIN boards AS played ON game_id = id
        WHERE tournament_id = :tournament AND home_id = :home AND channel_id != home_id
        GROUP BY channel_id HAVING NOT EXISTS ({_OPEN_GAME_IN} = played.channel_id)
        ORDER BY max(:x_id IN (x_id, o_id)) + max(:o_id IN (x_id, o_id)) DESC, max(changed_at) DESC
        LIMIT :limit"""
    known = {
        "tournament": game.tournament_id,
        "home": game.board.home_id,
        **games.seat_columns(game),
        "limit": limit,
    }
    return [row[0] for row in await sql.all(query, known)]


async def is_idle(sql: Reader, thread_id: int) -> bool:
    return await sql.one(f"{_OPEN_GAME_IN} = ?", (thread_id,)) is None
