"""Finds one player's finished games that have a move in them, as a viewer may see them.

No puzzles.
"""

import json
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from bot.game.model.game import Game
from bot.game.model.location import NO_SERVER
from bot.game.store import games as stored_games
from bot.storage.database import Reader

_IS_PUBLIC_HERE = """NOT private AND EXISTS (
    SELECT 1 FROM boards WHERE game_id = games.id AND :channel_id IN (channel_id, home_id))"""
_IS_DAILY_HERE = f"""
    day < :current_from AND :server_id != {NO_SERVER}
    AND EXISTS (
        SELECT 1 FROM entries WHERE player_id = :player_id AND entries.server_id = :server_id
            AND family = rtrim(name, '0123456789') AND entries.day = games.day
    )
    AND NOT EXISTS (
        SELECT 1 FROM games AS other INDEXED BY open_dailies
        WHERE other.ending IS NULL AND other.day = games.day AND other.name = games.name
    )"""
_SEEN = f"""
    (x_id = :player_id OR o_id = :player_id) AND ending IS NOT NULL AND record != name
    AND par IS NULL AND (:viewer_id IN (x_id, o_id) OR {_IS_PUBLIC_HERE} OR {_IS_DAILY_HERE})
    AND (:viewer_id = :player_id OR {stored_games.HAS_NO_STRANGERS})"""


class HistoryQuery(NamedTuple):
    """Viewers see their own games, the public ones of their channel, and their server's Dailies."""

    player_id: int
    viewer_id: int
    server_id: int = NO_SERVER
    channel_id: int = 0
    current_from: date = date.min
    """A Daily from this date on is secret, as is one that anybody is still playing."""

    def as_parameters(self) -> dict[str, object]:
        return self._asdict() | {"current_from": str(self.current_from)}


async def count(sql: Reader, asked: HistoryQuery) -> int:
    return int(await sql.value(f"SELECT count(*) FROM games WHERE {_SEEN}", asked.as_parameters()))


async def newest(sql: Reader, asked: HistoryQuery, limit: int, skipped: int = 0) -> list[Game]:
    """Return them with the last to end first."""
    return await stored_games.where(
        sql,
        f"{_SEEN} ORDER BY changed_at DESC, rowid DESC LIMIT :limit OFFSET :skipped",
        asked.as_parameters() | {"limit": limit, "skipped": skipped},
    )


async def newest_ids(sql: Reader, asked: HistoryQuery, limit: int) -> list[str]:
    query = f"SELECT id FROM games WHERE {_SEEN} ORDER BY changed_at DESC, rowid DESC LIMIT :limit"
    return [row[0] for row in await sql.all(query, asked.as_parameters() | {"limit": limit})]


async def with_ids(sql: Reader, game_ids: Sequence[str]) -> list[Game]:
    condition = "id IN (SELECT value FROM json_each(?)) ORDER BY changed_at DESC, rowid DESC"
    return await stored_games.where(sql, condition, (json.dumps(game_ids),))
