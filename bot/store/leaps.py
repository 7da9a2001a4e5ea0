"""When the machine's clock goes back, whatever was dated by it goes back too."""

from datetime import datetime, timedelta

from bot.model.clock import Pace
from bot.model.jobs import JobKind, Lane
from bot.store.database import Transaction, stamp

_SET_IN_THE_FUTURE = "ending IS NULL AND counted_to > :now"


async def go_back(sql: Transaction, now: datetime, by: timedelta) -> None:
    """A clock that was set at a time that has still come is left, so it can only gain."""
    known = {"now": stamp(now), "by": by.total_seconds()}
    # Each job then works out when it is really due.
    await sql.run(
        f"""
        UPDATE jobs SET due_at = :now WHERE due_at > :now AND (
            kind != '{JobKind.CLOCK}'
            OR subject IN (SELECT id FROM games WHERE {_SET_IN_THE_FUTURE})
        )""",
        known,
    )
    for pace in (each for each in Pace if each.allowance.is_noticeable(by)):
        await sql.run(
            f"""
            REPLACE INTO jobs (kind, subject, lane, server_id, owed_from, due_at)
            SELECT '{JobKind.REDRAW}', id, :lane, server_id, :now, :now
            FROM games WHERE {_SET_IN_THE_FUTURE} AND pace = :pace""",
            known | {"pace": pace, "lane": Lane.for_catching_up(pace.allowance)},
        )
    shift = "max(:by, counted_to - :now)"
    await sql.run(
        f"""
        UPDATE games SET deadline = deadline - {shift}, counted_to = counted_to - {shift},
            remind_at = remind_at - {shift}, stopped_at = stopped_at - {shift}
        WHERE {_SET_IN_THE_FUTURE}""",
        known,
    )
    await sql.run(
        "UPDATE challenges SET created_at = created_at - :by, expires_at = expires_at - :by"
        " WHERE created_at > :now",
        known,
    )
