"""/leaderboard and /stats."""

import datetime

import discord
from discord import app_commands

from bot.chat import options, taps
from bot.chat.delivery import access
from bot.chat.delivery.reply import Reply
from bot.chat.post import Post
from bot.chat.posts import standings as posts
from bot.chat.routing import Routes
from bot.model.daily_rules import MAIN_DAILY
from bot.model.standings import Ranking
from bot.play import leaderboards, stats
from bot.text import commands
from bot.text.language import current, speaking

routes = Routes()


@routes.command(
    "leaderboard",
    commands.LEADERBOARD,
    board=commands.LEADERBOARD_BOARD,
    date=commands.LEADERBOARD_DATE,
    game=commands.LEADERBOARD_GAME,
    private=commands.LEADERBOARD_PRIVATE,
)
@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
@app_commands.allowed_installs(guilds=True, users=False)
@app_commands.choices(
    board=options.choices(commands.BOARDS | commands.RATINGS_BY_GAME), game=options.GAMES
)
async def leaderboard(
    reply: Reply,
    board: str | None = None,
    date: options.Typed | None = None,
    game: str = MAIN_DAILY,
    private: bool = False,
) -> None:
    access.require_server(reply)
    chosen = Ranking(board) if board else None
    typed = options.typed_date(reply, date) if date else None
    ranking, day = await leaderboards.choose(reply.services, reply.server_id, chosen, typed)
    post = await _page(reply, game, ranking, 0, day, is_public=not private)
    await (reply.private(post) if private else reply.public(post))


@routes.tap(taps.TurnLeaderboard)
async def turn_page(reply: Reply, tap: taps.TurnLeaderboard) -> None:
    await turn_table(reply, taps.TurnTable(taps.Family(MAIN_DAILY), day="", **vars(tap)))


@routes.tap(taps.TurnPastLeaderboard)
async def turn_past_page(reply: Reply, tap: taps.TurnPastLeaderboard) -> None:
    await turn_table(reply, taps.TurnTable(taps.Family(MAIN_DAILY), **vars(tap)))


@routes.tap(taps.TurnTable)
async def turn_table(reply: Reply, tap: taps.TurnTable) -> None:
    """Anyone but the caller gets a private copy, with their own row."""
    day = datetime.date.fromisoformat(tap.day) if tap.day else None
    is_public = tap.owner_id == reply.player.id and not reply.tapped_is_private
    post = await _page(reply, tap.family, tap.ranking, tap.number, day, is_public=is_public)
    if is_public and reply.tapped_id:
        await reply.edit(reply.channel_id, reply.tapped_id, post)
    else:
        await reply.update(post)


@routes.command("stats", commands.STATS, player=commands.STATS_PLAYER)
async def show_stats(reply: Reply, player: discord.User | discord.Member | None = None) -> None:
    whose = reply.as_player(player) if player else reply.player
    found = await stats.read(reply.services, reply.server_id, whose.id, reply.player.id)
    await reply.private(await reply.services.workers.quick(lambda: posts.stats(whose, found)))


async def _page(
    reply: Reply,
    family: str,
    ranking: Ranking,
    number: int,
    day: datetime.date | None,
    *,
    is_public: bool,
) -> Post:
    viewer_id = reply.player.id
    shown = await leaderboards.read(
        reply.services, reply.server_id, ranking, number, viewer_id, day, family
    )
    with speaking(await reply.public_language() if is_public else current()):
        return posts.leaderboard(shown, viewer_id)
