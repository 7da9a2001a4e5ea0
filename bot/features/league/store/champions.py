"""Stores which podiums have been named, and whom the bot has given a champion's role."""

from datetime import date

from bot.features.league.model.league import League
from bot.features.league.model.periods import Period
from bot.storage.database import Reader, Transaction


async def assign_podium(sql: Transaction, league: League, period: Period, day: date) -> None:
    """Assign it to that date's announcement, unless an earlier one has named it."""
    await sql.run(
        "INSERT INTO podiums (server_id, family, period, day) VALUES (?, ?, ?, ?)"
        " ON CONFLICT DO UPDATE SET day = excluded.day WHERE NOT named",
        (*league, period.key, str(day)),
    )


async def podiums_for(sql: Reader, league: League, day: date) -> list[Period]:
    query = """
        SELECT period FROM podiums WHERE server_id = ? AND family = ? AND day = ?
        ORDER BY period DESC"""
    return [Period.from_key(row[0]) for row in await sql.all(query, (*league, str(day)))]


async def set_named(sql: Transaction, league: League, period: Period) -> None:
    query = "UPDATE podiums SET named = 1 WHERE server_id = ? AND family = ? AND period = ?"
    await sql.run(query, (*league, period.key))


async def holders_in(sql: Reader, server_id: int) -> list[tuple[int, int]]:
    """Return pairs of a member's id and a role's."""
    query = "SELECT player_id, role_id FROM role_holders WHERE server_id = ?"
    return [(row[0], row[1]) for row in await sql.all(query, (server_id,))]


async def servers_with_a_role(sql: Reader) -> list[int]:
    query = """
        SELECT server_id FROM servers WHERE champion_role_id NOT NULL
        UNION SELECT server_id FROM role_holders"""
    return [row[0] for row in await sql.all(query)]


async def roles_of(sql: Reader, player_id: int) -> list[tuple[int, int]]:
    """Return pairs of a server's id and a role's."""
    query = "SELECT server_id, role_id FROM role_holders WHERE player_id = ?"
    return [(row[0], row[1]) for row in await sql.all(query, (player_id,))]


async def set_holder(
    sql: Transaction, server_id: int, player_id: int, role_id: int, *, holds: bool
) -> None:
    await sql.run(
        "REPLACE INTO role_holders VALUES (?, ?, ?)"
        if holds
        else "DELETE FROM role_holders WHERE server_id = ? AND player_id = ? AND role_id = ?",
        (server_id, player_id, role_id),
    )
