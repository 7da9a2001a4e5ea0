"""Stands in for Discord: delivers each notice as bot.chat would, and keeps what came of it."""

from datetime import date

from bot.model.notices import About
from bot.play import announcements, champions, clocks, outbox
from tests.month.stage import SERVER


class Courier:
    def __init__(self, stage, on_announcement):
        self._stage, self._services = stage, stage.services
        self._on_announcement = on_announcement
        self.role_holders = set()

    async def deliver(self):
        while taken := await outbox.take(self._services, (), self._stage.now):
            for notice in taken:
                if await self._deliver(notice):
                    await outbox.settle(self._services, notice)
                else:
                    await outbox.retry_later(self._services, notice)

    async def take_roles_from(self, member_id):
        for _, role_id in await champions.roles_of(self._services, member_id):
            await self._take(member_id, role_id)

    async def _deliver(self, notice):
        """False if it has to wait."""
        match notice.about:
            case About.TIME_UP:
                await clocks.end_on_time(self._services, notice.subject, is_place_open=True)
            case About.ANNOUNCEMENT:
                await self._announce(date.fromordinal(notice.revision))
            case About.CROWNING:
                return await self._crown()
            case _:
                raise AssertionError(f"Nothing here should cause {notice}")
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
