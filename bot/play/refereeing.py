"""How managers keep a server's competitions honest: the audit, and putting a member out."""

from collections import Counter
from datetime import date

from bot.model.daily_rules import OPENING_MOVES
from bot.model.league import AuditLine, Exclusion, League
from bot.model.refusals import Refusal, Why
from bot.play import champions, leaderboards, tournaments
from bot.play.services import Services
from bot.store import daily, disqualifications, members, reminders
from bot.store.database import Transaction


async def audit(services: Services, league: League, day: date) -> list[AuditLine]:
    attempts = await daily.audit(services.db.reader, league, day)
    barred = await disqualifications.keys_on(services.db.reader, league.server_id, day)
    records = Counter(a.record for a in attempts if a.record.count(" ") > OPENING_MOVES)
    repeated = (record for record, count in records.items() if count > 1)
    groups = {record: number for number, record in enumerate(repeated, 1)}
    return [
        AuditLine(
            attempt,
            groups.get(attempt.record),
            services.player_key(attempt.player.id) in barred,
        )
        for attempt in attempts
    ]


async def who_is_out(services: Services, server_id: int) -> list[Exclusion]:
    return await disqualifications.in_server(services.db.reader, server_id)


async def disqualify(services: Services, server_id: int, player_id: int, day: date | None) -> None:
    """Take a member off both Dailies for one date, or with None out of every competition."""
    async with services.db.transaction() as sql:
        await _put_out(services, sql, server_id, player_id, day)


async def remove(services: Services, server_id: int, player_id: int) -> None:
    """Disqualify a member, and hide their ratings and their rows in the audit and the export."""
    async with services.db.transaction() as sql:
        if not await members.set_removed(sql, server_id, player_id, removed=True):
            raise Refusal(Why.NOT_ON_THE_BOARDS)
        await reminders.delete_in(sql, server_id, player_id)
        await _put_out(services, sql, server_id, player_id, None, is_removal=True)


async def reinstate(services: Services, server_id: int, player_id: int) -> None:
    """Undo a disqualification or a removal."""
    async with services.db.transaction() as sql:
        was_out = await disqualifications.remove(sql, server_id, services.player_key(player_id))
        was_hidden = await members.set_removed(sql, server_id, player_id, removed=False)
        if not (was_out or was_hidden):
            raise Refusal(Why.NOT_DISQUALIFIED)
        await _recount(services, sql, server_id, player_id)


async def _put_out(
    services: Services,
    sql: Transaction,
    server_id: int,
    player_id: int,
    day: date | None,
    *,
    is_removal: bool = False,
) -> None:
    key = services.player_key(player_id)
    await disqualifications.add(sql, server_id, player_id, key, day, is_removal=is_removal)
    if day is None:
        await tournaments.pause_everywhere(sql, player_id, services.now(), only_in=server_id)
    await _recount(services, sql, server_id, player_id)


async def _recount(services: Services, sql: Transaction, server_id: int, player_id: int) -> None:
    await leaderboards.recount(services, sql, server_id, player_id)
    await champions.enqueue_crowning(sql, server_id, services.now())
    await tournaments.enqueue_table_of(sql, server_id, player_id, services.now())
