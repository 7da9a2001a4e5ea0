"""Acts on whatever has fallen due, and gives back the time that an outage took."""

import logging
from contextlib import suppress
from datetime import datetime, timedelta

from bot.play import announcements, changes, days
from bot.play.challenges import KEPT_FOR
from bot.play.club import Club
from bot.play.refusals import OutOfDate
from bot.store import challenges, daily, deadlines, games, meta, notices
from bot.store.database import Transaction
from bot.store.game import Kind, Pace
from bot.store.notices import About

log = logging.getLogger(__name__)

# An outage is counted from the last sweep, so these are the most that it can be overcounted by.
_REST = {
    Pace.LIVE: timedelta(seconds=10),
    Pace.DAY: timedelta(minutes=10),
    Pace.SLOW: timedelta(minutes=30),
}
_LONGEST_REST = timedelta(hours=1)
_SHORTEST_REST = timedelta(seconds=1)
"""On a busy bot something is always due, and sweeping for each thing would hold up the moves."""
_STALL = timedelta(seconds=30)
"""A sweep this late means that the machine was asleep or stuck."""
_NOTICEABLE_OUTAGE = timedelta(minutes=1)


class Sweeper:
    def __init__(self, club: Club) -> None:
        self._club = club
        self._expected_by: datetime | None = None
        self._swept_at = club.now()

    def interrupt(self) -> None:
        """Say that players cannot reach the bot. The next sweep gives the time back."""
        self._expected_by = None

    async def sweep(self) -> datetime:
        """Returns the time by which to sweep again."""
        club, now = self._club, self._club.now()
        if self._expected_by and self._swept_at <= now < self._swept_at + _SHORTEST_REST:
            self._expected_by = self._swept_at + _SHORTEST_REST
            return self._expected_by
        expected_by, self._expected_by, self._swept_at = self._expected_by, now, now
        try:
            async with club.db.transaction() as sql:
                if expected_by is None or now > expected_by + _STALL:
                    await self._give_back(sql, now)
                await meta.put(sql, meta.Key.HEARTBEAT, now.isoformat())
                await self._queue_notices(sql, now)
                await challenges.delete_expired_before(sql, now - KEPT_FOR)
                await daily.delete_spent_before(sql, days.earliest_current(now))
            for game_id in await deadlines.overdue_games(club.db.reader, now):
                await self._time_out(game_id, now)
            rest = await self._rest()
            due = await deadlines.next_due(club.db.reader)
        except BaseException:
            self.interrupt()
            raise
        if self._expected_by:
            self._expected_by = now + rest
        return min(now + rest, due or now + rest)

    async def _rest(self) -> timedelta:
        for pace, rest in _REST.items():
            if await deadlines.matches_at(self._club.db.reader, pace, limit=1):
                return rest
        return _LONGEST_REST

    async def _give_back(self, sql: Transaction, now: datetime) -> None:
        heartbeat = await meta.get(sql, meta.Key.HEARTBEAT)
        since = datetime.fromisoformat(heartbeat) if heartbeat else now
        if since >= now:
            return
        await deadlines.give_back(sql, Kind.MATCH, since, now)
        if now - since > 2 * _LONGEST_REST:
            await deadlines.give_back(sql, Kind.COMPUTER, since, now)
        if now - since > _NOTICEABLE_OUTAGE:
            log.info(
                "Giving players back %d s, the time since the last sweep",
                (now - since).total_seconds(),
            )
            for game_id, revision in await deadlines.matches_at(sql, Pace.LIVE):
                await notices.add(sql, About.BOARD, game_id, now, revision=revision)

    async def _queue_notices(self, sql: Transaction, now: datetime) -> None:
        for game_id, turn_revision in await deadlines.take_reminders(sql, now):
            await notices.add(sql, About.REMINDER, game_id, now, revision=turn_revision)
        for challenge_id in await challenges.expire(sql, now):
            await notices.add(sql, About.CHALLENGE, challenge_id, now)
        await announcements.queue_due(sql, now)

    async def _time_out(self, game_id: str, now: datetime) -> None:
        club = self._club
        try:
            game = await games.get(club.db.reader, game_id)
        except games.UnreadableGameError as error:
            log.error("Setting aside an unreadable %s", error)
            async with club.db.transaction() as sql:
                await deadlines.set_aside(sql, game_id)
            return
        if game and game.deadline and game.deadline <= now:
            with suppress(OutOfDate):  # The move got there first.
                await changes.commit(club, game, changes.out_of_time(game, now), prompted=False)
