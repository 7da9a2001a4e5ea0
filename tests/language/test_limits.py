"""The longest posts in every language, with the longest names and numbers."""

from dataclasses import replace
from datetime import UTC, date, datetime
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest

from bot import ai
from bot.chat import permissions
from bot.chat.board import post as board_post
from bot.chat.board import titles
from bot.chat.board.draft import Draft
from bot.chat.post import Menu, Post
from bot.chat.words.permissions import NO_PICTURES, to_make_threads
from bot.features.daily import wording as daily_wording
from bot.features.daily.model import Announcement, LeagueNews
from bot.features.league import posts as league_posts
from bot.features.league.model.league import Attempt, AuditLine, Exclusion
from bot.features.league.model.periods import Period, Span
from bot.features.league.model.standings import Leaderboard, Page, Ranking, Standing
from bot.features.lessons import posts as lessons_posts
from bot.features.matches.model.match import Match
from bot.features.playing import posts as playing_posts
from bot.features.settings import posts as settings_posts
from bot.features.stats import wording as stats_wording
from bot.features.stats.model import DailyStats, Scope, Stats, Tally
from bot.features.study import posts as study_posts
from bot.features.study.model.history import GAMES_ON_A_PAGE, HistoryPage
from bot.features.team.model import TeamRecord
from bot.features.tournaments.model.entrant import Absence, Entrant
from bot.features.tournaments.model.round_robin import drawn_up
from bot.features.tournaments.model.tournament import (
    ENTRANTS,
    LONGEST_TOURNAMENT_NAME,
    Format,
    Repeat,
    Tournament,
)
from bot.features.tournaments.model.view import GameUnderWay, TournamentView
from bot.features.tournaments.posts import calendar, standings
from bot.features.tournaments.posts import news as tournament_news
from bot.game.model.clock import Clock, Pace
from bot.game.model.game import Ending
from bot.game.model.limits import OPEN_GAMES
from bot.game.model.location import Board
from bot.game.model.ratings import Rating
from bot.game.model.seat import Player
from bot.game.showing import BoardView
from bot.language import every_language, speaking
from bot.language.families import guide_to, wording
from bot.language.markup import length
from bot.rules import FAMILIES, Side
from bot.rules.daily import TieBreak
from bot.rules.levels import LADDERS
from tests.games import ULTIMATE_X_WINS, random_game
from tests.pictures.looking import fullest, star, tangle

ID = 2**63 - 1
DAY = date(2026, 9, 30)
NOW = datetime(2026, 9, 30, tzinfo=UTC)
LONG, LONGER = (Player(ID - n, "ש" + "_" * 31) for n in range(2))
"""Each underscore is escaped, and the name is isolated."""
TIED = Standing(1, LONG, score=3720, played=31, sigma=None, tie_break=TieBreak(120, 230, 140))
PERIODS = Period(Span.WEEK, date(2026, 9, 21)), Period(Span.MONTH, date(2026, 9, 1))
CROWDED = [star(8, closed=True), tangle(8, closed=True), fullest("quantum8", 0)]


@pytest.fixture(params=every_language(), autouse=True)
def spoken(request):
    with speaking(request.param):
        yield


def assert_fits(post):
    assert length(post.text) <= 4096
    for row in post.rows:
        if isinstance(row, Menu):
            assert length(row.placeholder) <= 150
            assert all(length(option.label) <= 100 for option in row.options)
        else:
            assert all(length(button.label) <= 80 for button in row)


def match(position):
    return Match(
        id="f" * 14,
        position=position,
        seats=(LONG, LONGER),
        server_id=ID,
        boards=(Board(ID, ID, home_id=ID, message_id=ID),),
        started_at=NOW,
        changed_at=NOW,
        pace=Pace.BLITZ,
        rated=False,
        clock=Clock(NOW, NOW),
    )


def test_six_crowded_podiums():
    page = Page(0, 10_000, [TIED] * 10, None)
    podiums = dict.fromkeys(PERIODS, page)
    leagues = {f: LeagueNews(ai.daily_opening(DAY, f), page, 1000, 1, podiums) for f in FAMILIES}
    text = daily_wording.announcement(Announcement(ID, ID, DAY, leagues), "🏆" * 1500)
    assert length(text) <= 4096
    assert text.count("`#1`") >= 18
    assert text.count("`/leaderboard`") == 6


def test_leaderboards():
    own = Standing(99_999, LONGER, 999_999, 9999, None, TieBreak(99_999, 99_999, 99_999))
    for family in FAMILIES:
        for ranking in Ranking:
            page = Page(9998, 100_000, [TIED] * 10, own)
            shown = Leaderboard(ranking, family, DAY, ranking.period(DAY), page, can_join=False)
            assert_fits(league_posts.leaderboard(shown, LONGER.id))


