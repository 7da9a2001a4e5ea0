"""Leaderboards, and the morning announcement."""

from datetime import date

from bot.model.league import Announcement
from bot.model.periods import Period, Span
from bot.model.ratings import is_provisional
from bot.model.standings import Leaderboard, Page, Ranking, Standing
from bot.model.tie_breaks import NO_TIE_BREAK
from bot.text import names
from bot.text.families import family_name
from bot.text.language import N_, NP_, _, day_name, ngettext, number
from bot.text.markup import facts, lines, sentences, small

DAILY = NP_("the game that everyone plays once a day", "Daily")
ANOTHER = N_("Another board")

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_DAILY_RANKINGS = {
    Ranking.TODAY: N_("Today"),
    Ranking.YESTERDAY: N_("Yesterday"),
    Ranking.WEEK: N_("This week"),
    Ranking.LAST_WEEK: N_("Last week"),
    Ranking.MONTH: N_("This month"),
    Ranking.LAST_MONTH: N_("Last month"),
    Ranking.ALL_TIME: N_("All time"),
    Ranking.STREAKS: N_("Streaks"),
}


def daily_title(day: date) -> str:
    return _("Daily, {date}").format(date=day_name(day))


def days(count: int) -> str:
    return ngettext("{count} day", "{count} days", count).format(count=number(count))


def period_name(period: Period) -> str:
    if period.span is Span.WEEK:
        return _("the week from Monday {date}").format(date=day_name(period.first))
    return day_name(period.first, "yMMMM" if period.span is Span.MONTH else "yMMMMd")


def medal(rank: int) -> str:
    return _MEDALS.get(rank, "")


def rating(mu: float, sigma: float) -> str:
    return f"{round(mu)}{'?' * is_provisional(sigma)}"


def ranking_name(ranking: Ranking) -> str:
    if ranking.is_rating:
        return _("{game} ratings").format(game=family_name(ranking))
    return _DAILY_RANKINGS[ranking]()


def leaderboard(shown: Leaderboard, viewer_id: int) -> str:
    ranking, page = shown.ranking, shown.page
    rows = [_row(ranking, standing, viewer_id) for standing in page.standings]
    if page.own is None:
        rows.append(_invitation(shown))
    elif page.own not in page.standings:
        own = _row(ranking, page.own, viewer_id)
        is_above = page.standings and page.own.rank <= page.standings[0].rank
        rows = [own, "…", *rows] if is_above else [*rows, "…", own]
    players = ngettext("{count} player", "{count} players", page.players)
    paging = _("page {number} of {total}").format(number=page.number + 1, total=page.count)
    footer = facts(
        players.format(count=number(page.players)),
        paging if page.count > 1 else None,
        _("? marks a provisional rating") if ranking.is_rating else None,
    )
    is_any_tied = any(_tie_break(standing) for standing in page.standings)
    ties = _("Equal scores go by moves held out in losses, then by small boards taken and lost.")
    return lines(f"### {_title(shown)}", *rows, small(footer), small(ties) if is_any_tied else None)


def announcement(news: Announcement) -> str:
    yesterday = news.yesterday
    turnout = sentences(
        ngettext(
            "{count} member played yesterday.",
            "{count} members played yesterday.",
            yesterday.players,
        ).format(count=number(yesterday.players)),
        # Translators: {days} is the message "{count} days", here and everywhere.
        _("This server's streak: **{days}**.").format(days=days(news.server_streak)),
    )
    unfinished = _(
        "Some of yesterday's attempts are still open after an outage, so this may change."
    )
    return lines(
        f"## {daily_title(news.day)}",
        turnout if yesterday.players else _("Nobody played yesterday. Start a streak!"),
        *(_row(Ranking.YESTERDAY, each, None) for each in yesterday.podium),
        small(unfinished) if news.unfinished else None,
        *(_podium(period, page) for period, page in news.podiums.items() if page.podium),
        _("Here is today's opening. You are X, and you get one attempt."),
    )


def _invitation(shown: Leaderboard) -> str:
    """For a viewer who is not ranked. It is public, so it never says why they can't join."""
    is_empty = not shown.page.standings
    if not shown.can_join:
        return _("Nobody is on this board.") if is_empty else ""
    return sentences(
        _("Nobody is on this board yet.") if is_empty else _("You are not on this board yet."),
        _("Play a rated `/challenge` to join.")
        if shown.ranking.is_rating
        else _("Finish a `/daily` to join."),
    )


def _podium(period: Period, page: Page) -> str:
    heading = _("**🏆 Champions of {period}**").format(period=period_name(period))
    return lines(heading, *(_row(Ranking.WEEK, each, None) for each in page.podium))


def _title(shown: Leaderboard) -> str:
    ranking, period = shown.ranking, shown.period
    if period is None:
        return facts(None if ranking.is_rating else DAILY(), ranking_name(ranking))
    named = next((ranking_name(e) for e in Ranking if e.period(shown.today) == period), None)
    if named and period.span is Span.WEEK:
        return facts(DAILY(), named, _("from Monday {date}").format(date=day_name(period.first)))
    return facts(DAILY(), named, period_name(period))


def _row(ranking: Ranking, standing: Standing, viewer_id: int | None) -> str:
    if standing.sigma is not None:
        games = ngettext("{count} game", "{count} games", standing.played)
        played = games.format(count=number(standing.played))
        figure = f"**{rating(standing.score, standing.sigma)}** ({played})"
    elif ranking is Ranking.STREAKS:
        figure = f"**{days(standing.score)}**"
    elif ranking in (Ranking.TODAY, Ranking.YESTERDAY):
        figure = f"**{standing.score}**"
    else:
        figure = f"**{number(standing.score)}** ({days(standing.played)})"
    name = names.name(standing.player)
    if standing.player.id == viewer_id:
        name = f"__{name}__"
    # Discord renumbers a list that begins "1.", which would hide shared ranks.
    row = facts(f"`#{standing.rank}` {name}", figure, _tie_break(standing))
    return sentences(row, medal(standing.rank) if standing.score > 0 else None)


def _tie_break(standing: Standing) -> str:
    if standing.tie_break is None or standing.tie_break == NO_TIE_BREAK:
        return ""
    held_out, taken, lost = standing.tie_break
    lasted = ngettext("held out {count} move", "held out {count} moves", held_out)
    return facts(
        lasted.format(count=number(held_out)) if held_out else None,
        # Translators: the small boards that a player took, and that the computer did.
        _("boards {taken}–{lost}").format(taken=number(taken), lost=number(lost)),
    )
