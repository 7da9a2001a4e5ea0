"""Lists the choice of a chart in /stats."""

from bot.chat.taps import Family, Tap
from bot.features.stats.model import Subject


class ShowChart(Tap, action="chart"):
    player_id: int
    subject: Subject
    family: Family
