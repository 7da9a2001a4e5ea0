"""/history."""

import discord

from bot.chat import taps
from bot.chat.delivery.reply import Reply
from bot.chat.posts import history as posts
from bot.chat.routing import Routes
from bot.model.seat import Player
from bot.play import history
from bot.text import commands

routes = Routes()


@routes.command("history", commands.HISTORY, player=commands.STATS_PLAYER)
async def show_history(reply: Reply, player: discord.User | discord.Member | None = None) -> None:
    await _show(reply, reply.as_player(player) if player else reply.player, 0)


@routes.tap(taps.TurnHistory)
async def turn_page(reply: Reply, tap: taps.TurnHistory) -> None:
    await _show(reply, Player(tap.player_id), tap.number)


async def _show(reply: Reply, player: Player, number: int) -> None:
    page = await history.read(
        reply.services, reply.server_id, reply.channel_id, player, reply.player.id, number
    )
    await reply.update(posts.page(page, reply.player.id))
