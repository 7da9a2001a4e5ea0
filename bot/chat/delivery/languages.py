"""Finds the language that a message is to be in.

An interaction is answered in its member's. Whatever others will see is worded inside `speaking`,
in the language that is found here.
"""

from contextlib import suppress
from typing import Any

import discord

from bot.chat.delivery.messenger import Messenger
from bot.game import members
from bot.game.model.game import Game
from bot.game.model.location import NO_SERVER, Board
from bot.game.model.settings import DEFAULT_LOCALE, Speaker
from bot.game.services import Services
from bot.language import current, for_locale
from bot.storage.writer import StorageError


async def of_asker(interaction: discord.Interaction[Any]) -> str:
    chosen = None
    with suppress(StorageError):  # They must still be told that the storage has failed.
        speaker = Speaker(interaction.user.id)
        chosen = (await members.language_of(interaction.client.services, speaker)).chosen
    return for_locale(chosen or interaction.locale.value)


async def of_member(services: Services, player_id: int) -> str:
    return for_locale((await members.language_of(services, Speaker(player_id))).locale)


async def of_server(services: Services, server_id: int) -> str:
    return for_locale(
        (await members.language_of(services, Speaker(server_id, is_server=True))).locale
    )


async def of_chat(interaction: discord.Interaction[Any], server_id: int) -> str:
    """Return the language for a public answer.

    Nothing is kept for a server that has not added the app.
    """
    if server_id != NO_SERVER:
        return await of_server(interaction.client.services, server_id)
    if interaction.guild_id:
        return for_locale(servers_locale(interaction))
    return await of_asker(interaction)


async def of_board(via: Messenger, game: Game, board: Board) -> str:
    """Where there is no server, each turn is in the language of whoever must play it."""
    if game.is_private:
        return current()
    if owner := board.side and game.player(board.side):
        return await of_reader(via, owner.id)
    if board.server_id != NO_SERVER:
        return await of_server(via.services, board.server_id)
    for token in filter(None, (via.token, via.client.tokens.get(game.id))):
        asked, host_id = token.interaction, board.guest_of
        # Without that permission, Discord shows a member's own board to nobody else.
        is_public = game.pings_players or asked.permissions.use_external_apps
        if host_id and asked.guild_id == host_id and is_public:
            return await of_chat(asked, NO_SERVER)
    return await of_reader(via, (game.player_to_move or game.people[0]).id)


def servers_locale(interaction: discord.Interaction[Any]) -> str:
    return interaction.guild_locale.value if interaction.guild_locale else DEFAULT_LOCALE


async def of_reader(via: Messenger, player_id: int) -> str:
    if via.token and via.token.interaction.user.id == player_id:
        return await of_asker(via.token.interaction)
    return await of_member(via.services, player_id)
