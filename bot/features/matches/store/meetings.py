"""Looks up two members' earlier matches, and counts the challenges that one has declined."""

from datetime import datetime

from bot.features.matches.model.challenge import SILENCE
from bot.game.model.game import Ending, Game
from bot.game.store.games import where
from bot.storage.database import Reader, Transaction, stamp


async def latest_between(sql: Reader, server_id: int, one: int, another: int) -> Game | None:
    """Return the latest of two players' matches with random sides."""
    found = await where(
        sql,
        "(x_id = :one AND o_id = :another OR x_id = :another AND o_id = :one)"
        " AND server_id = :server AND random_sides ORDER BY started_at DESC, rowid DESC LIMIT 1",
        {"one": one, "another": another, "server": server_id},
    )
    return found[0] if found else None


async def count_rated_since(
    sql: Reader, server_id: int, one: int, another: int, since: datetime
) -> int:
    query = """
        SELECT count(*) FROM games
        WHERE (x_id = :one AND o_id = :another OR x_id = :another AND o_id = :one)
            AND started_at > :since AND server_id = :server AND rated AND ending IS NOT :aborted"""
    parameters = {
        "one": one,
        "another": another,
        "since": stamp(since),
        "server": server_id,
        "aborted": Ending.ABORTED,
    }
    return int(await sql.value(query, parameters))


async def count_decline(sql: Transaction, player_id: int, key: str, now: datetime) -> None:
    """The count starts again after a week with none."""
    query = """
        INSERT INTO declines VALUES (?, ?, 1, ?)
        ON CONFLICT DO UPDATE SET times = times + 1, last_at = excluded.last_at"""
    await sql.run("DELETE FROM declines WHERE last_at <= ?", (stamp(now - SILENCE),))
    await sql.run(query, (player_id, key, stamp(now)))


async def declines(sql: Reader, player_id: int, key: str, now: datetime) -> int:
    query = "SELECT times FROM declines WHERE player_id = ? AND challenger_key = ? AND last_at > ?"
    return int(await sql.value(query, (player_id, key, stamp(now - SILENCE))) or 0)


async def clear_declines(sql: Transaction, player_id: int, key: str) -> None:
    query = "DELETE FROM declines WHERE player_id = ? AND challenger_key = ?"
    await sql.run(query, (player_id, key))
