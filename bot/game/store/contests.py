"""Answers what the engine's gate asks about other people's games.

Each answer comes from an index.
"""

import json
from collections.abc import Iterable

from bot.storage.database import Reader

_OPEN_MATCHES = "games INDEXED BY open_matches_by_position WHERE ending IS NULL"


async def keys_in_play(sql: Reader, keys: Iterable[str]) -> set[str]:
    """Return those of the keys that name the present position of some match."""
    query = f"""
        SELECT value FROM json_each(?)
        WHERE EXISTS (SELECT 1 FROM {_OPEN_MATCHES} AND position_key = value)"""
    return {row[0] for row in await sql.all(query, (json.dumps([*keys]),))}


async def has_more_at_stage(sql: Reader, stage: str, count: int) -> bool:
    """Tell whether matches stand at over `count` different positions of that stage."""
    query = f"""
        SELECT DISTINCT position_key FROM {_OPEN_MATCHES}
            AND position_key BETWEEN :stage AND :stage || '~' LIMIT 1 OFFSET :count"""
    return await sql.one(query, {"stage": stage, "count": count}) is not None
