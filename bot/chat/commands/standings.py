"""/leaderboard and /stats."""

import discord
from discord import app_commands

from bot.chat.delivery.reply import Reply
from bot.chat.post import Post
from bot.chat.posts import standings as posts
from bot.chat.routing import Routes
from bot.model.game import Player
from bot.play import leaderboards, stats
from bot.play.leaderboards import Ranking

routes = Routes()

_BOARDS = [app_commands.Choice(name=board.value, value=board.value) for board in Ranking]


@routes.command("leaderboard", "This server's Daily scores, streaks and ratings")
@app_commands.guild_only()
@app_commands.describe(board="Which board (default: today)")
@app_commands.choices(board=_BOARDS)
async def leaderboard(reply: Reply, board: str = "today") -> None:
    await reply.public(await _page(reply, Ranking(board), 0))


@routes.tap("rank")
async def turn_page(reply: Reply, board: Ranking, number: int, owner_id: int) -> None:
    """Anyone but the caller gets a private copy, with their own row."""
    post = await _page(reply, board, number)
    if owner_id == reply.player.id and reply.tapped_id and not reply.tapped_is_private:
        await reply.edit(reply.channel_id, reply.tapped_id, post)
    else:
        await reply.update(post)


@routes.command("stats", "Results, ratings and streaks")
@app_commands.describe(player="Whose (default: yours)")
async def show_stats(reply: Reply, player: discord.User | discord.Member | None = None) -> None:
    whose = Player(player.id, player.display_name) if player else reply.player
    record = await stats.read(reply.services, reply.server_id, whose.id, reply.player.id)
    await reply.private(await reply.services.workers.quick(lambda: posts.stats(whose, record)))


async def _page(reply: Reply, board: Ranking, number: int) -> Post:
    shown = await leaderboards.read(reply.services, reply.server_id, board, number, reply.player.id)
    return posts.leaderboard(shown, reply.player.id)
