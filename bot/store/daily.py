"""Each family's Daily: each date's terms, each attempt, and its entry in each server."""

from dataclasses import asdict
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from bot.model.game import Ending
from bot.model.league import Attempt, DailyTerms, Entry, League
from bot.model.modes import Daily
from bot.model.periods import Period
from bot.model.seat import Player
from bot.model.tie_breaks import TieBreak
from bot.store import zones
from bot.store.database import Reader, Transaction, optional, stamp, unstamp

_OWN_ENTRIES = "player_id = ? AND server_id = ? AND family = ?"


async def terms(sql: Reader, family: str, day: date) -> DailyTerms | None:
    query = "SELECT opening, medium_version FROM days WHERE family = ? AND day = ?"
    row = await sql.one(query, (family, str(day)))
    return None if row is None else DailyTerms(*row)


async def openings_since(sql: Reader, family: str, first: date) -> dict[date, str]:
    query = "SELECT day, opening FROM days WHERE family = ? AND day >= ?"
    rows = await sql.all(query, (family, str(first)))
    return {date.fromisoformat(day): opening for day, opening in rows}


async def add_terms(sql: Transaction, family: str, day: date, terms: DailyTerms) -> None:
    await sql.insert("days", {"family": family, "day": str(day)} | asdict(terms))


async def attempt_id(sql: Reader, player_id: int, family: str, day: date) -> str | None:
    query = "SELECT game_id FROM attempts WHERE player_id = ? AND family = ? AND day = ?"
    game_id: str | None = await sql.value(query, (player_id, family, str(day)))
    return game_id


async def families_since(sql: Reader, player_id: int, day: date) -> set[str]:
    """Return the families whose Daily the player has begun on that date or a later one."""
    query = "SELECT DISTINCT family FROM attempts WHERE player_id = ? AND day >= ?"
    return {row[0] for row in await sql.all(query, (player_id, str(day)))}


async def last_zone(sql: Reader, player_id: int) -> ZoneInfo | None:
    query = """
        SELECT zone FROM attempts JOIN games ON games.id = game_id WHERE player_id = :id
            AND attempts.day = (SELECT max(day) FROM attempts WHERE player_id = :id)
        ORDER BY started_at DESC LIMIT 1"""
    zone: ZoneInfo | None = optional(zones.from_key, await sql.value(query, {"id": player_id}))
    return zone


async def add_attempt(sql: Transaction, player_id: int, game: Daily, zone: ZoneInfo) -> None:
    row = {"player_id": player_id, "day": str(game.day), "game_id": game.id, "zone": zone.key}
    await sql.insert("attempts", row | {"family": game.family})


async def results_of(sql: Reader, player_id: int, family: str) -> list[Entry]:
    """Return a player's finished attempts, wherever they were played, oldest first."""
    query = """
        SELECT attempts.day, score, ending = ? FROM attempts JOIN games ON id = game_id
        WHERE player_id = ? AND family = ? AND ending IS NOT NULL ORDER BY attempts.day"""
    rows = await sql.all(query, (Ending.PLAYED_OUT, player_id, family))
    return [Entry(date.fromisoformat(day), score or 0, bool(out)) for day, score, out in rows]


async def zone_of_attempt(sql: Reader, player_id: int, family: str, day: date) -> ZoneInfo:
    query = "SELECT zone FROM attempts WHERE player_id = ? AND family = ? AND day = ?"
    return zones.from_key(await sql.value(query, (player_id, family, str(day))))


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


async def is_spent(sql: Reader, player_key: str, family: str, day: date) -> bool:
    query = "SELECT 1 FROM spent_attempts WHERE day = ? AND player_key = ? AND family = ?"
    return await sql.one(query, (str(day), player_key, family)) is not None


async def set_spent(sql: Transaction, player_id: int, player_key: str, since: date) -> None:
    await sql.run(
        "INSERT OR IGNORE INTO spent_attempts"
        " SELECT day, ?, family FROM attempts WHERE player_id = ? AND day >= ?",
        (player_key, player_id, str(since)),
    )


async def delete_spent_before(sql: Transaction, day: date) -> bool:
    """Return whether any of a later date are left."""
    await sql.run("DELETE FROM spent_attempts WHERE day < ?", (str(day),))
    return await sql.one("SELECT 1 FROM spent_attempts LIMIT 1") is not None
