"""Stores an attempt's entry in each server where it counts."""

from datetime import date, datetime, timedelta

from bot.features.league.model.league import Attempt, Entry, League
from bot.features.league.model.periods import Period
from bot.game.model.game import Ending
from bot.game.model.seat import Player
from bot.rules.daily import TieBreak
from bot.storage.database import Reader, Transaction, optional, stamp, unstamp

_OWN_ENTRIES = "player_id = ? AND server_id = ? AND family = ?"


async def enter(
    sql: Transaction, league: League, player_id: int, day: date, closes_early_by: timedelta
) -> None:
    """The entry of a member who has been removed is hidden like their others."""
    query = """
        INSERT OR IGNORE INTO entries (player_id, server_id, family, day, closes_early_by, removed)
        SELECT player_id, server_id, ?, ?, ?, removed FROM members
        WHERE player_id = ? AND server_id = ?"""
    early = closes_early_by.total_seconds()
    await sql.run(query, (league.family, str(day), early, player_id, league.server_id))


async def closes_early_by(sql: Reader, league: League, player_id: int, day: date) -> timedelta:
    query = f"SELECT closes_early_by FROM entries WHERE {_OWN_ENTRIES} AND day = ?"
    return timedelta(seconds=await sql.value(query, (player_id, *league, str(day))) or 0)


async def players_since(
    sql: Reader, server_id: int, day: date, after_id: int, limit: int
) -> list[int]:
    query = """
        SELECT DISTINCT player_id FROM entries INDEXED BY entries_by_day
        WHERE server_id = ? AND day >= ? AND player_id > ? ORDER BY player_id LIMIT ?"""
    return [row[0] for row in await sql.all(query, (server_id, str(day), after_id, limit))]


async def is_played_since(sql: Reader, league: League, day: date) -> bool:
    query = """
        SELECT 1 FROM entries INDEXED BY entries_by_day
        WHERE server_id = ? AND family = ? AND day >= ? LIMIT 1"""
    return await sql.one(query, (*league, str(day))) is not None


async def delete_late_entries(
    sql: Transaction, player_id: int, family: str, day: date, time_to_spare: timedelta
) -> None:
    """Take an attempt that has just ended out of the servers whose date had closed by then."""
    query = """
        DELETE FROM entries
        WHERE player_id = ? AND family = ? AND day = ? AND closes_early_by > max(?, 0)"""
    await sql.run(query, (player_id, family, str(day), time_to_spare.total_seconds()))


async def add_entries(
    sql: Transaction, league: League, player_id: int, entries: list[Entry]
) -> None:
    """Add a whole history at once, for the benchmark."""
    await sql.run_many(
        "INSERT INTO entries"
        " (player_id, server_id, family, day, score, played_out, held_out, taken, lost)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [(player_id, *league, str(e.day), e.score, e.played_out, *e.tie_break) for e in entries],
    )


async def fill_entries(sql: Transaction, player_id: int, family: str, result: Entry) -> list[int]:
    """Give the result to each server that is waiting for it, and return their ids."""
    rows = await sql.all(
        "UPDATE entries SET score = ?, played_out = ?, held_out = ?, taken = ?, lost = ?"
        " WHERE player_id = ? AND family = ? AND day = ? AND score IS NULL RETURNING server_id",
        (result.score, result.played_out, *result.tie_break, player_id, family, str(result.day)),
    )
    return [row[0] for row in rows]


async def entries_of(sql: Reader, league: League, player_id: int) -> list[Entry]:
    """Return those with a result, oldest first."""
    rows = await sql.all(
        "SELECT day, score, played_out, held_out, taken, lost FROM entries"
        f" WHERE {_OWN_ENTRIES} AND taken NOT NULL AND NOT removed ORDER BY day",
        (player_id, *league),
    )
    return [
        Entry(date.fromisoformat(day), score, bool(out), TieBreak(*tie_break))
        for day, score, out, *tie_break in rows
    ]


async def was_shared(sql: Reader, league: League, player_id: int, day: date) -> bool | None:
    """Return None if the attempt is not entered in this server."""
    query = f"SELECT shared FROM entries WHERE {_OWN_ENTRIES} AND day = ?"
    shared = await sql.value(query, (player_id, *league, str(day)))
    return None if shared is None else bool(shared)


async def set_shared(sql: Transaction, league: League, player_id: int, day: date) -> None:
    query = f"UPDATE entries SET shared = 1 WHERE {_OWN_ENTRIES} AND day = ?"
    await sql.run(query, (player_id, *league, str(day)))


async def count_unfinished(sql: Reader, league: League, period: Period, now: datetime) -> int:
    """Count the open attempts that may yet end in time for this server."""
    query = """
        SELECT count(*) FROM entries INDEXED BY entries_without_tie_breaks
        JOIN attempts USING (player_id, family, day) JOIN games ON id = game_id
        WHERE entries.server_id = ? AND family = ? AND entries.day BETWEEN ? AND ?
            AND taken IS NULL AND NOT removed AND ending IS NULL
            AND (NOT closes_early_by OR deadline - closes_early_by > ifnull(stopped_at, ?))"""
    return int(await sql.value(query, (*league, str(period.first), str(period.last), stamp(now))))


async def server_streak(sql: Reader, league: League, until: date) -> int:
    """Count the dates, back from `until` with none missed, on which someone played to the end."""
    played = """EXISTS (
        SELECT 1 FROM entries
        WHERE server_id = :server_id AND family = :family AND day = walk.day AND played_out
    )"""
    query = f"""
        WITH RECURSIVE walk (day) AS (
            SELECT :until
            UNION ALL
            SELECT date(walk.day, '-1 day') FROM walk
            WHERE {played}
                OR walk.day IN (SELECT day FROM excused_days WHERE server_id = :server_id)
        )
        SELECT count(*) FROM walk WHERE {played}"""
    return int(await sql.value(query, league._asdict() | {"until": str(until)}))


async def audit(sql: Reader, league: League, day: date) -> list[Attempt]:
    query = """
        SELECT e.player_id, m.name, g.record, g.started_at, g.changed_at, g.ending, g.score
        FROM entries AS e
        JOIN attempts AS a ON a.player_id = e.player_id AND a.family = e.family AND a.day = e.day
        JOIN games AS g ON g.id = a.game_id
        LEFT JOIN members AS m ON m.player_id = e.player_id AND m.server_id = e.server_id
        WHERE e.server_id = ? AND e.family = ? AND e.day = ? AND NOT e.removed
        ORDER BY g.started_at, e.player_id"""
    return [
        Attempt(
            Player(row["player_id"], row["name"] or ""),
            row["record"],
            unstamp(row["started_at"]),
            unstamp(row["changed_at"]),
            optional(Ending, row["ending"]),
            row["score"],
        )
        for row in await sql.all(query, (*league, str(day)))
    ]
