"""Finds who is playing whom in a tournament, and where."""

from bot.features.tournaments.model.pairing import LeagueGame, Pairing
from bot.features.tournaments.model.view import GameUnderWay
from bot.game.model.game import Ending, Game
from bot.game.store import games as stored_games
from bot.storage.database import Reader, unstamp

_GAMES_REMEMBERED = 2000
_OPEN_GAME_IN = """
    SELECT 1 FROM boards CROSS JOIN games ON id = game_id WHERE ending IS NULL AND channel_id"""


async def earlier_forfeits(sql: Reader, game: Pairing) -> list[Game]:
    """Return the games of its tournament that its loser had already given up to its winner."""
    return await stored_games.where(
        sql,
        f"""
        (x_id = :x_id AND o_id = :o_id AND winner = :winner
            OR x_id = :o_id AND o_id = :x_id AND winner != :winner)
        AND tournament_id = :tournament AND ending IN ('{Ending.RESIGNED}', '{Ending.TIMED_OUT}')
        AND rowid < (SELECT rowid FROM games WHERE id = :game)""",
        {
            **stored_games.seat_columns(game),
            "winner": game.winner,
            "tournament": game.tournament_id,
            "game": game.id,
        },
    )


async def under_way(sql: Reader, server_id: int) -> list[GameUnderWay]:
    """Return the games of all its tournaments, since a cancelled one's go on."""
    query = f"""
        SELECT id, x_id, o_id, tournament_id, kind = '{LeagueGame.mode}', started_at,
            channel_id, message_id
        FROM games INDEXED BY open_games_by_server CROSS JOIN boards ON game_id = id
        WHERE ending IS NULL AND games.server_id = ? AND tournament_id NOT NULL"""
    return [
        GameUnderWay(game_id, x_id, o_id, tournament_id, bool(is_league), unstamp(started), *where)
        for game_id, x_id, o_id, tournament_id, is_league, started, *where in await sql.all(
            query, (server_id,)
        )
    ]


async def wins_of(sql: Reader, tournament_id: str, player_id: int) -> list[Game]:
    """Return them from the latest back."""
    condition = """tournament_id = :tournament AND winner NOT NULL
        AND iif(winner = 'X', x_id, o_id) = :player ORDER BY changed_at DESC"""
    return await stored_games.where(
        sql, condition, {"tournament": tournament_id, "player": player_id}
    )


async def latest(sql: Reader, tournament_id: str) -> list[tuple[int, int]]:
    """Return the ids of X and O, oldest first."""
    query = "SELECT x_id, o_id FROM games WHERE tournament_id = ? ORDER BY rowid DESC LIMIT ?"
    rows = await sql.all(query, (tournament_id, _GAMES_REMEMBERED))
    return [(row[0], row[1]) for row in reversed(rows)]


async def idle_threads_for(sql: Reader, game: Pairing, limit: int) -> list[int]:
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
        **stored_games.seat_columns(game),
        "limit": limit,
    }
    return [row[0] for row in await sql.all(query, known)]


async def is_idle(sql: Reader, thread_id: int) -> bool:
    return await sql.one(f"{_OPEN_GAME_IN} = ?", (thread_id,)) is None
