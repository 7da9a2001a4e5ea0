"""/leaderboard and /stats."""

import discord
from discord import app_commands

from bot.chat import options, taps
from bot.chat.delivery import access
from bot.chat.delivery.reply import Reply
from bot.chat.post import Post
from bot.chat.posts import standings as posts
from bot.chat.routing import Routes
from bot.model.standings import Ranking
from bot.play import leaderboards, stats
from bot.text import commands

routes = Routes()


@routes.command("leaderboard", commands.LEADERBOARD, board=commands.LEADERBOARD_BOARD)
@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
@app_commands.allowed_installs(guilds=True, users=False)
@app_commands.choices(board=options.choices(commands.PERIODS) + options.GAMES)
async def leaderboard(reply: Reply, board: str = "today") -> None:
    await reply.public(await _page(reply, Ranking(board), 0))


@routes.tap(taps.TurnLeaderboard)
async def turn_page(reply: Reply, tap: taps.TurnLeaderboard) -> None:
    """Anyone but the caller gets a private copy, with their own row."""
    post = await _page(reply, tap.ranking, tap.number)
    if tap.owner_id == reply.player.id and reply.tapped_id and not reply.tapped_is_private:
        await reply.edit(reply.channel_id, reply.tapped_id, post)
    else:
        await reply.update(post)


@routes.command("stats", commands.STATS, player=commands.STATS_PLAYER)
async def show_stats(reply: Reply, player: discord.User | discord.Member | None = None) -> None:
    whose = reply.as_player(player) if player else reply.player
    found = await stats.read(reply.services, reply.server_id, whose.id, reply.player.id)
    await reply.private(await reply.services.workers.quick(lambda: posts.stats(whose, found)))


async def _page(reply: Reply, ranking: Ranking, number: int) -> Post:
    access.require_server(reply)
    viewer_id = reply.player.id
    shown = await leaderboards.read(reply.services, reply.server_id, ranking, number, viewer_id)
    return posts.leaderboard(shown, viewer_id)