def test_stats_and_the_audit():
    tallies = [
        Tally(f, level, 9999, 9999, 9999, 131) for f in FAMILIES for level in (*LADDERS[f], None)
    ]
    ratings = dict.fromkeys(FAMILIES, Rating(2500, 300, 99_999))
    dailies = dict.fromkeys(FAMILIES, DailyStats(9999, 131, 9999, 9999, [], [*PERIODS] * 500))
    found = Stats(
        Scope.THIS_SERVER,
        tallies,
        ratings,
        tallies[:2],
        dailies,
        ratings,
        TeamRecord(*[9999] * 3),
        ratings,
    )
    assert length(stats_wording.message(LONG, found)) <= 4096
    attempt = Attempt(LONG, ULTIMATE_X_WINS, NOW.replace(day=29), NOW, Ending.PLAYED_OUT, 131)
    assert_fits(settings_posts.audit("quantum", DAY, [AuditLine(attempt, 999, True)] * 10, 0))


def test_those_who_are_out():
    for is_banned in (False, True):
        assert_fits(settings_posts.exclusions([Exclusion(LONG, None, False, is_banned)] * 11, 0))


def test_a_full_tournament():
    tournament = Tournament(
        id="f" * 14,
        server_id=ID,
        channel_id=ID,
        wants_threads=True,
        name="_" * LONGEST_TOURNAMENT_NAME,
        variant="quantum8",
        pace=Pace.BLITZ,
        starts_at=NOW,
        ends_at=NOW.replace(year=2027),
        shown_at=NOW,
        format=Format.ARENA,
        series_id="",
        zone=ZoneInfo("UTC"),
        local_start=NOW.replace(tzinfo=None),
        repeat=Repeat.WEEKLY,
    )
    players = [*(replace(LONG, id=ID - n) for n in range(9, ENTRANTS + 8)), LONGER]
    table = [(3, Entrant(each, NOW, Absence.NOT_READY, 999, 999, 999, 999)) for each in players]
    games = [GameUnderWay("", x.id, o.id, "", False, NOW, ID, ID) for x, o in pairwise(players)]
    arena = TournamentView(tournament, table, [], games, NOW)
    groups = [replace(each, is_over=True) for each in drawn_up(players)]
    for group in groups:
        first = next(iter(group.fixtures))
        group.fixtures[first] = replace(group.fixtures[first], x_points=1)
    league = replace(tournament, format=Format.LEAGUE)
    for shown in (arena, *(TournamentView(league, [], groups[:n], games, NOW) for n in (3, 32))):
        own = standings.own_copy(shown, LONGER.id, 0, "." * 200, may_join=True)
        for sketch in (own, standings.message(shown), tournament_news.podium(shown, None)):
            assert_fits(Post(sketch.text, sketch.drawing and sketch.drawing(), sketch.rows))
    assert_fits(calendar.page([tournament] * 99, 0, for_manager=True))
    for post in (*tournament_news.cancellations(arena), *tournament_news.further_calls(arena)):
        assert length(post.for_editing()["content"]) <= 2000
        assert all(f"<@{each}>" in post.for_editing()["content"] for each in post.pings)


def test_lists_of_games_and_a_threads_name():
    game = match(CROWDED[0])
    assert_fits(playing_posts.listing([game] * OPEN_GAMES, LONG.id))
    assert_fits(playing_posts.which([game] * OPEN_GAMES, LONG.id, lambda _: None))
    ended = [game.ended(Ending.TIMED_OUT, Side.X, NOW)] * GAMES_ON_A_PAGE
    assert_fits(study_posts.history_page(HistoryPage(LONG, 9999, 999_999, ended), LONGER.id))
    assert length(titles.thread_name(game)) <= 100


def test_a_board_with_its_picture_in_words():
    lacking = permissions.missing(permissions.Permissions.none(), permissions.TO_MAKE_THREADS)
    sketch = board_post.board(
        BoardView(game := match(CROWDED[0]), game.board),
        Draft(0, note=lambda: to_make_threads(lacking)),
    )
    post = Post(sketch.text, sketch.drawing(), sketch.rows)
    assert_fits(post)
    assert length(post.text + post.picture.alt + NO_PICTURES()) <= 4000


def test_alt_text_is_never_cut_short():
    for position in (*CROWDED, *random_game("ultimate", 0)[20::10]):
        words = wording(position)
        assert length(words.alt_text()) <= 1024
        assert not words.alt_text().endswith("…")
        assert length(words.in_words()) <= 4000


def test_help_the_welcome_and_the_rules():
    for link in (None, "https://example.com/".ljust(500, "x")):
        assert_fits(lessons_posts.overview(ID, link, link))
    assert_fits(settings_posts.welcome())
    assert all(length(guide_to(family).rules()) <= 2000 for family in FAMILIES)
