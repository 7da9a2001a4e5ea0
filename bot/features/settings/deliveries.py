"""Sends the one message that the bot posts on joining a server."""

import logging

import discord

from bot.chat import permissions
from bot.chat.delivery import languages
from bot.chat.delivery.client import Client
from bot.chat.delivery.messenger import Messenger
from bot.chat.delivery.requests import Undelivered
from bot.features.settings.posts import welcome
from bot.game.members import keep_language
from bot.game.model.settings import Speaker
from bot.language import speaking

log = logging.getLogger(__name__)


async def greet(client: Client, guild: discord.Guild) -> None:
    """Post in the server's channel for welcomes, or else the first that everyone can see."""
    services, locale = client.services, guild.preferred_locale.value
    await keep_language(services, Speaker(guild.id, is_server=True), locale)
    with speaking(await languages.of_server(services, guild.id)):
        post = welcome()
    for channel in filter(None, (guild.system_channel, *guild.text_channels)):
        is_open = (
            channel == guild.system_channel
            or channel.permissions_for(guild.default_role).send_messages
        )
        if is_open and not permissions.missing(
            channel.permissions_for(guild.me), permissions.TO_PLAY
        ):
            try:
                await Messenger(client).send(channel.id, post)
            except Undelivered as error:
                log.info("No welcome in server %d: %s", guild.id, error)
            return
