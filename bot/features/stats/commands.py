"""Handles /stats."""

import discord

from bot.chat import options
from bot.chat.delivery.reply import Reply
from bot.chat.routing import Routes
from bot.features.stats import play, posts
from bot.features.stats.model import Chart, Subject
from bot.features.stats.taps import ShowChart
from bot.game.model.seat import Player
from bot.language import N_

routes = Routes()


@routes.command("stats", N_("Results, ratings and streaks"), player=options.STATS_PLAYER)
async def show_stats(reply: Reply, player: discord.User | discord.Member | None = None) -> None:
    await _show(reply, reply.as_player(player) if player else reply.player, None)


@routes.tap(ShowChart)
async def show_chart(reply: Reply, tap: ShowChart) -> None:
    whose = reply.player
    if tap.player_id != whose.id:
        whose = await play.known_as(reply.services, reply.server_id, tap.player_id)
    await _show(reply, whose, Chart(tap.subject, tap.family))


async def _show(reply: Reply, whose: Player, chart: Chart | None) -> None:
    services, ratings = reply.services, []
    found = await play.read(services, reply.server_id, whose.id, reply.player.id)
    if chart not in found.charts:  # They hold only what this member may see.
        chart = next(iter(found.charts), None)
    if chart and chart.subject is not Subject.DAILY:
        ratings = await play.ratings_over_time(services, reply.server_id, whose.id, chart)
    await reply.update(await reply.draw_privately(posts.stats(whose, found, chart, ratings)))
