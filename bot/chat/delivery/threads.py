"""Giving a game its own thread, where there can be one."""

import logging
from contextlib import suppress
from dataclasses import replace

import discord

from bot.chat import permissions
from bot.chat.delivery import access
from bot.chat.delivery.calls import Code, Undelivered, call, unless_refused
from bot.chat.delivery.client import Client
from bot.chat.delivery.messenger import Messenger
from bot.chat.delivery.reply import Reply
from bot.chat.posts import results, words
from bot.model.game import Game, Kind, Place
from bot.play import games, settings

log = logging.getLogger(__name__)


async def place_for(reply: Reply) -> tuple[Place, str]:
    """Where a game begun here will be played, and a note if a permission denied it a thread."""
    interaction = reply.interaction
    in_place = Place.at(reply.channel_id)
    if not (
        isinstance(interaction.channel, discord.TextChannel)
        and interaction.permissions.send_messages_in_threads
        and (await settings.get(reply.services, reply.server_id)).threads
    ):
        return in_place, ""
    if lacking := access.missing_here(reply, permissions.TO_MAKE_THREADS):
        return in_place, f"To give games their own threads I need {permissions.named(lacking)}."
    return Place.at(reply.channel_id, wants_thread=True), ""


async def open_for(via: Messenger, game: Game) -> tuple[Game, str]:
    """Post the summary and hang a thread from it, or settle for playing in place and say why.

    Each step is stored, so after a crash this carries on where it stopped.
    """
    place = game.place
    summary_id = place.summary_id or await _post_summary(via, game)
    game = await games.set_place(via.services, game, replace(place, summary_id=summary_id))
    place = replace(game.place, wants_thread=False)
    if error := await _start_thread(via.client, game, summary_id):
        log.info("No thread for game %s: %s", game.id, error)
        if game.kind is Kind.COMPUTER:  # The summary becomes the board: still one message.
            place = replace(place, summary_id=None, board_id=summary_id)
        return await games.set_place(via.services, game, place), _excuse(error)
    for player in game.people:
        with suppress(Undelivered):
            await call(via.client.http.add_user_to_thread(summary_id, player.id))
    # A thread has the id of the message that it was made from.
    return await games.set_place(via.services, game, replace(place, channel_id=summary_id)), ""


async def _post_summary(via: Messenger, game: Game) -> int:
    post, home_id = results.summary([game]), game.place.home_id
    if not isinstance(via, Reply):
        others = await games.open_for(via.services, game.people[0].id)
        taken = {other.place.summary_id for other in others}
        if found := await via.find_sent(
            home_id, game.started_at, lambda m: m.content == post.text and m.id not in taken
        ):
            return found
    return await via.send(home_id, post, once=game.id)


async def _start_thread(client: Client, game: Game, summary_id: int) -> Undelivered | None:
    """Returns why there is none. A call that seems to fail may have worked, so it asks twice."""
    for _ in range(2):
        try:
            await call(
                client.http.start_thread_with_message(
                    game.place.home_id,
                    summary_id,
                    name=words.thread_name(game),
                    auto_archive_duration=10080,
                )
            )
        except Undelivered as error:
            failure = error
        else:
            return None
        if failure.refused:
            break
    return None if failure.code == Code.THREAD_EXISTS else failure


async def reopen(reply: Reply, channel_id: int) -> bool:
    """Whether the caller can play on in this channel or thread, unarchiving it if need be."""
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
    await call(client.http.edit_channel(thread_id, archived=archived))


def _excuse(error: Undelivered) -> str:
    if error.code == Code.TOO_MANY_THREADS:
        return "This server has reached Discord's limit on threads, so we'll play here."
    if error.lacks_permission:
        return "I need the **Create Public Threads** permission for a thread, so we'll play here."
    return "Discord wouldn't open a thread, so we'll play here."
