"""Opens a thread for a tournament's game, or reuses one when Discord will make no more."""

import logging
from dataclasses import replace
from datetime import timedelta

import discord

from bot.chat.board.draft import Note
from bot.chat.delivery import languages
from bot.chat.delivery.messenger import Messenger
from bot.chat.delivery.requests import Undelivered, request, unless_refused
from bot.chat.delivery.threads import (
    add_players,
    excuse_for,
    is_since_it_came,
    name_in,
    start_alone,
)
from bot.features.tournaments.model.pairing import Pairing
from bot.features.tournaments.play import threads
from bot.features.tournaments.wording.labels import shared_thread_name
from bot.game import showing
from bot.game.model.game import Game
from bot.game.model.location import Board
from bot.language import every_language, speaking

log = logging.getLogger(__name__)
_LONGEST_WAIT_FOR_A_THREAD = timedelta(seconds=10)
_TOO_SOON_FOR_A_RETRY = timedelta(seconds=1)
_MOST_TRIED = 4


async def open_alone(via: Messenger, game: Game, board: Board) -> tuple[Board, Note | None]:
    """Open a thread that hangs from no message, as a channel takes only about one a second."""
    assert isinstance(game, Pairing)
    board, excuse = replace(board, wants_thread=False), None
    name = name_in(game, await languages.of_board(via, game, board))
    try:
        thread_id = await _unrecorded_thread(via, game, board) or await start_alone(
            via.client, board.home_id, name
        )
    except Undelivered as error:
        if not error.refused and error.retry_after < _LONGEST_WAIT_FOR_A_THREAD:
            raise
        if error.refused:  # A manager may have changed the channel's kind.
            via.client.is_for_announcements.pop(board.home_id, None)
        if moved := await _move_into_an_idle_one(via, game):
            via.client.spawn(add_players(via.client, game, moved.channel_id))
            return moved, None
        log.info("No thread for game %s: %s", game.id, error)
        excuse = excuse_for(error)
    else:
        via.client.spawn(add_players(via.client, game, thread_id))
        board = replace(board, channel_id=thread_id)
    return await showing.save(via.services, game, board), excuse


async def _unrecorded_thread(via: Messenger, game: Game, board: Board) -> int | None:
    """Return one that an earlier attempt made, before a crash or a timeout."""
    if via.services.now() - game.started_at < _TOO_SOON_FOR_A_RETRY:
        return None
    listed = await unless_refused(via.client.http.get_active_threads(board.server_id))
    assert via.client.user
    ours = str(board.home_id), str(via.client.user.id)
    names = {name_in(game, language) for language in every_language()}  # It may have changed since.
    for thread in listed["threads"] if listed else []:
        thread_id = int(thread["id"])
        is_like_ours = (thread["parent_id"], thread["owner_id"]) == ours and thread["name"] in names
        if (
            is_like_ours
            and is_since_it_came(board, thread_id)
            and await threads.is_unused(via.services, thread_id)
        ):
            return thread_id
    return None


async def _move_into_an_idle_one(via: Messenger, game: Pairing) -> Board | None:
    """Return its board, stored as being in its thread, or None if no thread is free."""
    tried = 0
    for thread_id in await threads.idle_threads_for(via.services, game):
        lock = via.client.lock(f"thread {thread_id}")
        if lock.locked():  # Games that are paired together would otherwise all try the same one.
            continue
        async with lock:
            if not await threads.is_idle(via.services, thread_id):
                continue
            if await _make_ready(via, game, thread_id) and (
                moved := await threads.take_thread(via.services, game, thread_id)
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
        thread = await request(via.client.fetch_channel(thread_id))
        if not isinstance(thread, discord.Thread) or thread.locked:
            return False
        if thread.name != name:
            await request(via.client.http.edit_channel(thread_id, name=name, archived=False))
    except Undelivered as error:
        if error.refused or error.is_limited:
            return False
        raise
    return True  # Its first board will unarchive it, if need be.
