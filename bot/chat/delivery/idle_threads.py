"""Gives a tournament's game the thread of a finished one, when Discord will make no more."""

import discord

from bot.chat.delivery import languages
from bot.chat.delivery.calls import Undelivered, call
from bot.chat.delivery.messenger import Messenger
from bot.model.game import Game
from bot.model.location import Board
from bot.play import summaries
from bot.text.language import speaking
from bot.text.titles import shared_thread_name

_MOST_TRIED = 4


async def move_into_one(via: Messenger, game: Game) -> Board | None:
    """Return its board, stored as being in its thread, or None if no thread is free."""
    tried = 0
    for thread_id in await summaries.idle_threads_for(via.services, game):
        lock = via.client.lock(f"thread {thread_id}")
        if lock.locked():  # Games that are paired together would otherwise all try the same one.
            continue
        async with lock:
            if not await summaries.is_idle(via.services, thread_id):
                continue
            if await _make_ready(via, game, thread_id) and (
                moved := await summaries.take_thread(via.services, game, thread_id)
            ):
                return moved
        if (tried := tried + 1) == _MOST_TRIED:
            break
    return None


async def _make_ready(via: Messenger, game: Game, thread_id: int) -> bool:
    """Discord allows two renamings in ten minutes, so the new name is one that fits any game."""
    with speaking(await languages.of_board(via, game, game.board)):
        name = shared_thread_name(game)
    try:
        thread = await call(via.client.fetch_channel(thread_id))
        if not isinstance(thread, discord.Thread) or thread.locked:
            return False
        if thread.name != name:
            await call(via.client.http.edit_channel(thread_id, name=name, archived=False))
    except Undelivered as error:
        if error.refused or error.is_limited:
            return False
        raise
    return True  # Its first board will unarchive it, if need be.
