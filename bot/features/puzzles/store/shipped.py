"""Stores which puzzles each player has been given, and how hard each has proved."""

from bot.game.model.ratings import Rating
from bot.storage.database import Reader, Transaction


async def seen_by(sql: Reader, player_id: int, family: str) -> set[int]:
    query = "SELECT problem_id FROM puzzles_seen WHERE player_id = ? AND family = ?"
    return {row[0] for row in await sql.all(query, (player_id, family))}


async def owed_to(sql: Reader, player_id: int, family: str) -> list[int]:
    query = "SELECT problem_id FROM puzzles_seen WHERE player_id = ? AND family = ? AND owed"
    return [row[0] for row in await sql.all(query, (player_id, family))]


async def count_solved(sql: Reader, player_id: int, family: str) -> int:
    """Count those that were solved at the first try, with no hint."""
    query = """
        SELECT count(*) FROM games
        WHERE (x_id = :player AND winner = 'X' OR o_id = :player AND winner = 'O')
            AND is_first_try AND NOT assisted AND name LIKE :family || '%'"""
    return int(await sql.value(query, {"player": player_id, "family": family}))


async def set_seen(
    sql: Transaction, player_id: int, family: str, problem_id: int, *, owed: bool
) -> None:
    query = "REPLACE INTO puzzles_seen VALUES (?, ?, ?, ?)"
    await sql.run(query, (player_id, family, problem_id, owed))


async def difficulties(sql: Reader, family: str) -> dict[int, float]:
    query = "SELECT problem_id, mu FROM puzzle_difficulties WHERE family = ?"
    return {row[0]: row[1] for row in await sql.all(query, (family,))}


async def difficulty(sql: Reader, family: str, problem_id: int) -> Rating | None:
    query = "SELECT mu, sigma FROM puzzle_difficulties WHERE family = ? AND problem_id = ?"
    row = await sql.one(query, (family, problem_id))
    return None if row is None else Rating(*row)


async def set_difficulty(sql: Transaction, family: str, problem_id: int, rating: Rating) -> None:
    query = "REPLACE INTO puzzle_difficulties VALUES (?, ?, ?, ?)"
    await sql.run(query, (family, problem_id, rating.mu, rating.sigma))
