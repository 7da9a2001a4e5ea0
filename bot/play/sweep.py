"""Acts on whatever has fallen due, and gives back the time that an outage took."""

import logging
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from bot.play import announcements, changes, days, privacy
from bot.play.challenges import KEPT_FOR
from bot.play.club import Club
from bot.play.refusals import OutOfDate
from bot.store import challenges, daily, deadlines, games, meta, notices
from bot.store.database import Conflict, Transaction
from bot.store.game import Ending, Game, Kind, Pace
from bot.store.notices import About

log = logging.getLogger(__name__)

# A crash is dated from the last sweep, so these are the most that it can be overcounted by.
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
_SINCE_THE_LAST_SWEEP = datetime.min.replace(tzinfo=UTC)


class Sweeper:
    def __init__(self, club: Club) -> None:
        self._club = club
        self._swept_at = self._expected_by = club.now()
        self._scrub_failed_at: datetime | None = None
        self._down_since: datetime | None = _SINCE_THE_LAST_SWEEP

    def interrupt(self) -> None:
        """Say that players cannot reach the bot. The next sweep gives the time back."""
        self._down_since = self._down_since or self._club.now()

    async def sweep(self) -> datetime:
        """Returns the time by which to sweep again."""
        club, now = self._club, self._club.now()
        down_since, self._down_since = self._down_since, None
        if down_since is None and now > self._expected_by + _STALL:
            down_since = _SINCE_THE_LAST_SWEEP
        if down_since is None and self._swept_at <= now < self._swept_at + _SHORTEST_REST:
            return self._swept_at + _SHORTEST_REST
        try:
            async with club.db.transaction() as sql:
                if down_since:
                    await self._give_back(sql, down_since, now)
                await meta.put(sql, meta.Key.HEARTBEAT, now.isoformat())
                await self._queue_notices(sql, now)
                await challenges.delete_expired_before(sql, now - KEPT_FOR)
                await daily.delete_spent_before(sql, days.earliest_current(now))
            for game_id in await deadlines.overdue_games(club.db.reader, now):
                await self._time_out(game_id, now)
            rest = min(await self._rest(), await self._scrub(now))
            due = await deadlines.next_due(club.db.reader)
        except BaseException:
            self._down_since = down_since or now
            raise
        self._swept_at, self._expected_by = now, now + rest
        return min(now + rest, due or now + rest)

    async def _rest(self) -> timedelta:
        for pace, rest in _REST.items():
            if await deadlines.matches_at(self._club.db.reader, pace, limit=1):
                return rest
        return _LONGEST_REST

    async def _scrub(self, now: datetime) -> timedelta:
        """Returns how long the next try can wait. One that fails holds up writes for a second."""
        failed_at = self._scrub_failed_at
        if failed_at and failed_at <= now < failed_at + privacy.SCRUB_RETRY:
            return failed_at + privacy.SCRUB_RETRY - now
        self._scrub_failed_at = None if await privacy.scrub(self._club) else now
        return privacy.SCRUB_RETRY if self._scrub_failed_at else _LONGEST_REST

    async def _give_back(self, sql: Transaction, down_since: datetime, now: datetime) -> None:
        heartbeat = await meta.get(sql, meta.Key.HEARTBEAT)
        since = max(down_since, datetime.fromisoformat(heartbeat)) if heartbeat else now
        if since >= now:
            return
        for pace in Pace:
            await deadlines.give_back(sql, pace, since, now)
        if now - since > 2 * _LONGEST_REST:
            await deadlines.give_back(sql, None, since, now)
        if now - since > _NOTICEABLE_OUTAGE:
            log.info("Giving players back %d s", (now - since).total_seconds())
            await self._tell_of_new_deadlines(sql, now - since, now)

    async def _tell_of_new_deadlines(
        self, sql: Transaction, outage: timedelta, now: datetime
    ) -> None:
        for pace in Pace if outage > _LONGEST_REST else [Pace.LIVE]:
            for game_id, revision, turn_revision in await deadlines.matches_at(sql, pace):
                await notices.add(sql, About.BOARD, game_id, now, revision=revision)
                if outage > pace.per_move:  # They will have stopped watching.
                    await notices.add(sql, About.REMINDER, game_id, now, revision=turn_revision)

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
            with suppress(OutOfDate, Conflict):  # The move got there first.
                await self._expire(game, now)

    async def _expire(self, game: Game, now: datetime) -> None:
        """Nobody loses on time in a turn that Discord never showed them."""
        club = self._club
        if game.kind is not Kind.MATCH or game.place.board_revision >= game.turn_revision:
            await changes.commit(club, game, changes.out_of_time(game, now), prompted=False)
        elif next_try := await notices.due_at(club.db.reader, About.BOARD, game.id):
            async with club.db.transaction() as sql:
                await games.replace(sql, game, changes.with_fresh_clock(game, max(now, next_try)))
        else:
            aborted = changes.ended(game, Ending.ABORTED, None, now)
            await changes.commit(club, game, aborted, prompted=False)
