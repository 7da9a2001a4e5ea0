"""Enqueues a tournament's jobs."""

from datetime import datetime, timedelta

from bot.features.tournaments.model.tournament import Tournament, TournamentJob
from bot.storage import jobs
from bot.storage.database import Transaction
from bot.storage.jobs import JobKind

_BETWEEN_EDITS = timedelta(seconds=3)


async def enqueue_changes(sql: Transaction, tournament: Tournament, now: datetime) -> None:
    await enqueue(sql, TournamentJob.PAIRING, tournament, now)
    await enqueue_standings(sql, tournament, now)


async def enqueue_standings(sql: Transaction, tournament: Tournament, now: datetime) -> None:
    wait = min(tournament.shown_at - now, timedelta()) + _BETWEEN_EDITS
    await enqueue(sql, TournamentJob.STANDINGS, tournament, now, max(wait, timedelta()))


async def enqueue(
    sql: Transaction,
    kind: JobKind,
    tournament: Tournament,
    now: datetime,
    delay: timedelta = timedelta(),
) -> None:
    await jobs.enqueue(sql, kind, tournament.server_id, tournament.id, now, delay=delay)
