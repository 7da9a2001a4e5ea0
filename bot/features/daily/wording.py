"""Words the morning's announcement, the evening's reminder and a shared result's squares."""

from bot.features.daily.model import (
    REMINDER_HOUR,
    Announcement,
    Daily,
    DailyReminder,
    DueReminder,
    LeagueNews,
)
from bot.features.league.model.standings import PODIUM, Page, Ranking
from bot.features.league.wording.leaderboards import daily_title, days, period_name, row
from bot.game.model.location import NO_SERVER
from bot.language import N_, NP_, _, counted, pgettext, series
from bot.language.families import guide_to
from bot.language.markup import (
    LONGEST_POST,
    channel,
    countdown,
    facts,
    length,
    lines,
    sentences,
    small,
)
from bot.rules import Side
from bot.rules.daily import MAIN_DAILY, leaders

DAILY = NP_("button", "Daily")
# Translators: under the announcement, beside "Play the Quantum Daily".
PLAY_ULTIMATE_DAILY = NP_("button", "Play the Ultimate Daily")
SHARE = NP_("button", "Share")
STOP_REMINDERS = NP_("button", "Stop reminders")
# Translators: explains the coloured squares of a shared result, of which each is one turn.
GRID_KEY = N_("Turn by turn: 🟦 ahead, 🟧 behind")

_SQUARES = {Side.X: "🟦", Side.O: "🟧", None: "⬜"}
_SQUARES_IN_A_ROW = 7
_MOST_ROWS = 4


def announcement(whole: Announcement, also: str) -> str:
    """It may have to hold six podiums: a day's, a week's and a month's, of each Daily."""
    forms = (_message(whole, rows, also) for rows in (_MOST_ROWS, PODIUM))
    return next((text for text in forms if length(text) <= LONGEST_POST), _message(whole, PODIUM))


def reminder(due: DueReminder) -> str:
    where = _("Play it here or in {channel}. Either way, it counts in that server.").format(
        channel=channel(due.wish.channel_id)
    )
    return lines(
        *(f"**{daily_title(family, due.day)}**" for family in due.families),
        _("You haven't finished today's Daily. It closes {when}.").format(
            when=countdown(due.closes)
        ),
        None if due.wish.server_id == NO_SERVER else where,
    )


def today(family: str, attempt: Daily | None) -> str:
    """Say how a member stands with one of today's Dailies."""
    state = pgettext("a Daily", "one attempt, and no hurry")
    if attempt and attempt.ending:
        state = f"✅ {points(attempt.score or 0)}"
    elif attempt:
        state = pgettext("an attempt", "still playing")
    return facts(f"**{guide_to(family).full_daily_name()}**", state)


def points(score: int) -> str:
    return counted("{count} point", "{count} points", score)


def grid(game: Daily) -> str:
    """Return a square for each turn, in the colour of whoever was ahead."""
    squares = [_SQUARES[side] for side in leaders(game.position, game.winner)]
    starts = range(0, len(squares), _SQUARES_IN_A_ROW)
    return lines(*("".join(squares[start : start + _SQUARES_IN_A_ROW]) for start in starts))


def preference(reminder: DailyReminder | None, *, has_own_zone: bool = False) -> str:
    if reminder is None:
        return _("**Daily reminder:** off. `/preferences reminder: True` turns it on.")
    when = _(
        "**Daily reminder:** on. I'll send you a DM at {time}, in your Daily's time zone, "
        "on days when you haven't finished it."
    )
    if has_own_zone:
        when = _(
            "**Daily reminder:** on. I'll send you a DM at {time}, in your own time zone, "
            "on days when you haven't finished it."
        )
    return lines(
        when.format(time=f"{REMINDER_HOUR}:00"),
        small(_("It turns itself off if Discord won't let me DM you.")),
    )


def _message(whole: Announcement, most_rows: int, also: str = "") -> str:
    """Discord puts its picture below all of the text, so the last line says what that shows."""
    leagues = whole.leagues.values()
    # A streak outlasts a date that a change of zone skipped.
    is_quiet = not any(news.yesterday.players or news.server_streak for news in leagues)
    picture = _("You are X, with one attempt at each. The picture is today's Ultimate opening.")
    if len(leagues) == 1:
        picture = _("You are X, with one attempt. The picture is today's opening.")
    return lines(
        f"## {daily_title(MAIN_DAILY, whole.day)}",
        _("Nobody played yesterday. Start a streak!") if is_quiet else None,
        *(_section(news, most_rows) for news in leagues),
        also and f"\n{also}",
        f"\n{picture}",
    )


def _section(news: LeagueNews, most_rows: int) -> str:
    return lines(
        f"### {guide_to(news.opening.family).full_daily_name()}",
        _results(news, most_rows) if news.yesterday.players else None,
        _caveat(news),
        _champions(news, most_rows),
        _("Today's opening is {moves}.").format(moves=series(news.opening.moves)),
    )


def _results(news: LeagueNews, most_rows: int) -> str:
    players = news.yesterday.players
    turnout = sentences(
        counted("{count} member played yesterday.", "{count} members played yesterday.", players),
        _("This server's streak: **{days}**.").format(days=days(news.server_streak)),
    )
    return lines(
        turnout, _podium(Ranking.YESTERDAY, news.opening.family, news.yesterday, most_rows)
    )


def _podium(ranking: Ranking, family: str, page: Page, most_rows: int) -> str:
    rows = [row(ranking, family, each) for each in page.podium[:most_rows]]
    more = _("More share these places: `/leaderboard` has them all.")
    return lines(*rows, small(more) if len(page.podium) > most_rows else None)


def _caveat(news: LeagueNews) -> str | None:
    unfinished = _(
        "Some of yesterday's attempts are still open after an outage, so this may change."
    )
    return small(unfinished) if news.unfinished else None


def _champions(news: LeagueNews, most_rows: int) -> str:
    podiums = (
        lines(
            _("**🏆 Champions of {period}**").format(period=period_name(period)),
            _podium(Ranking.WEEK, news.opening.family, page, most_rows),
        )
        for period, page in news.podiums.items()
        if page.podium
    )
    return lines(*podiums)
