from datetime import date

from bot import ai
from bot.model.league import Announcement, LeagueNews
from bot.model.periods import Period, Span
from bot.model.player import Player
from bot.model.standings import Page, Standing
from bot.model.tie_breaks import TieBreak
from bot.rules import FAMILIES
from bot.text import announcement


def test_six_crowded_podiums_of_the_longest_names_fit_in_one_message():
    day = date(2026, 9, 30)
    tied = Standing(
        rank=1,
        player=Player(1, "_" * 32),
        score=3720,
        played=31,
        sigma=None,
        tie_break=TieBreak(120, 230, 140),
    )
    page = Page(0, 10_000, [tied] * 10, None)
    podiums = {
        Period(Span.WEEK, date(2026, 9, 21)): page,
        Period(Span.MONTH, date(2026, 9, 1)): page,
    }
    leagues = {f: LeagueNews(ai.daily_opening(day, f), page, 1000, 1, podiums) for f in FAMILIES}
    text = announcement.message(Announcement(1, None, day, leagues))
    assert len(text) <= 4096
    assert text.count("More share these places") == 6
