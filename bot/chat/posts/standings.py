"""Leaderboards, the morning announcement and a player's stats."""

from datetime import date

from discord import ButtonStyle

from bot.ai import Level
from bot.chat.post import Button, Menu, Option, Post, Row, tap
from bot.chat.posts import results, words
from bot.model.game import Player
from bot.pictures import draw_board, draw_scores
from bot.play import days
from bot.play.announcements import Announcement
from bot.play.leaderboards import Leaderboard, Ranking
from bot.play.stats import FAMILIES, Scope, Stats
from bot.store.results import Tally
from bot.store.standings import Standing

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_STILL_PLAYING = "Some of yesterday's attempts are still open after an outage, so this may change."
_BOARD_NAMES = {
    Ranking.TODAY: "Today",
    Ranking.YESTERDAY: "Yesterday",
    Ranking.WEEK: "This week",
    Ranking.MONTH: "This month",
    Ranking.ALL_TIME: "All time",
    Ranking.STREAKS: "Streaks",
    Ranking.ULTIMATE: "Ultimate ratings",
    Ranking.QUANTUM: "Quantum ratings",
}
_SCOPES = {
    Scope.THIS_SERVER: "Matches and ratings are counted in this server only.",
    Scope.EVERY_SERVER: "Matches are counted in every server. For a rating, use `/stats` in one.",
    Scope.NO_SERVER: "For their matches with others and their ratings, use `/stats` in a server.",
}


def play_daily_button(label: str = "Play", marker: object = "") -> Button:
    """`marker` lets the bot recognise its own message later."""
    return Button(label, tap("daily", marker), ButtonStyle.success)


def leaderboard(shown: Leaderboard, viewer_id: int) -> Post:
    board, page = shown.board, shown.page
    listed = [_row(board, standing, viewer_id) for standing in page.standings]
    if page.own is None:
        listed += _invitation(shown)
    elif page.own not in page.standings:
        own = _row(board, page.own, viewer_id)
        is_above = page.standings and page.own.rank <= page.standings[0].rank
        listed = [own, "…", *listed] if is_above else [*listed, "…", own]
    footer = words.facts(
        words.counted(page.players, "player"),
        f"page {page.number + 1} of {page.count}" if page.count > 1 else None,
        "? marks a provisional rating" if board.is_rating else None,
    )
    options = [Option(name, tap("rank", each, 0, viewer_id)) for each, name in _BOARD_NAMES.items()]
    rows: list[Row] = [Menu("Another board", options)]
    if page.count > 1:
        rows.append(
            [
                Button(label, tap("rank", board, to, viewer_id), disabled=not 0 <= to < page.count)
                for label, to in (("Previous", page.number - 1), ("Next", page.number + 1))
            ]
        )
    return Post(
        words.lines(f"### {_title(board, shown.today)}", *listed, words.small(footer)), rows=rows
    )


def _invitation(shown: Leaderboard) -> list[str]:
    """For a viewer who is not on the board. It is public, so it never says why they can't join."""
    is_empty = not shown.page.standings
    if not shown.can_join:
        return ["Nobody is on this board."] if is_empty else []
    absence = "Nobody is on this board yet." if is_empty else "You are not on this board yet."
    if shown.board.is_rating:
        return [f"{absence} Play a rated `/challenge` to join."]
    return [f"{absence} Finish a `/daily` to join."]


def announcement(news: Announcement) -> Post:
    yesterday = news.yesterday
    podium = [_row(Ranking.YESTERDAY, each, None) for each in yesterday.standings if _medal(each)]
    turnout = f"{words.counted(yesterday.players, 'member')} played yesterday."
    streak = f"This server's streak: **{words.counted(news.server_streak, 'day')}**."
    text = words.lines(
        f"## Daily, {words.day_name(news.day)}",
        f"{turnout} {streak}" if yesterday.players else "Nobody played yesterday. Start a streak!",
        *podium,
        words.small(_STILL_PLAYING) if news.unfinished else None,
        "Here is today's opening. You are X, and you get one attempt.",
    )
    return Post(text, draw_board(news.opening), [[play_daily_button(marker=news.day)]])


def stats(player: Player, record: Stats) -> Post:
    sections = [f"## {words.name(player)}"]
    if record.dailies:
        sections += [
            "**Daily**",
            words.facts(
                f"Streak: {words.counted(record.streak, 'day')} (longest {record.longest_streak})",
                f"{record.dailies:,} played",
                f"best score {record.best_daily}",
            ),
        ]
    order: list[str | None] = [*Level, None]
    for family in FAMILIES:
        tallies = [tally for tally in record.tallies if tally.family == family]
        if tallies:
            rated = record.ratings.get(family)
            rating = f"rating {results.rating(rated.mu, rated.sigma)}" if rated else None
            sections.append(words.facts(f"**{family.capitalize()}**", rating))
            for tally in sorted(tallies, key=lambda tally: order.index(tally.level)):
                sections.append(f"{(tally.level or 'members').capitalize()}: {_tally(tally)}")
    if record.against_caller:
        sections.append("**Against you**")
        sections += [_head_to_head(player, tally) for tally in record.against_caller]
    if len(sections) == 1:
        sections.append("No finished games to count.")
    sections.append(words.small(_SCOPES[record.scope]))
    has_scores = any(score is not None for _, score in record.recent)
    return Post(words.lines(*sections), draw_scores(record.recent) if has_scores else None)


def _head_to_head(player: Player, tally: Tally) -> str:
    return (
        f"{tally.family.capitalize()}: {words.name(player)} won {tally.wins}, "
        f"you won {tally.losses}, {tally.draws} drawn"
    )


def _tally(tally: Tally) -> str:
    return words.facts(
        f"{tally.wins} won, {tally.draws} drawn, {tally.losses} lost",
        f"best score {tally.best_score}" if tally.best_score else None,
    )


def _title(board: Ranking, today: date) -> str:
    dates = {
        Ranking.TODAY: words.day_name(today),
        Ranking.YESTERDAY: words.day_name(today - days.DAY),
        Ranking.WEEK: f"from Monday {words.day_name(today - today.weekday() * days.DAY)}",
        Ranking.MONTH: f"{today:%B %Y}",
    }
    return words.facts(None if board.is_rating else "Daily", _BOARD_NAMES[board], dates.get(board))


def _row(board: Ranking, standing: Standing, viewer_id: int | None) -> str:
    if standing.sigma is not None:
        rating = results.rating(standing.score, standing.sigma)
        figure = f"**{rating}** ({words.counted(standing.played, 'game')})"
    elif board is Ranking.STREAKS:
        figure = f"**{words.counted(standing.score, 'day')}**"
    elif board in (Ranking.TODAY, Ranking.YESTERDAY):
        figure = f"**{standing.score}**"
    else:
        figure = f"**{standing.score:,}** ({words.counted(standing.played, 'day')})"
    name = words.name(standing.player)
    if standing.player.id == viewer_id:
        name = f"__{name}__"
    # Discord renumbers a list that begins "1.", which would hide shared ranks.
    return f"`#{standing.rank}` {name} · {figure} {_medal(standing)}".rstrip()


def _medal(standing: Standing) -> str:
    return _MEDALS.get(standing.rank, "") if standing.score > 0 else ""
