"""The command that the files beside this one add to."""

import discord

from bot.chat.routing import Routes
from bot.text import commands

routes = Routes()
group = routes.server_group("settings", commands.SETTINGS, discord.Permissions(manage_guild=True))
