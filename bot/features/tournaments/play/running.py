"""Takes a tournament from its start to its end, in either format."""

from dataclasses import replace
from datetime import datetime

from bot.features.tournaments.model.tournament import Stage, Tournament, TournamentJob
from bot.features.tournaments.play import arenas, leagues, restores, scheduling, views
from bot.features.tournaments.play.queueing import enqueue, enqueue_standings
from bot.features.tournaments.store import tournaments as store
from bot.game.services import Services
from bot.storage.database import Transaction
from bot.storage.jobs import Job


async def advance(services: Services, job: Job) -> None:
    """Do what is due, and store when to look again."""
    async with services.db.transaction() as sql:
        tournament, now = await store.get(sql, job.subject), services.now()
        if tournament is None or not tournament.is_open:
            return
        if await restores.is_held(services, tournament.id, sql):
            return
        if tournament.is_call_due(now) or tournament.ends_at <= now:
            await enqueue_standings(sql, tournament, now)
        if now < tournament.starts_at:
            moments = filter(None, (tournament.call_at, tournament.starts_at))
            again: datetime | None = min(moment for moment in moments if moment > now)
        else:
            again = await _play(services, sql, tournament, now)
        if again:
            await enqueue(sql, TournamentJob.PAIRING, tournament, now, again - now)


async def _play(
    services: Services, sql: Transaction, tournament: Tournament, now: datetime
) -> datetime | None:
    if not tournament.has_begun and now < tournament.ends_at:
        tournament = await _begin(sql, tournament, now)
    go_on = leagues.go_on if tournament.is_league else arenas.go_on
    again = await go_on(services, sql, tournament, now)
    if again is None or tournament.ends_at <= now:  # A long last game must not delay the next.
        await scheduling.hand_on(services, sql, tournament)
    if again is None:
        await store.change(sql, tournament.id, stage=Stage.FINISHED)
        await views.award_trophies(services, sql, tournament.id)
        await enqueue(sql, TournamentJob.PODIUM, tournament, now)
        await enqueue_standings(sql, tournament, now)
    return again


async def _begin(sql: Transaction, tournament: Tournament, now: datetime) -> Tournament:
    await store.change(sql, tournament.id, has_begun=True)
    if tournament.is_league:
        await leagues.draw_up(sql, tournament)
    await enqueue(sql, TournamentJob.START, tournament, now)
    await enqueue_standings(sql, tournament, now)
    return replace(tournament, has_begun=True)
