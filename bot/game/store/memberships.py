"""Stores which servers have had the bot as a member, and when it was first seen to be gone."""

import json
from collections.abc import Collection
from datetime import datetime

from bot.game.model.outages import SHARD_SHIFT, OnShard
from bot.storage.database import Reader, Transaction, stamp, unstamp


async def set_present(sql: Transaction, server_ids: Collection[int]) -> None:
    query = """
        INSERT INTO memberships (server_id) SELECT value FROM json_each(?) WHERE true
        ON CONFLICT DO UPDATE SET left_at = NULL WHERE left_at NOT NULL"""
    await sql.run(query, (json.dumps([*server_ids]),))


async def set_left(sql: Transaction, server_id: int, now: datetime) -> None:
    await sql.insert("memberships", {"server_id": server_id, "left_at": stamp(now)}, verb="REPLACE")


async def set_others_left(
    sql: Transaction, shard: OnShard, present: Collection[int], now: datetime
) -> None:
    query = f"""
        UPDATE memberships SET left_at = ?
        WHERE left_at IS NULL AND (server_id >> {SHARD_SHIFT}) % ? = ?
            AND server_id NOT IN (SELECT value FROM json_each(?))"""
    await sql.run(query, (stamp(now), shard.count, shard.number, json.dumps([*present])))


async def is_gone(sql: Reader, server_id: int) -> bool:
    query = "SELECT left_at NOT NULL FROM memberships WHERE server_id = ?"
    return bool(await sql.value(query, (server_id,)))


async def left_before(sql: Reader, moment: datetime) -> dict[int, datetime]:
    query = "SELECT server_id, left_at FROM memberships WHERE left_at <= ? ORDER BY left_at"
    return {row[0]: unstamp(row[1]) for row in await sql.all(query, (stamp(moment),))}


async def count_present(sql: Reader) -> int:
    return int(await sql.value("SELECT count(*) FROM memberships WHERE left_at IS NULL"))
