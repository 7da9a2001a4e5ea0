"""Stores who has had their one attempt at each Daily."""

from datetime import date
from zoneinfo import ZoneInfo

from bot.features.league.model.league import Entry
from bot.game.model.game import Ending
from bot.game.store import zones
from bot.storage.database import Reader, Transaction, optional


async def attempt_id(sql: Reader, player_id: int, family: str, day: date) -> str | None:
    query = "SELECT game_id FROM attempts WHERE player_id = ? AND family = ? AND day = ?"
    game_id: str | None = await sql.value(query, (player_id, family, str(day)))
    return game_id


async def has_finished(sql: Reader, player_id: int, family: str, day: date) -> bool:
    query = """
        SELECT 1 FROM attempts JOIN games ON id = game_id
        WHERE player_id = ? AND family = ? AND attempts.day = ? AND ending NOT NULL"""
    return await sql.one(query, (player_id, family, str(day))) is not None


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


async def add_attempt(
    sql: Transaction, player_id: int, family: str, day: date, game_id: str, zone: ZoneInfo
) -> None:
    row = {"player_id": player_id, "family": family, "day": str(day), "game_id": game_id}
    await sql.insert("attempts", row | {"zone": zone.key})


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
