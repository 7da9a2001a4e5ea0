"""Leaderboards, and the morning announcement."""

from datetime import date

from bot.model.days import DAY
from bot.model.league import Announcement
from bot.model.ratings import is_provisional
from bot.model.standings import Leaderboard, Ranking, Standing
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
    Ranking.MONTH: N_("This month"),
    Ranking.ALL_TIME: N_("All time"),
    Ranking.STREAKS: N_("Streaks"),
}


def daily_title(day: date) -> str:
    return _("Daily, {date}").format(date=day_name(day))


def days(count: int) -> str:
    return ngettext("{count} day", "{count} days", count).format(count=number(count))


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
    return lines(f"### {_title(ranking, shown.today)}", *rows, small(footer))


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
        *(_row(Ranking.YESTERDAY, each, None) for each in yesterday.standings if _medal(each)),
        small(unfinished) if news.unfinished else None,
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


def _title(ranking: Ranking, today: date) -> str:
    dates = {
        Ranking.TODAY: day_name(today),
        Ranking.YESTERDAY: day_name(today - DAY),
        Ranking.WEEK: _("from Monday {date}").format(date=day_name(today - today.weekday() * DAY)),
        Ranking.MONTH: day_name(today, "yMMMM"),
    }
    return facts(None if ranking.is_rating else DAILY(), ranking_name(ranking), dates.get(ranking))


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
    return f"`#{standing.rank}` {name} · {figure} {_medal(standing)}".rstrip()


def _medal(standing: Standing) -> str:
    return _MEDALS.get(standing.rank, "") if standing.score > 0 else ""
