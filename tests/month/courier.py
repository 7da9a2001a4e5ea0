"""Stands in for Discord: delivers each job as bot.chat would, and keeps what came of it."""

from datetime import date
from types import SimpleNamespace

from bot.chat.delivery.deliveries import DELIVERIES
from bot.features.daily.model import DailyJob
from bot.features.daily.play import announcements
from bot.features.league.model.league import LeagueJob
from bot.features.league.play import champions
from bot.game import clocks, queue
from bot.game.model.jobs import GameJob
from bot.storage.jobs import Lane
from tests.month.stage import SERVER


class Courier:
    def __init__(self, stage, on_announcement):
        self._stage, self._services = stage, stage.services
        self._on_announcement = on_announcement
        self.role_holders = set()

    async def deliver(self):
        while taken := await queue.take(self._services, (), self._stage.now):
            for job in taken:
                if await self._deliver(job):
                    await queue.settle(self._services, job)
                else:
                    await queue.retry_later(self._services, job)

    async def take_roles_from(self, member_id):
        for _, role_id in await champions.roles_of(self._services, member_id):
            await self._take(member_id, role_id)

    async def _deliver(self, job):
        """False if it has to wait."""
        match job.kind:
            case GameJob.CLOCK:
                await clocks.end_on_time(self._services, job.subject, is_place_open=True)
                await clocks.look_at(self._services, job.subject)
            case DailyJob.ANNOUNCEMENT:
                await self._announce(date.fromordinal(job.revision))
            case LeagueJob.CROWNING:
                return await self._crown()
            case DailyJob.PAR:
                pass  # No table shows it.
            case _:
                assert job.lane is Lane.TIMERS, f"Nothing here should cause {job}"
                await DELIVERIES[job.kind](SimpleNamespace(services=self._services), job)
        return True

    async def _announce(self, day):
        if news := await announcements.prepare(self._services, SERVER, day):
            self._on_announcement(news)
            await announcements.record_sent(self._services, SERVER, news)

    async def _crown(self):
        crowning = await champions.crowning(self._services, SERVER)
        for member_id, role_id in crowning.deposed:
            await self._take(member_id, role_id)
        for member_id in crowning.winner_ids or ():
            self.role_holders.add(member_id)
            await champions.record_holder(
                self._services, SERVER, member_id, crowning.role_id, holds=True
            )
        return crowning.winner_ids is not None

    async def _take(self, member_id, role_id):
        self.role_holders.discard(member_id)
        await champions.record_holder(self._services, SERVER, member_id, role_id, holds=False)
