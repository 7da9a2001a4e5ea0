"""The least that a discord.py bot can spend on a tap: it answers with a fixed picture."""

import io
import os
from pathlib import Path

import discord
from discord.http import Route

Route.BASE = os.environ["NINEFOLD_API_URL"]
picture = Path("fixed.png").read_bytes()
client = discord.Client(intents=discord.Intents(guilds=True))


@client.event
async def on_ready():
    print("Ready as the baseline", flush=True)


@client.event
async def on_interaction(interaction):
    await interaction.response.edit_message(
        attachments=[discord.File(io.BytesIO(picture), "a.png")]
    )


if __name__ == "__main__":
    gateway = discord.gateway.DiscordWebSocket
    gateway.DEFAULT_GATEWAY = type(gateway.DEFAULT_GATEWAY)(os.environ["NINEFOLD_GATEWAY_URL"])
    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
