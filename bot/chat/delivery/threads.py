"""Gives a game its own thread, where there can be one."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Final

import discord

from bot.chat import permissions
from bot.chat.board.draft import Note
from bot.chat.board.post import summary
from bot.chat.board.titles import thread_name
from bot.chat.delivery import access, languages
from bot.chat.delivery.client import Client
from bot.chat.delivery.messenger import Messenger
from bot.chat.delivery.reply import Reply
from bot.chat.delivery.requests import Code, Undelivered, request, unless_refused
from bot.chat.words import permissions as text
from bot.game import servers, showing, summaries
from bot.game.model.game import Game
from bot.game.model.location import Board
from bot.game.model.seat import Stranger
from bot.language import speaking

log = logging.getLogger(__name__)

_LONGEST_IDLE_MINUTES: Final = 10080
_ANNOUNCEMENT_THREAD: Final = 10
_PUBLIC_THREAD: Final = 11


Opener = Callable[[Messenger, Game, Board], Awaitable[tuple[Board, Note | None]]]
OPENERS: dict[type[Game], Opener] = {}
"""Each mode has a way to open its games' threads."""


async def board_for_new_game(reply: Reply) -> tuple[Board, Note | None]:
    """Return the board of a game begun here, and a note if a permission denied it a thread."""
    interaction = reply.interaction
    in_place = Board.at(reply.here)
    if in_place.is_token_only or not (
        isinstance(interaction.channel, discord.TextChannel)
        and interaction.permissions.send_messages_in_threads
        and (await servers.get(reply.services, reply.server_id)).threads
    ):
        return in_place, None
    if lacking := access.missing_here(reply, permissions.TO_MAKE_THREADS):
        return in_place, partial(text.to_make_threads, lacking)
    return replace(in_place, wants_thread=True), None


async def open_from_summary(via: Messenger, game: Game, board: Board) -> tuple[Board, Note | None]:
    """Post the summary and hang a thread from it, or settle for playing in place and say why.

    Each step is stored, so after a crash this carries on where it stopped.
    """
    if board.summary_id is None:
        board = await _with_summary(via, game, board)
    board, summary_id = replace(board, wants_thread=False), board.summary_id
    assert summary_id
    if error := await _start_thread(via, game, board, summary_id):
        log.info("No thread for game %s: %s", game.id, error)
        if not game.pings_players:  # The summary becomes the board: still one message.
            board = replace(board, summary_id=None, message_id=summary_id)
        return await showing.save(via.services, game, board), excuse_for(error)
    via.client.spawn(add_players(via.client, game, summary_id))  # The board need not wait.
    # A thread has the id of the message that it was made from.
    board = replace(board, channel_id=summary_id)
    return await showing.save(via.services, game, board), None


def is_since_it_came(board: Board, made_id: int) -> bool:
    """Tell it from what a moved game left behind, which looks just like something unrecorded."""
    return made_id > board.talk_counted_to


def name_in(game: Game, language: str) -> str:
    with speaking(language):
        return thread_name(game)


async def add_players(client: Client, game: Game, thread_id: int) -> None:
    for player in (each for each in game.people if not isinstance(each, Stranger)):
        with suppress(Undelivered):
            await request(client.http.add_user_to_thread(thread_id, player.id))


async def _with_summary(via: Messenger, game: Game, board: Board) -> Board:
    with speaking(await languages.of_board(via, game, board)):
        post, home_id = summary([game]), board.home_id
    # Otherwise a summary that is sent and not yet recorded could be taken for another game's.
    async with via.client.lock(f"summaries {home_id} {via.member_id}"):
        summary_id = await _unrecorded_summary(via, game, board)
        if summary_id:
            await summaries.enqueue(
                via.services, game, board
            )  # It may have been written for another.
        else:
            once = f"{game.id} {board.talk_counted_to}"  # Not the one before a move.
            summary_id = await via.send(home_id, post, once=once)
        board = replace(board, summary_id=summary_id)
        return await showing.save(via.services, game, board)


async def _unrecorded_summary(via: Messenger, game: Game, board: Board) -> int | None:
    """Nothing else that the bot posts in public begins with no button and no picture."""
    home_id = board.home_id
    for message in await via.sent_since(home_id, game.started_at):
        asked = message.interaction_metadata
        is_bare = not (message.components or message.attachments or message.edited_at)
        is_theirs = not message.is_system() and (asked is None or game.side_of(asked.user.id))
        if (
            is_bare
            and is_theirs
            and is_since_it_came(board, message.id)
            and not await summaries.is_taken(via.services, home_id, message.id)
        ):
            return message.id
    return None


async def _start_thread(
    via: Messenger, game: Game, board: Board, summary_id: int
) -> Undelivered | None:
    """Return why there is none. A request that seems to fail may have worked, so it asks twice."""
    name = name_in(game, await languages.of_board(via, game, board))
    for _ in range(2):
        try:
            await start_from(via.client, board.home_id, summary_id, name)
        except Undelivered as error:
            failure = error
        else:
            return None
        if failure.refused:
            break
    return None if failure.code == Code.THREAD_EXISTS else failure


async def start_from(client: Client, channel_id: int, message_id: int, name: str) -> None:
    await request(
        client.http.start_thread_with_message(
            channel_id, message_id, name=name, auto_archive_duration=_LONGEST_IDLE_MINUTES
        )
    )


async def start_alone(client: Client, channel_id: int, name: str) -> int:
    is_news = await _is_for_announcements(client, channel_id)
    thread = await request(
        client.http.start_thread_without_message(
            channel_id,
            name=name,
            auto_archive_duration=_LONGEST_IDLE_MINUTES,
            type=_ANNOUNCEMENT_THREAD if is_news else _PUBLIC_THREAD,
        )
    )
    return int(thread["id"])


async def _is_for_announcements(client: Client, channel_id: int) -> bool:
    """Discord is asked once, because a tournament opens many threads together."""
    async with client.lock(f"kind of {channel_id}"):
        if channel_id not in client.is_for_announcements:
            channel = await request(client.fetch_channel(channel_id))
            is_news = isinstance(channel, discord.TextChannel) and channel.is_news()
            client.is_for_announcements[channel_id] = is_news
        return client.is_for_announcements[channel_id]


async def reopen(reply: Reply, channel_id: int) -> bool:
    """Tell whether the caller can play on in this channel or thread, unarchiving it if need be."""
    client = reply.client
    channel = await unless_refused(client.fetch_channel(channel_id))
    if channel is None:
        return False
    is_elsewhere_in_server = (
        channel_id != reply.channel_id
        and isinstance(channel, discord.abc.GuildChannel | discord.Thread)
        and channel.guild.id == reply.server_id
    )
    if is_elsewhere_in_server and not await access.can_see(reply, reply.player.id, channel):
        return False
    if not isinstance(channel, discord.Thread):
        return True
    if channel.archived and not channel.locked:
        with suppress(Undelivered):  # Sending a message unarchives it too.
            await set_archived(client, channel_id, archived=False)
    return not channel.locked


async def set_archived(client: Client, thread_id: int, *, archived: bool) -> None:
    await request(client.http.edit_channel(thread_id, archived=archived))


def excuse_for(error: Undelivered) -> Note:
    if error.code == Code.TOO_MANY_THREADS:
        return text.TOO_MANY_THREADS
    if error.lacks_permission:
        return text.NO_THREAD
    return text.THREAD_FAILED
