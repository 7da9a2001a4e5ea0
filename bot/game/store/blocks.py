"""Stores whom each member has blocked."""

import json
from collections.abc import Iterable
from datetime import datetime

from bot.game.model.blocks import Block
from bot.game.model.seat import Player, Stranger
from bot.storage.database import Reader, Transaction, stamp, unstamp


async def add(sql: Transaction, player_id: int, key: str, blocked: Player, now: datetime) -> None:
    is_stranger = isinstance(blocked, Stranger)
    row = {
        "player_id": player_id,
        "blocked_key": key,
        "is_stranger": is_stranger,
        "name": "" if is_stranger else blocked.name,
        "blocked_at": stamp(now),
    }
    await sql.insert("blocks", row, verb="REPLACE")


async def remove(sql: Transaction, player_id: int, block_id: int) -> None:
    await sql.run("DELETE FROM blocks WHERE id = ? AND player_id = ?", (block_id, player_id))


async def made_by(sql: Reader, player_id: int) -> list[Block]:
    query = "SELECT id, is_stranger, name, blocked_at FROM blocks WHERE player_id = ? ORDER BY id"
    return [
        Block(block_id, (Stranger if is_stranger else Player)(block_id, name), unstamp(at))
        for block_id, is_stranger, name, at in await sql.all(query, (player_id,))
    ]


async def keys_blocked_by(
    sql: Reader, player_ids: Iterable[int], as_strangers: bool | None
) -> list[tuple[int, str]]:
    query = """
        SELECT player_id, blocked_key FROM blocks
        WHERE player_id IN (SELECT value FROM json_each(?))
            AND is_stranger = ifnull(?, is_stranger)"""
    rows = await sql.all(query, (json.dumps([*player_ids]), as_strangers))
    return [(row[0], row[1]) for row in rows]


async def make_anonymous(sql: Transaction, key: str) -> None:
    await sql.run("UPDATE blocks SET name = '' WHERE blocked_key = ?", (key,))
