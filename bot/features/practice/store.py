"""Finds how far a player has come against the computer."""

from bot.features.practice.model import Practice
from bot.rules.levels import Level
from bot.storage.database import Reader


async def levels_beaten(sql: Reader, player_id: int, family: str) -> list[Level]:
    query = f"""
        SELECT DISTINCT level FROM games
        WHERE (x_id = :player AND winner = 'X' OR o_id = :player AND winner = 'O')
            AND kind = '{Practice.mode}' AND NOT assisted AND name LIKE :family || '%'"""
    return [Level(row[0]) for row in await sql.all(query, {"player": player_id, "family": family})]
