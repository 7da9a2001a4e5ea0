"""Every page of the leaderboards, against the count."""

from datetime import date

from bot.features.league.model.standings import Ranking
from bot.features.league.play import leaderboards
from tests.month.count import Row
from tests.month.local_time import DAY, month_of, week_of
from tests.month.stage import SERVER

_ROWS_A_PAGE = 10


def as_row(standing):
    player = standing.player
    figures = standing.score, standing.played, standing.tie_break and tuple(standing.tie_break)
    return Row(standing.rank, player.id, player.name, *figures)


async def check_current(services, count, compare):
    today = count.today
    week, month = week_of(today), month_of(today)
    covered = {
        Ranking.TODAY: (today, today),
        Ranking.YESTERDAY: (today - DAY, today - DAY),
        Ranking.WEEK: week[1:],
        Ranking.LAST_WEEK: week_of(week[1] - DAY)[1:],
        Ranking.MONTH: month[1:],
        Ranking.LAST_MONTH: month_of(month[1] - DAY)[1:],
        Ranking.ALL_TIME: (date.min, date.max),
    }
    for ranking, (first, last) in covered.items():
        await _check(services, count, compare, ranking, None, count.table(first, last))
    await _check(services, count, compare, Ranking.STREAKS, None, count.streaks())


async def check_past(services, count, compare, days):
    for day in days:
        await _check(services, count, compare, Ranking.TODAY, day, count.table(day, day))
    for span, first, last in {of(day) for day in days for of in (week_of, month_of)}:
        await _check(services, count, compare, Ranking(span), last, count.table(first, last))


async def _check(services, count, compare, ranking, day, expected):
    compare.made["tables"] += 1
    viewers = list(count.names)
    for number, start in enumerate(range(0, len(expected) or 1, _ROWS_A_PAGE)):
        viewer = viewers[compare.made["pages"] % len(viewers)]
        page = (await leaderboards.read(services, SERVER, ranking, number, viewer, day)).page
        subject = f"{ranking} {day or ''} page {number + 1}"
        rows = [_as_shown(ranking, standing) for standing in page.standings]
        compare.rows("table_rows", subject, rows, expected[start : start + _ROWS_A_PAGE])
        own = next((row for row in expected if row.member_id == viewer), None)
        found = page.players, page.own and _as_shown(ranking, page.own)
        compare.values("pages", subject, found, (len(expected), own))


def _as_shown(ranking, standing):
    """Equal streaks carry an empty tie-break, which is not printed."""
    row = as_row(standing)
    is_blank = ranking is Ranking.STREAKS and row.tie_break == (0, 0, 0)
    return row._replace(tie_break=None) if is_blank else row
