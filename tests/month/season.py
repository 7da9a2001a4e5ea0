"""Plays the days, and says when each thing is checked."""

from collections import Counter
from random import Random

from bot.features.league.model.standings import Ranking
from bot.features.league.play import leaderboards
from bot.game import servers
from tests.month import exported, honours, members, tables
from tests.month.comparisons import Comparisons
from tests.month.corrections import Corrections
from tests.month.count import Count
from tests.month.courier import Courier
from tests.month.ledger import Ledger
from tests.month.local_time import DAY, SECOND, ZONE, at, closing, date_of, dates
from tests.month.stage import SERVER, staged

_CHANNEL, _ROLE = 1477998909849600002, 1477998909849600003


async def run(size, first_day, length, seed, *, levels=members.MIXED, hour=9):
    """Returns the figures, and the mismatches. `hour` is the announcement's."""
    dice, days = Random(seed), dates(first_day, first_day + (length - 1) * DAY)
    async with staged(at(first_day, 0), dice) as stage:
        season = _Season(stage, members.roster(size, levels, dice), days, hour)
        await season.play()
        return season.figures(), season.compare.mismatches


class _Season:
    def __init__(self, stage, roster, days, hour):
        self._stage, self._services = stage, stage.services
        self._roster, self._days, self._hour = roster, days, hour
        self._ledger = Ledger({member.player.id: member.player.name for member in roster})
        self._courier = Courier(stage, self._hear)
        self._corrections = Corrections(stage, self._ledger, self._courier)
        self._announced = []
        self._shared_first = self._shared_top_score = 0
        self.compare = Comparisons(self._services.now)

    async def play(self):
        stage, services, days = self._stage, self._services, self._days
        await servers.change(services, SERVER, zone=ZONE)
        await servers.change(
            services, SERVER, announce_channel_id=_CHANNEL, announce_hour=self._hour
        )
        await servers.change(services, SERVER, champion_role_id=_ROLE)
        scripts = [member.play(stage, self._ledger, days) for member in self._roster]
        scripts += [self._watch_each_closing(), self._corrections.make(days, self._check_all)]
        await stage.perform(scripts, self._courier.deliver)
        await self._check_all()
        owed = [
            day for day in dates(days[0], date_of(stage.now)) if at(day, self._hour) <= stage.now
        ]
        self.compare.rows("announced_dates", "in order", self._announced, owed)

    def figures(self):
        attempts, count = self._ledger.attempts, self._count()
        late = [a for a in attempts if a.ended_at and date_of(a.ended_at) > date_of(a.began_at)]
        return {
            "members": len(self._roster),
            "days": len(self._days),
            "attempts": len(attempts),
            "ended_after_midnight": len(late),
            "results_kept": dict(Counter(result.outcome for result in count.results)),
            "titles": sum(map(len, count.champions().values())),
            "corrections_that_moved_a_title": self._corrections.that_moved_a_title,
            "compared": dict(self.compare.made),
            "mismatches": len(self.compare.mismatches),
            "days_with_first_shared": self._shared_first,
            "days_with_first_shared_on_score_alone": self._shared_top_score,
        }

    def _count(self):
        return Count(self._ledger, self._stage.now)

    def _hear(self, news):
        self._announced.append(news.day)
        honours.check_announcement(news.day, news.leagues["ultimate"], self._count(), self.compare)

    async def _watch_each_closing(self):
        for day in self._days:
            for moment in (closing(day) - SECOND, closing(day) + SECOND):
                yield moment
                await self._check_current(self._count())
            await self._note_ties(day)

    async def _note_ties(self, day):
        board = await leaderboards.read(self._services, SERVER, Ranking.TODAY, 0, 0, day)
        if len(board.page.standings) > 1:
            first, second, *_ = board.page.standings
            self._shared_first += first.rank == second.rank
            self._shared_top_score += first.score == second.score

    async def _check_current(self, count):
        await tables.check_current(self._services, count, self.compare)
        await honours.check_titles(self._services, count, self.compare)
        await honours.check_role(self._services, count, self.compare, self._courier.role_holders)

    async def _check_all(self):
        count = self._count()
        await self._check_current(count)
        days_so_far = dates(self._days[0], count.today)
        await tables.check_past(self._services, count, self.compare, days_so_far)
        await exported.check(self._services, count, self.compare)
