"""Stores which of a member's games have been searched for missed wins, and those found."""

from collections.abc import Iterable
from datetime import datetime

from bot.game.model.game import Game
from bot.storage.database import Reader, Transaction, stamp

_GAMES_SEARCHED = 200


async def has_asked(sql: Reader, player_id: int) -> bool:
    query = "SELECT 1 FROM searched_games WHERE player_id = ?"
    return await sql.one(query, (player_id,)) is not None


async def next_to_search(sql: Reader, player_id: int) -> str | None:
    """Return the id of the newest that is left, of their latest games."""
    query = f"""
        SELECT id FROM (
            SELECT id, changed_at FROM games
            WHERE (x_id = :player OR o_id = :player) AND ending NOT NULL AND par IS NULL
            ORDER BY changed_at DESC LIMIT {_GAMES_SEARCHED}
        ) WHERE id NOT IN (SELECT game_id FROM searched_games WHERE player_id = :player)
        ORDER BY changed_at DESC LIMIT 1"""
    game_id: str | None = await sql.value(query, {"player": player_id})
    return game_id


async def set_searched(sql: Transaction, player_id: int, game_id: str) -> bool:
    """Return False, having stored nothing, if they have been erased from that game meanwhile."""
    query = """
        REPLACE INTO searched_games
        SELECT :player, id FROM games WHERE id = :game AND :player IN (x_id, o_id)"""
    return await sql.changes_a_row(query, {"player": player_id, "game": game_id})


async def add(
    sql: Transaction, player_id: int, game: Game, found: Iterable[tuple[str, int]]
) -> None:
    await sql.run_many(
        "INSERT OR IGNORE INTO missed_wins VALUES (?, ?, ?, ?, 0)",
        [(player_id, record, turns, stamp(game.changed_at)) for record, turns in found],
    )


async def due(sql: Reader, player_id: int, family: str, now: datetime) -> list[tuple[str, int]]:
    """Return records and their turns, newest first. An empty `family` is any."""
    query = """
        SELECT record, turns FROM missed_wins
        WHERE player_id = ? AND record LIKE ? || '%' AND due_at <= ?
        ORDER BY played_at DESC, length(record) DESC"""
    return [(row[0], row[1]) for row in await sql.all(query, (player_id, family, stamp(now)))]


async def set_due(
    sql: Transaction, player_id: int, record: str, tried_at: datetime, again: datetime | None
) -> None:
    """A second try changes nothing, as it was not due."""
    query = "UPDATE missed_wins SET due_at = ? WHERE player_id = ? AND record = ? AND due_at <= ?"
    await sql.run(query, (stamp(again), player_id, record, stamp(tried_at)))
