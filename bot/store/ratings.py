"""Ratings, by server and family of game, and what each match or puzzle did to them."""

from dataclasses import asdict
from datetime import datetime

from bot.model.game import Ending, Game
from bot.model.ratings import Rating, RatingChange
from bot.store.database import Reader, Transaction, stamp


async def get(sql: Reader, server_id: int, family: str, player_id: int) -> Rating | None:
    row = await sql.one(
        "SELECT mu, sigma, games FROM ratings WHERE server_id = ? AND family = ? AND player_id = ?",
        (server_id, family, player_id),
    )
    return None if row is None else Rating(*row)


async def put(
    sql: Transaction, server_id: int, family: str, player_id: int, rating: Rating
) -> None:
    key = {"server_id": server_id, "family": family, "player_id": player_id}
    await sql.insert("ratings", key | asdict(rating), verb="REPLACE")


async def save(sql: Transaction, game: Game, player_id: int, before: Rating, after: Rating) -> None:
    await put(sql, game.server_id, game.position.family, player_id, after)
    await add_change(sql, game, player_id, before, after)


async def add_change(
    sql: Transaction, game: Game, player_id: int, before: Rating, after: Rating
) -> None:
    change = asdict(RatingChange(before.mu, after.mu, after.sigma))
    await sql.insert("rating_changes", {"game_id": game.id, "player_id": player_id} | change)


async def changes_in(sql: Reader, game_id: str) -> dict[int, RatingChange]:
    query = "SELECT player_id, mu_before, mu, sigma FROM rating_changes WHERE game_id = ?"
    return {row[0]: RatingChange(*row[1:]) for row in await sql.all(query, (game_id,))}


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
