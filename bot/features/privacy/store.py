"""Finds and deletes what is kept about a server, in any table, so that none is overlooked."""

import json
from collections import defaultdict
from collections.abc import Collection
from datetime import datetime
from typing import Any

from bot.storage.database import Reader, Transaction, stamp

_CHOSEN = "server_id IN (SELECT value FROM json_each(?))"


async def games_in(sql: Reader, server_ids: Collection[int]) -> dict[int, list[str]]:
    return await _by_server(sql, f"SELECT server_id, id FROM games WHERE {_CHOSEN}", server_ids)


async def members_of(sql: Reader, server_ids: Collection[int]) -> dict[int, list[int]]:
    query = f"SELECT server_id, player_id FROM members WHERE {_CHOSEN}"
    return await _by_server(sql, query, server_ids)


async def used_since(sql: Reader, server_ids: Collection[int], moment: datetime) -> set[int]:
    """A server can have the commands without the bot as a member."""
    query = f"""
        SELECT server_id FROM games
        WHERE {_CHOSEN} AND (started_at > ? OR ending IS NULL AND NOT private)
        UNION SELECT server_id FROM entries
        WHERE {_CHOSEN} AND day > date(?, 'unixepoch', '1 day')"""
    known = json.dumps([*server_ids]), stamp(moment)
    return {row[0] for row in await sql.all(query, 2 * known)}


async def erase_member_from(sql: Transaction, server_id: int, player_id: int) -> None:
    for table in await _tables_with(sql, "server_id") & await _tables_with(sql, "player_id"):
        query = f"DELETE FROM {table} WHERE server_id = ? AND player_id = ?"
        await sql.run(query, (server_id, player_id))


async def erase_server(sql: Transaction, server_id: int) -> None:
    """Its games must have been dealt with."""
    its_tournaments = "SELECT id FROM tournaments WHERE server_id = ?"
    await sql.run(f"DELETE FROM entrants WHERE tournament_id IN ({its_tournaments})", (server_id,))
    unplace = """
        UPDATE boards SET server_id = 0, channel_id = 0, home_id = 0, guest_of = 0,
            summary_id = NULL, message_id = NULL
        WHERE side != '' AND server_id = ?"""
    await sql.run(unplace, (server_id,))  # A game with a stranger belongs to no server, and stays.
    # These have been emptied of it, and finding that out again would read all of each.
    for table in await _tables_with(sql, "server_id") - {"games", "boards", "members"}:
        await sql.run(f"DELETE FROM {table} WHERE server_id = ?", (server_id,))


async def _tables_with(sql: Reader, column: str) -> set[str]:
    query = """
        SELECT tables.name FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns
        WHERE tables.type = 'table' AND columns.name = ?"""
    return {row[0] for row in await sql.all(query, (column,))}


async def _by_server(sql: Reader, query: str, server_ids: Collection[int]) -> dict[int, list[Any]]:
    found = defaultdict(list)
    for server_id, value in await sql.all(query, (json.dumps([*server_ids]),)):
        found[server_id].append(value)
    return found
