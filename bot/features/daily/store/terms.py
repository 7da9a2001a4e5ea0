"""Stores each date's opening, opponent and par, and finds which dates are still being played."""

from dataclasses import asdict
from datetime import date

from bot.features.daily.model import Daily, DailyTerms
from bot.storage.database import Reader, Transaction, optional


async def get(sql: Reader, family: str, day: date) -> DailyTerms | None:
    query = "SELECT opening, medium_version FROM days WHERE family = ? AND day = ?"
    row = await sql.one(query, (family, str(day)))
    return None if row is None else DailyTerms(*row)


async def openings_since(sql: Reader, family: str, first: date) -> dict[date, str]:
    query = "SELECT day, opening FROM days WHERE family = ? AND day >= ?"
    rows = await sql.all(query, (family, str(first)))
    return {date.fromisoformat(day): opening for day, opening in rows}


async def add(sql: Transaction, family: str, day: date, terms: DailyTerms) -> None:
    await sql.insert("days", {"family": family, "day": str(day)} | asdict(terms))


async def par(sql: Reader, family: str, day: date) -> int | None:
    query = "SELECT par FROM days WHERE family = ? AND day = ?"
    score: int | None = await sql.value(query, (family, str(day)))
    return score


async def set_par(sql: Transaction, family: str, day: date, score: int) -> None:
    await sql.run("UPDATE days SET par = ? WHERE family = ? AND day = ?", (score, family, str(day)))


async def is_open(sql: Reader, game: Daily) -> bool:
    """Tell whether anyone is still playing the same Daily."""
    query = "SELECT 1 FROM games WHERE ending IS NULL AND day = ? AND name = ? LIMIT 1"
    return await sql.one(query, (str(game.day), game.position.variant)) is not None


async def earliest_open(sql: Reader, variant: str) -> date | None:
    query = """
        SELECT min(day) FROM games INDEXED BY open_dailies
        WHERE ending IS NULL AND day NOT NULL AND name = ?"""
    day: date | None = optional(date.fromisoformat, await sql.value(query, (variant,)))
    return day
