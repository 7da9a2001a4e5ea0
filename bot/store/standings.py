"""Leaderboards: running totals of the Daily, and ranked pages of those or of ratings."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date

from bot.model.player import Player
from bot.model.standings import PAGE_SIZE, Page, Standing
from bot.store.database import Reader, Transaction


@dataclass(frozen=True, slots=True)
class Total:
    period: str
    score: int
    days: int
    last_day: date


async def save_totals(
    sql: Transaction, server_id: int, player_id: int, totals: Iterable[Total]
) -> None:
    await sql.run_many(
        "REPLACE INTO totals VALUES (?, ?, ?, ?, ?, ?)",
        [(player_id, server_id, t.period, t.score, t.days, str(t.last_day)) for t in totals],
    )


async def delete_totals(sql: Transaction, server_id: int, player_id: int) -> None:
    query = "DELETE FROM totals WHERE player_id = ? AND server_id = ?"
    await sql.run(query, (player_id, server_id))


async def page_of_totals(
    sql: Reader, server_id: int, period: str, since: date, number: int, player_id: int
) -> Page:
    """Leaves out totals that were last added to before `since`."""
    rows = """
        SELECT player_id, score, days AS played, NULL AS sigma FROM totals
        WHERE server_id = :server AND period = :period AND last_day >= :since"""
    scope = {"server": server_id, "period": period, "since": str(since)}
    return await _page(sql, rows, scope, number, player_id)


async def page_of_ratings(
    sql: Reader, server_id: int, family: str, number: int, player_id: int
) -> Page:
    rows = """
        SELECT player_id, CAST(round(mu) AS INTEGER) AS score, games AS played, sigma FROM ratings
        WHERE server_id = :server AND family = :family"""
    return await _page(sql, rows, {"server": server_id, "family": family}, number, player_id)


async def _page(
    sql: Reader, rows: str, scope: Mapping[str, object], number: int, player_id: int
) -> Page:
    players = await sql.value(f"SELECT count(*) FROM ({rows})", scope)
    number = max(0, min(number, (players - 1) // PAGE_SIZE))
    listed = await _standings(
        sql,
        rows,
        f"ORDER BY score DESC, player_id LIMIT {PAGE_SIZE} OFFSET :offset",
        {**scope, "offset": number * PAGE_SIZE},
    )
    own = await _standings(sql, rows, "WHERE player_id = :player", {**scope, "player": player_id})
    return Page(number, players, listed, own[0] if own else None)


async def _standings(
    sql: Reader, rows: str, choice: str, parameters: Mapping[str, object]
) -> list[Standing]:
    query = f"""
        SELECT chosen.*,
            (SELECT count(*) + 1 FROM ({rows}) WHERE score > chosen.score),
            (SELECT name FROM members WHERE player_id = chosen.player_id AND server_id = :server)
        FROM (SELECT * FROM ({rows}) {choice}) AS chosen ORDER BY score DESC, player_id"""
    return [
        Standing(rank, Player(player_id, name or ""), score, played, sigma)
        for player_id, score, played, sigma, rank, name in await sql.all(query, parameters)
    ]
