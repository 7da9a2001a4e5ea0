"""Handles /stats."""

import discord

from bot.chat import options
from bot.chat.delivery.reply import Reply
from bot.chat.routing import Routes
from bot.features.stats import play, posts
from bot.language import N_

routes = Routes()


@routes.command("stats", N_("Results, ratings and streaks"), player=options.STATS_PLAYER)
async def show_stats(reply: Reply, player: discord.User | discord.Member | None = None) -> None:
    whose = reply.as_player(player) if player else reply.player
    found = await play.read(reply.services, reply.server_id, whose.id, reply.player.id)
    await reply.private(await reply.draw_privately(posts.stats(whose, found)))
