"""Gathers a server's Daily results for /settings export."""

from datetime import date

from bot.features.league import refusals
from bot.features.league.model.league import ExportedResult
from bot.features.league.model.periods import TypedDate
from bot.features.league.play import dates
from bot.features.league.store import export
from bot.game.model.refusals import Refusal
from bot.game.services import Services
from bot.game.store import servers

_SHORTEST_ROW_BYTES = 70


async def read_range(
    services: Services, server_id: int, since: TypedDate | None, until: TypedDate | None
) -> tuple[date, date]:
    today = (await servers.get(services.db.reader, server_id)).today(services.now())
    return dates.read_range(since, until, today)


async def results(
    services: Services, server_id: int, first: date, last: date, most_bytes: int
) -> list[ExportedResult]:
    sql = services.db.reader
    count = await export.count(sql, server_id, first, last)
    if count * _SHORTEST_ROW_BYTES > most_bytes:
        raise Refusal(refusals.export_too_large, count=count)
    found = []
    # A day at a time, so that no query keeps a connection for long.
    for day in await export.days(sql, server_id, first, last):
        found += await export.results_on(sql, server_id, day)
    return found
