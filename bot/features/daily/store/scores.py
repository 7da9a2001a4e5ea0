"""Counts each Daily's scores across the whole bot, with nothing to say whose they were."""

from datetime import date

from bot.storage.database import Reader, Transaction


async def add(sql: Transaction, family: str, day: date, score: int) -> None:
    query = """
        INSERT INTO daily_scores VALUES (?, ?, ?, 1)
        ON CONFLICT DO UPDATE SET results = results + 1"""
    await sql.run(query, (family, str(day), score))


async def compare(sql: Reader, family: str, day: date, score: int) -> tuple[int, int]:
    """Return how many results were lower than that score, and how many there are."""
    query = """
        SELECT total(results * (score < ?)), total(results) FROM daily_scores
        WHERE family = ? AND day = ?"""
    ((lower, every),) = await sql.all(query, (score, family, str(day)))
    return int(lower), int(every)
