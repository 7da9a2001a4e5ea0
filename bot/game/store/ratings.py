"""Stores ratings, by server and family of game, and what each match or puzzle did to them."""

from dataclasses import asdict

from bot.game.model.game import Game
from bot.game.model.ratings import Rating, RatingChange
from bot.storage.database import Reader, Transaction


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


async def add_change(
    sql: Transaction, game: Game, player_id: int, before: Rating, after: Rating
) -> None:
    change = asdict(RatingChange(before.mu, after.mu, after.sigma))
    await sql.insert("rating_changes", {"game_id": game.id, "player_id": player_id} | change)


async def changes_in(sql: Reader, game_id: str) -> dict[int, RatingChange]:
    query = "SELECT player_id, mu_before, mu, sigma FROM rating_changes WHERE game_id = ?"
    return {row[0]: RatingChange(*row[1:]) for row in await sql.all(query, (game_id,))}
