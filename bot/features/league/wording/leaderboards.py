"""Words leaderboards."""

from datetime import date

from bot.chat.words import names
from bot.chat.words.ratings import about_provisional, rating
from bot.features.league.model.periods import Period, Span
from bot.features.league.model.standings import Leaderboard, Ranking, Standing
from bot.language import N_, NP_, _, counted, day_name, ngettext, number
from bot.language.families import family_name, guide_to
from bot.language.markup import facts, lines, sentences, small
from bot.rules.daily import NO_TIE_BREAK

# Translators: here, and wherever a player is "on a board", a board is a leaderboard.
ANOTHER = NP_("menu", "Another board")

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


def daily_title(family: str, day: date) -> str:
    return _("{daily}, {date}").format(daily=guide_to(family).daily_name(), date=day_name(day))


def days(count: int) -> str:
    return counted("{count} day", "{count} days", count)


def period_name(period: Period) -> str:
    if period.span is Span.WEEK:
        return _("the week from Monday {date}").format(date=day_name(period.first))
    return day_name(period.first, "yMMMM" if period.span is Span.MONTH else "yMMMMd")


def with_medal(line: str, rank: int) -> str:
    return f"{line} {_MEDALS[rank]}" if rank in _MEDALS else line


def ranking_name(ranking: Ranking, family: str) -> str:
    if ranking is Ranking.PUZZLES:
        return _("{game} puzzle ratings").format(game=family_name(family))
    if ranking.is_rating:
        return _("{game} ratings").format(game=family_name(ranking))
    return _DAILY_RANKINGS[ranking]()


def leaderboard(shown: Leaderboard, viewer_id: int) -> str:
    ranking, family, page = shown.ranking, shown.family, shown.page
    rows = [row(ranking, family, standing, viewer_id) for standing in page.standings]
    if page.own is None:
        rows.append(_invitation(shown))
    elif page.own not in page.standings:
        own = row(ranking, family, page.own, viewer_id)
        is_above = page.standings and page.own.rank <= page.standings[0].rank
        rows = [own, "…", *rows] if is_above else [*rows, "…", own]
    players = ngettext("{count} player", "{count} players", page.players)
    paging = _("page {number} of {pages}").format(number=page.number + 1, pages=page.count)
    footer = facts(
        players.format(count=number(page.players)),
        paging if page.count > 1 else None,
    )
    is_any_tied = any(_tie_break(family, standing) for standing in page.standings)
    ties = guide_to(family).tie_rule()
    unsettled = about_provisional(each.sigma or 0 for each in (*page.standings, page.own) if each)
    return lines(
        f"### {_title(shown)}",
        *rows,
        small(footer),
        small(ties) if is_any_tied else None,
        unsettled
        and small(
            sentences(unsettled, _("Until then it ranks below settled ones, with no medal."))
        ),
    )


def _invitation(shown: Leaderboard) -> str:
    """Invite a viewer who is not ranked. It is public, so it never says why they can't join."""
    is_empty = not shown.page.standings
    if not shown.can_join:
        return _("Nobody is on this board.") if is_empty else ""
    how = _("Finish a `{command}` to join.").format(command=guide_to(shown.family).daily_command)
    if shown.ranking is Ranking.PUZZLES:
        how = _("Try a `/puzzle game:{game}` to join.").format(game=shown.family)
    elif shown.ranking.is_rating:
        how = _("Play a rated `/challenge` to join.")
    return sentences(
        _("Nobody is on this board yet.") if is_empty else _("You are not on this board yet."), how
    )


def _title(shown: Leaderboard) -> str:
    ranking, period, daily = shown.ranking, shown.period, guide_to(shown.family).daily_name()
    if period is None:
        return facts(None if ranking.is_rating else daily, ranking_name(ranking, shown.family))
    named = next((_DAILY_RANKINGS[e]() for e in Ranking if e.period(shown.today) == period), None)
    if named and period.span is Span.WEEK:
        return facts(daily, named, _("from Monday {date}").format(date=day_name(period.first)))
    return facts(daily, named, period_name(period))


def puzzles(count: int) -> str:
    return counted("{count} puzzle", "{count} puzzles", count)


def row(ranking: Ranking, family: str, standing: Standing, viewer_id: int | None = None) -> str:
    if standing.sigma is not None:
        games = ngettext("{count} game", "{count} games", standing.played)
        played = games.format(count=number(standing.played))
        if ranking is Ranking.PUZZLES:
            played = puzzles(standing.played)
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
    line = facts(f"`#{standing.rank}` {name}", figure, _tie_break(family, standing))
    return with_medal(line, standing.rank) if standing.earns_medal else line


def _tie_break(family: str, standing: Standing) -> str:
    if not (standing.score and standing.tie_break) or standing.tie_break == NO_TIE_BREAK:
        return ""
    held_out, taken, lost = standing.tie_break
    lasted = ngettext("held out {count} move", "held out {count} moves", held_out)
    return facts(
        lasted.format(count=number(held_out)) if held_out else None,
        guide_to(family).gains(taken=number(taken), lost=number(lost)),
    )
