"""Which notices to deliver next, and what a failure to deliver one means."""

from collections.abc import Collection
from datetime import UTC, datetime, timedelta

from bot.model.notices import CAN_WAIT, OF_A_TURN, About, Notice
from bot.play.services import Services
from bot.store import clocks, notices

# Notices in hand. Few enough that the calls waiting for Discord's limit take a second at most.
_ROOM_FOR_TURNS, _ROOM_FOR_THE_REST = 24, 12
_FIRST_RETRY, _LONGEST_RETRY = timedelta(seconds=5), timedelta(minutes=2)
_MOST_DOUBLINGS = 10
_ATTEMPTS_THAT_SHOW_AN_OUTAGE = 3


async def take(services: Services, in_hand: Collection[Notice], now: datetime) -> list[Notice]:
    """The most urgent of those that are due, leaving out servers that cannot be reached."""
    ids, outages = [notice.id for notice in in_hand], list(services.outages.current)
    taken: list[Notice] = []
    async with services.db.transaction() as sql:
        for kinds, most in ((OF_A_TURN, _ROOM_FOR_TURNS), (CAN_WAIT, _ROOM_FOR_THE_REST)):
            room = most - sum(notice.about in kinds for notice in in_hand)
            due = await notices.take_due(sql, kinds, now, room, in_hand=ids, outages=outages)
            taken += due
            if len(due) == room:
                break  # More of these may be waiting, and they come first.
    return taken


async def next_due(services: Services, after: datetime) -> datetime | None:
    return await notices.next_due(services.db.reader, after)


async def settle(services: Services, notice: Notice) -> None:
    async with services.db.transaction() as sql:
        await notices.remove(sql, notice)


async def retry_later(
    services: Services, notice: Notice, at_least: timedelta = timedelta()
) -> None:
    now = services.now()
    pause = min(_FIRST_RETRY * 2 ** min(notice.attempts - 1, _MOST_DOUBLINGS), _LONGEST_RETRY)
    async with services.db.transaction() as sql:
        await notices.postpone(sql, notice, now + max(pause, at_least))
        if notice.about in OF_A_TURN:
            await clocks.stop_game(sql, notice.subject, min(_failing_since(notice), now), now)


def _failing_since(notice: Notice) -> datetime:
    """Before a reminder nothing has been sent there all turn, so an outage may have filled it."""
    if notice.about is About.REMINDER and notice.attempts >= _ATTEMPTS_THAT_SHOW_AN_OUTAGE:
        return datetime.fromtimestamp(0, UTC)
    return notice.created_at


async def retry_failed(services: Services) -> None:
    """For when Discord answers again."""
    async with services.db.transaction() as sql:
        await notices.hurry_failed(sql, services.now())


async def resume(services: Services) -> set[str]:
    """Take up what an earlier process left. Returns the games whose boards it was changing."""
    async with services.db.transaction() as sql:
        await notices.hurry_failed(sql, services.now())
        await notices.hurry(sql, [About.BOARD], services.now())
        return await notices.subjects(sql, About.BOARD)
