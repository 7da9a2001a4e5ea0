"""The one message that the bot posts on joining a server, and its buttons for managers."""

import logging
from typing import Any

import discord
from discord import ButtonStyle

from bot.ai import Level
from bot.chat import permissions
from bot.chat.commands import settings
from bot.chat.delivery.calls import Undelivered, call
from bot.chat.delivery.client import Client
from bot.chat.delivery.messenger import Messenger
from bot.chat.delivery.reply import Reply
from bot.chat.post import Button, Post, tap
from bot.chat.posts.standings import play_daily_button
from bot.chat.routing import Routes
from bot.play import limits
from bot.play.refusals import Refusal

log = logging.getLogger(__name__)

routes = Routes()

WELCOME = Post(
    "**Hello! I play Ultimate and Quantum Tic-Tac-Toe.** Take on the computer, `/challenge` a "
    "friend, or try the Daily: one game a day, the same for the whole server. `/learn` teaches "
    "either game in two minutes.\n"
    "-# Managers: set the time zone in which the day turns, and I can announce each Daily here.",
    rows=[
        [
            Button("Play Ultimate", tap("new", "ultimate", Level.EASY), ButtonStyle.primary),
            Button("Play Quantum", tap("new", "quantum3", Level.EASY), ButtonStyle.primary),
            play_daily_button("Daily"),
        ],
        [Button("Set time zone", tap("zone")), Button("Announce here", tap("announce"))],
    ],
)


async def greet(client: Client, guild: discord.Guild) -> None:
    """In the server's own channel for welcomes, or else the first that everyone can see."""
    for channel in filter(None, (guild.system_channel, *guild.text_channels)):
        is_open = (
            channel == guild.system_channel
            or channel.permissions_for(guild.default_role).send_messages
        )
        if is_open and not permissions.missing(
            channel.permissions_for(guild.me), permissions.TO_PLAY
        ):
            try:
                await Messenger(client).send(channel.id, WELCOME)
            except Undelivered as error:
                log.info("No welcome in server %d: %s", guild.id, error)
            return


@routes.tap("zone")
async def ask_for_zone(reply: Reply) -> None:
    settings.require_manager(reply)
    form = discord.ui.Modal(title="Time zone", custom_id=tap("zone-typed"))
    field: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id="zone", placeholder="Berlin", max_length=limits.LONGEST_INPUT
    )
    form.add_item(discord.ui.Label(text="Your city, country or offset from UTC", component=field))
    form.stop()
    await call(reply.interaction.response.send_modal(form))


@routes.tap("zone-typed")
async def set_typed_zone(reply: Reply) -> None:
    data: Any = reply.interaction.data
    await settings.set_zone(reply, data["components"][0]["component"]["value"])


@routes.tap("announce")
async def announce_here(reply: Reply) -> None:
    channel = reply.interaction.channel
    if not isinstance(channel, discord.TextChannel):
        raise Refusal("I can only announce in a text channel. Use `/settings announce`.")
    await settings.announce_in(reply, channel.id, hour=None)
