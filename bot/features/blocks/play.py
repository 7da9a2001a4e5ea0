"""Blocks and unblocks."""

from bot.features.blocks import refusals
from bot.game.model.blocks import MOST_BLOCKS, Block
from bot.game.model.refusals import Refusal
from bot.game.model.seat import Player
from bot.game.services import Services
from bot.game.store import blocks
from bot.storage.database import Transaction


async def block(services: Services, player_id: int, other: Player) -> None:
    async with services.db.transaction() as sql:
        if len(await blocks.made_by(sql, player_id)) >= MOST_BLOCKS:
            raise Refusal(refusals.too_many, count=MOST_BLOCKS)
        await blocks.add(sql, player_id, services.player_key(other.id), other, services.now())


async def unblock(services: Services, player_id: int, block_id: int) -> None:
    async with services.db.transaction() as sql:
        await blocks.remove(sql, player_id, block_id)


async def made_by(services: Services, player_id: int) -> list[Block]:
    return await blocks.made_by(services.db.reader, player_id)


async def forget(services: Services, sql: Transaction, player_id: int) -> None:
    """Others' blocks of them stay, without their name."""
    await blocks.make_anonymous(sql, services.player_key(player_id))
