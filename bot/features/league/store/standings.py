"""Stores the Daily's running totals, and reads ranked pages of those or of ratings."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date

from bot.features.league.model.league import League
from bot.features.league.model.periods import TITLED, Period
from bot.features.league.model.standings import Page, Standing
from bot.game.model.limits import PAGE_SIZE
from bot.game.model.ratings import PROVISIONAL_ABOVE
from bot.game.model.seat import Player
from bot.game.store.members import REMOVED_IDS
from bot.rules.daily import NO_TIE_BREAK, TieBreak
from bot.storage.database import Reader, Transaction

_ORDER = "ORDER BY score DESC, merit DESC, player_id"


@dataclass(frozen=True, slots=True)
class Total:
    period: str
    score: int
    days: int
    last_day: date
    tie_break: TieBreak = NO_TIE_BREAK


async def save_totals(
    sql: Transaction, league: League, player_id: int, totals: Iterable[Total]
) -> None:
    owner = player_id, *league
    await sql.run_many(
        "REPLACE INTO totals VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [
            (*owner, t.period, t.score, t.days, str(t.last_day), *t.tie_break, t.tie_break.merit)
            for t in totals
        ],
    )


async def delete_totals(sql: Transaction, server_id: int, player_id: int) -> None:
    query = "DELETE FROM totals WHERE player_id = ? AND server_id = ?"
    await sql.run(query, (player_id, server_id))


async def periods_led(sql: Reader, league: League, player_id: int) -> list[Period]:
    """Return the weeks and months, over or not, in which nobody is ahead of this player."""
    query = f"""
        SELECT period FROM totals AS own
        WHERE player_id = ? AND server_id = ? AND family = ? AND score > 0
            AND substr(period, 1, 1) IN ({", ".join(f"'{span}'" for span in TITLED)})
            AND NOT EXISTS (
                SELECT 1 FROM totals WHERE server_id = own.server_id AND family = own.family
                    AND period = own.period AND (score, merit) > (own.score, own.merit)
            )
        ORDER BY substr(period, 2)"""
    return [Period.from_key(row[0]) for row in await sql.all(query, (player_id, *league))]


async def page_of_totals(
    sql: Reader, league: League, period: str, since: date, number: int, player_id: int
) -> Page:
    """Leaves out totals that were last added to before `since`."""
    rows = """
        SELECT player_id, score, merit, score AS figure, days AS played, NULL AS sigma,
            held_out, taken, lost
        FROM totals
        WHERE server_id = :server AND family = :family AND period = :period AND last_day >= :since
    """
    scope = {
        "server": league.server_id,
        "family": league.family,
        "period": period,
        "since": str(since),
    }
    return await _page(sql, rows, scope, number, player_id)


async def page_of_ratings(
    sql: Reader, server_id: int, family: str, number: int, player_id: int
) -> Page:
    """Settled ratings come first, so being settled takes the place of a score in the order."""
    rows = f"""
        SELECT player_id, sigma <= {PROVISIONAL_ABOVE} AS score, round(mu) AS merit,
            CAST(round(mu) AS INTEGER) AS figure, games AS played, sigma,
            0 AS held_out, 0 AS taken, 0 AS lost
        FROM ratings
        WHERE server_id = :server AND family = :family AND player_id NOT IN ({REMOVED_IDS})"""
    return await _page(sql, rows, {"server": server_id, "family": family}, number, player_id)


async def _page(
    sql: Reader, rows: str, scope: Mapping[str, object], number: int, player_id: int
) -> Page:
    players = await sql.value(f"SELECT count(*) FROM ({rows})", scope)
    number = max(0, min(number, (players - 1) // PAGE_SIZE))
    listed = await _standings(
        sql,
        rows,
        f"{_ORDER} LIMIT {PAGE_SIZE} OFFSET :offset",
        {**scope, "offset": number * PAGE_SIZE},
    )
    own = await _standings(sql, rows, "WHERE player_id = :player", {**scope, "player": player_id})
    return Page(number, players, listed, own[0] if own else None)


async def _standings(
    sql: Reader, rows: str, choice: str, parameters: Mapping[str, object]
) -> list[Standing]:
    query = f"""
        SELECT chosen.*,
            (SELECT count(*) + 1 FROM ({rows}) WHERE (score, merit) > (chosen.score, chosen.merit))
                AS rank,
            sigma IS NULL AND EXISTS (
                SELECT 1 FROM ({rows}) WHERE score = chosen.score AND player_id != chosen.player_id
            ) AS is_tied,
            (SELECT name FROM members WHERE player_id = chosen.player_id AND server_id = :server)
                AS name
        FROM (SELECT * FROM ({rows}) {choice}) AS chosen {_ORDER}"""
    return [
        Standing(
            row["rank"],
            Player(row["player_id"], row["name"] or ""),
            row["figure"],
            row["played"],
            row["sigma"],
            TieBreak(row["held_out"], row["taken"], row["lost"]) if row["is_tied"] else None,
        )
        for row in await sql.all(query, parameters)
    ]
