"""Gathering a server's Daily results for /settings export."""

from datetime import date

from bot.model.league import ExportedResult
from bot.model.refusals import Refusal, Why
from bot.play import dates
from bot.play.services import Services
from bot.store import export, servers

_SHORTEST_ROW_BYTES = 70


async def results(
    services: Services, server_id: int, since: str | None, until: str | None, most_bytes: int
) -> list[ExportedResult]:
    """A month as `since` means from its first day, and as `until`, to its last."""
    sql = services.db.reader
    today = (await servers.get(sql, server_id)).today(services.now())
    first = dates.read(since, today).first if since else date.min
    last = dates.read(until, today).last if until else date.max
    if first > last:
        raise Refusal(Why.DATES_REVERSED, since=first, until=last)
    count = await export.count(sql, server_id, first, last)
    if count * _SHORTEST_ROW_BYTES > most_bytes:
        raise Refusal(Why.EXPORT_TOO_LARGE, count=count)
    found = []
    # A day at a time, because moves are read through the same connection.
    for day in await export.days(sql, server_id, first, last):
        found += await export.results_on(sql, server_id, day)
    return found
