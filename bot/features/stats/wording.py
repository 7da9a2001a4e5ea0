"""Words /stats."""

from collections.abc import Iterator

from bot.chat.words import names
from bot.chat.words.ratings import about_provisional, rating
from bot.features.league.model.periods import TITLED, Span
from bot.features.league.wording.leaderboards import days, period_name, puzzles
from bot.features.stats.model import Chart, DailyStats, Scope, Stats, Subject, Tally
from bot.features.team.wording import record
from bot.game.model.seat import Player
from bot.language import N_, NP_, _, capitalised, counted, ngettext
from bot.language.families import family_name, guide_to
from bot.language.markup import facts, lines, small
from bot.rules import FAMILIES, Side
from bot.rules.levels import Level

_SCOPES = {
    Scope.THIS_SERVER: N_("Titles, matches and their ratings are counted in this server only."),
    Scope.EVERY_SERVER: N_(
        "Matches are counted in every server. For a rating, use `/stats` in one."
    ),
    Scope.ELSEWHERE: N_(
        "For their matches with others and their ratings, use `/stats` in a server."
    ),
}


ANOTHER_CHART = NP_("menu", "Show another chart")
_RATINGS = {
    Subject.MATCHES: NP_("picture", "{game} rating"),
    Subject.STRANGERS: NP_("picture", "{game} rating elsewhere"),
    Subject.PUZZLES: NP_("picture", "{game} puzzle rating"),
}


def chart_name(chart: Chart) -> str:
    if chart.subject is Subject.DAILY:
        return guide_to(chart.family).full_daily_name()
    return _RATINGS[chart.subject](game=family_name(chart.family))


def message(player: Player, stats: Stats) -> str:
    sections = lines(
        *stats.honours,
        *_dailies(stats),
        *_families(stats),
        *_strangers(stats),
        record(stats.team_games),
        *_puzzles(stats),
        *_head_to_head(player, stats),
    )
    rated = (
        *stats.ratings.values(),
        *stats.stranger_ratings.values(),
        *stats.puzzle_ratings.values(),
    )
    return lines(
        f"## {names.name(player)}",
        sections or _("No finished games to count."),
        small(_SCOPES[stats.scope]()),
        small(about_provisional(each.sigma for each in rated)),
    )


def _dailies(stats: Stats) -> Iterator[str]:
    for family, daily in stats.dailies.items():
        yield f"**{guide_to(family).daily_name()}**"
        yield facts(
            _("Streak: {days} (longest {longest})").format(
                days=days(daily.streak), longest=daily.longest_streak
            ),
            # Translators: how many Dailies.
            counted("{count} played", "{count} played", daily.played),
            _best(daily.best),
        )
        yield from _titles(daily)


def _titles(daily: DailyStats) -> Iterator[str]:
    for span in TITLED:
        if won := [period for period in daily.titles if period.span is span]:
            count = len(won)
            titles = ngettext("{count} weekly title", "{count} weekly titles", count)
            if span is Span.MONTH:
                titles = ngettext("{count} monthly title", "{count} monthly titles", count)
            latest = _("the latest for {period}").format(period=period_name(won[-1]))
            yield facts(f"🏆 **{titles.format(count=count)}**", latest)


def _families(stats: Stats) -> Iterator[str]:
    order: list[Level | None] = [*Level, None]
    for family in FAMILIES:
        tallies = [tally for tally in stats.tallies if tally.family == family]
        if tallies:
            held = stats.ratings.get(family)
            yield facts(
                f"**{family_name(family)}**",
                _("rating {rating}").format(rating=rating(held.mu, held.sigma)) if held else None,
                _highest_beaten(tallies),
            )
            yield from map(_tally, sorted(tallies, key=lambda tally: order.index(tally.level)))
            yield small(facts(*(_as_side(stats, family, side) for side in Side)))


def _strangers(stats: Stats) -> Iterator[str]:
    for family, held in stats.stranger_ratings.items():
        yield _("{game} against players elsewhere: rating **{rating}**").format(
            game=family_name(family), rating=rating(held.mu, held.sigma)
        )


def _puzzles(stats: Stats) -> Iterator[str]:
    if stats.puzzle_ratings:
        yield _("**Puzzles**")
    for family, held in stats.puzzle_ratings.items():
        yield _("{game}: puzzle rating **{rating}** ({puzzles})").format(
            game=family_name(family),
            rating=rating(held.mu, held.sigma),
            puzzles=puzzles(held.games),
        )


def _highest_beaten(tallies: list[Tally]) -> str | None:
    beaten = {tally.level for tally in tallies if tally.wins}
    highest = next((level for level in reversed(Level) if level in beaten), None)
    return highest and _("highest level beaten: **{level}**").format(level=names.LEVELS[highest]())


def _tally(tally: Tally) -> str:
    # Translators: names the line of results against other members, and not the computer.
    opponents = capitalised(names.LEVELS[tally.level]()) if tally.level else _("Members")
    return facts(
        _("{opponents}: {wins} won, {draws} drawn, {losses} lost").format(
            opponents=opponents, wins=tally.wins, draws=tally.draws, losses=tally.losses
        ),
        _best(tally.best_score) if tally.best_score else None,
    )


def _as_side(stats: Stats, family: str, side: Side) -> str | None:
    if (tally := stats.by_side.get((family, side))) is None:
        return None
    return _("As {side}: {wins} won, {draws} drawn, {losses} lost").format(
        side=side, wins=tally.wins, draws=tally.draws, losses=tally.losses
    )


def _head_to_head(player: Player, stats: Stats) -> Iterator[str]:
    if stats.against_caller:
        yield _("**Against you**")
    for tally in stats.against_caller:
        yield _("{game}: {name} won {wins}, you won {losses}, {draws} drawn").format(
            game=family_name(tally.family),
            name=names.name(player),
            wins=tally.wins,
            losses=tally.losses,
            draws=tally.draws,
        )


def _best(points: int) -> str:
    return _("best score {points}").format(points=points)
