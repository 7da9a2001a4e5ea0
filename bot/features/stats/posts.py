"""Makes the message of /stats."""

from collections.abc import Sequence
from functools import partial

from bot.chat.post import Menu, Option, Sketch
from bot.chat.taps import Family
from bot.features.stats import wording
from bot.features.stats.model import Chart, Stats, Subject
from bot.features.stats.taps import ShowChart
from bot.game.model.seat import Player
from bot.language.charts import DatedRating
from bot.pictures import draw_rating, draw_scores


def stats(
    player: Player, found: Stats, chart: Chart | None, ratings: Sequence[DatedRating]
) -> Sketch:
    """`ratings` are for the chart, unless it is of a Daily."""
    drawing = None
    if chart and chart.subject is Subject.DAILY:
        drawing = partial(draw_scores, chart.family, found.dailies[chart.family].recent)
    elif chart and ratings:
        drawing = partial(draw_rating, wording.chart_name(chart), ratings)
    others = [
        Option(wording.chart_name(each), ShowChart(player.id, each.subject, Family(each.family)))
        for each in found.charts
        if each != chart
    ]
    rows = [Menu(wording.ANOTHER_CHART(), others)] if others else []
    return Sketch(wording.message(player, found), drawing, rows)
