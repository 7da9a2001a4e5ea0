"""Titles, the champion's role and the announced podiums, against the count."""

from bot.features.league.play import champions
from bot.features.stats import play as stats
from tests.month.local_time import DAY, month_of, week_of
from tests.month.stage import SERVER
from tests.month.tables import as_row


async def check_titles(services, count, compare):
    won = count.champions()
    for member_id in count.names:
        daily = (await stats.read(services, SERVER, member_id, member_id)).dailies.get("ultimate")
        titles = daily.titles if daily else []
        expected = [period for period, winners in won.items() if member_id in winners]
        compare.values("title_lists", member_id, sorted(map(_as_period, titles)), sorted(expected))


async def check_role(services, count, compare, holders):
    due = (await champions.crowning(services, SERVER)).winner_ids
    compare.values("roles", "due, and held", (due, sorted(holders)), (count.role_holders(),) * 2)


def check_announcement(day, news, count, compare):
    """A podium belongs to the day after its period, and to no other. An empty one is not shown."""
    yesterday = count.today - DAY
    found = day, news.yesterday.players, news.unfinished, _podium(news.yesterday)
    turnout = len(count.table(yesterday, yesterday))
    expected = count.today, turnout, 0, count.podium(yesterday, yesterday)
    compare.values("announcements", "yesterday", found, expected)

    named = {_as_period(period): _podium(page) for period, page in news.podiums.items()}
    ended = (each for each in (week_of(yesterday), month_of(yesterday)) if each[2] == yesterday)
    owed = {period: count.podium(*period[1:]) for period in ended}
    for period in named | owed:
        if named.get(period) or owed.get(period):
            compare.values("podiums", period, named.get(period), owed.get(period))


def _podium(page):
    return [*map(as_row, page.podium)]


def _as_period(period):
    return period.span.name.lower(), period.first, period.last
