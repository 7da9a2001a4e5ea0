"""Finds a thread that a tournament's game can take over."""

from dataclasses import replace

from bot.features.tournaments.model.pairing import Pairing
from bot.features.tournaments.store import games as store
from bot.game.model.game import Game
from bot.game.model.location import Board
from bot.game.services import Services
from bot.game.store import boards
from bot.game.store import games as stored_games

_IDLE_THREADS_LISTED = 32
"""This is more than the games that can be looking for one at the same time."""


async def is_unused(services: Services, thread_id: int) -> bool:
    return not await stored_games.latest_in(services.db.reader, thread_id, 1)


async def idle_threads_for(services: Services, game: Pairing) -> list[int]:
    """List the threads that a game could take over, best first."""
    return await store.idle_threads_for(services.db.reader, game, _IDLE_THREADS_LISTED)


async def is_idle(services: Services, thread_id: int) -> bool:
    return await store.is_idle(services.db.reader, thread_id)


async def take_thread(services: Services, game: Game, thread_id: int) -> Board | None:
    """Return the game's board in its new thread, or None if another game has begun there."""
    board = replace(game.board, channel_id=thread_id, wants_thread=False)
    async with services.db.transaction() as sql:
        if not await store.is_idle(sql, thread_id):
            return None
        await boards.save(sql, game.id, board)
    return board
