"""Disqualifications, a reinstatement, a removal and an erasure, each of someone with a title."""

from bot.features.league.play import refereeing
from bot.features.privacy.play import forgetting
from tests.month.count import Count
from tests.month.local_time import SECOND, at, closing, week_of
from tests.month.stage import SERVER


class Corrections:
    def __init__(self, stage, ledger, courier):
        self._stage, self._services = stage, stage.services
        self._ledger, self._courier = ledger, courier
        self.that_moved_a_title = 0

    async def make(self, days, check):
        """Spread from the first title to the last day, so that a month's title is corrected too."""
        steps = (
            *(self._disqualify, self._disqualify_best_day, self._reinstate),
            *(self._remove, self._forget, self._disqualify),
        )
        first, last = closing(week_of(days[0])[2]), at(days[-1], 12)
        remaining = iter(steps)
        for number in range(1, len(steps) + 1):
            yield first + (last - first) * number / len(steps)
            before = self._count().champions()
            if won := [(period, winners[0]) for period, winners in before.items() if winners]:
                await next(remaining)(*won[-1])
                self.that_moved_a_title += self._count().champions() != before
                yield self._stage.now + SECOND
                await check()

    def _count(self):
        return Count(self._ledger, self._stage.now)

    async def _disqualify(self, _period, member_id, day=None):
        self._ledger.disqualified.add((member_id, day))
        await refereeing.disqualify(self._services, SERVER, member_id, day)

    async def _disqualify_best_day(self, period, member_id):
        _, first, last = period
        own = (each for each in self._count().results if each.member_id == member_id)
        _, day = max((each.score, each.day) for each in own if first <= each.day <= last)
        await self._disqualify(period, member_id, day)

    async def _reinstate(self, _period, _champion_id):
        ledger = self._ledger
        member_id = next(barred for barred, day in ledger.disqualified if day is None)
        ledger.disqualified = {each for each in ledger.disqualified if each[0] != member_id}
        await refereeing.reinstate(self._services, SERVER, member_id)

    async def _remove(self, _period, member_id):
        self._ledger.departed.add(member_id)
        for attempt in self._ledger.attempts_of(member_id):
            attempt.is_removed = True
        await refereeing.remove(self._services, SERVER, member_id)

    async def _forget(self, _period, member_id):
        """They go on playing afterwards, from nothing."""
        for attempt in self._ledger.attempts_of(member_id):
            attempt.is_erased = True
        await self._courier.take_roles_from(member_id)
        await forgetting.erase(self._services, member_id)
