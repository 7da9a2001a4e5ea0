"""Keeps apart members of whom one has blocked the other. The blocked one is never told."""

from collections.abc import Collection

from bot.game.services import Services
from bot.game.store import blocks
from bot.storage.database import Reader


async def among(
    services: Services, sql: Reader, player_ids: Collection[int], as_strangers: bool | None = None
) -> set[tuple[int, int]]:
    """Return each of these members who has blocked another of them, with that other.

    Where a blocker could see the effect, count only the blocks that were made `as_strangers`, or
    only those made by name. Otherwise trying names would tell them who a stranger was.
    """
    if not (found := await blocks.keys_blocked_by(sql, player_ids, as_strangers)):
        return set()
    by_key = {services.player_key(each): each for each in player_ids}
    return {(player_id, by_key[key]) for player_id, key in found if key in by_key}


async def has_blocked(
    services: Services, sql: Reader, player_id: int, other_id: int, as_strangers: bool | None = None
) -> bool:
    return (player_id, other_id) in await among(services, sql, (player_id, other_id), as_strangers)
