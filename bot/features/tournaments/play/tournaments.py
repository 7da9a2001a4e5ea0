"""Creates, joins, leaves and cancels a tournament, and reads its standings."""

from datetime import datetime, timedelta

from bot.features.league.play import leaderboards
from bot.features.tournaments import refusals, store
from bot.features.tournaments.model.tournament import (
    ENTRANTS,
    Stage,
    Tournament,
    TournamentJob,
    TournamentView,
    ranked,
)
from bot.game.model.clock import Pace
from bot.game.model.location import Board
from bot.game.model.refusals import Refusal
from bot.game.model.seat import Player
from bot.game.services import Services, new_id
from bot.game.store import members
from bot.storage import jobs
from bot.storage.database import Reader, Transaction
from bot.storage.jobs import JobKind

_BETWEEN_EDITS = timedelta(seconds=3)
_TIME_TO_POST = timedelta(seconds=10)


async def create(
    services: Services,
    board: Board,
    name: str,
    variant: str,
    pace: Pace,
    wait: timedelta,
    length: timedelta,
) -> Tournament:
    now = services.now()
    tournament = Tournament(
        id=new_id(),
        server_id=board.server_id,
        channel_id=board.channel_id,
        wants_threads=board.wants_thread,
        name=name,
        variant=variant,
        pace=pace,
        starts_at=now + wait,
        ends_at=now + wait + length,
        shown_at=now,
    )
    async with services.db.transaction() as sql:
        latest = await store.latest_in(sql, board.server_id)
        if latest and latest.stage is Stage.OPEN:
            raise Refusal(refusals.TOURNAMENT_UNDER_WAY)
        await store.add(sql, tournament)
        await enqueue(sql, TournamentJob.STANDINGS, tournament, now, _TIME_TO_POST)
        await enqueue(sql, TournamentJob.PAIRING, tournament, now, wait)
    return tournament


async def find(services: Services, tournament_id: str) -> Tournament | None:
    return await store.get(services.db.reader, tournament_id)


async def load(services: Services, tournament_id: str) -> Tournament:
    return await _require(services.db.reader, tournament_id)


async def worth_showing_in(services: Services, server_id: int) -> Tournament:
    tournament = await store.worth_showing_in(services.db.reader, server_id)
    if tournament is None:
        raise Refusal(refusals.NO_TOURNAMENT)
    return tournament


async def view(services: Services, tournament_id: str) -> TournamentView:
    sql = services.db.reader
    tournament = await _require(sql, tournament_id)
    table = ranked(await store.entrants(sql, tournament))
    under_way = await store.games_under_way(sql, tournament.server_id)
    count = sum(game.tournament_id == tournament_id for game in under_way)
    return TournamentView(tournament, table, count, services.now())


async def view_to_show(services: Services, tournament_id: str) -> TournamentView:
    """Return the view for its public message, whose next edit then waits its turn."""
    async with services.db.transaction() as sql:
        await store.set_shown(sql, tournament_id, services.now())
    return await view(services, tournament_id)


async def record_posting(services: Services, tournament_id: str, message_id: int) -> None:
    async with services.db.transaction() as sql:
        await store.set_message(sql, tournament_id, message_id)


async def join(services: Services, tournament_id: str, player: Player) -> None:
    async with services.db.transaction() as sql:
        tournament, now = await _require(sql, tournament_id), services.now()
        if not tournament.takes_entrants(now):
            raise Refusal(refusals.TOURNAMENT_OVER)
        if await leaderboards.is_barred(services, sql, tournament.server_id, player.id):
            raise Refusal(refusals.OUT_OF_COMPETITIONS)
        entrants = await store.entrants(sql, tournament)
        if sum(each.player.id != player.id for each in entrants) >= ENTRANTS:
            raise Refusal(refusals.tournament_full, count=ENTRANTS)
        await members.remember(sql, tournament.server_id, player)
        await store.enter(sql, tournament_id, player.id, now)
        await enqueue_changes(sql, tournament, now)


async def leave(services: Services, tournament_id: str, player_id: int) -> None:
    """A game under way is played out, and counts."""
    async with services.db.transaction() as sql:
        tournament, now = await _require(sql, tournament_id), services.now()
        if not tournament.takes_entrants(now):
            raise Refusal(refusals.TOURNAMENT_OVER)
        has_started = tournament.starts_at <= now
        if not await store.withdraw(sql, tournament_id, player_id, keep=has_started):
            raise Refusal(refusals.NOT_AN_ENTRANT)
        await enqueue_changes(sql, tournament, now)


async def pause(
    services: Services, sql: Transaction, player_id: int, server_id: int | None
) -> None:
    for tournament in await store.entered_by(sql, player_id):
        if server_id in (None, tournament.server_id):
            await store.withdraw(sql, tournament.id, player_id, keep=True)
            await enqueue_changes(sql, tournament, services.now())


async def cancel_in(services: Services, server_id: int, *, tell_entrants: bool = False) -> bool:
    """Games under way go on, and no longer count. False if none was open."""
    async with services.db.transaction() as sql:
        latest = await store.latest_in(sql, server_id)
        if not (latest and await store.close(sql, latest.id, Stage.CANCELLED)):
            return False
        await enqueue(sql, TournamentJob.STANDINGS, latest, services.now())
        if tell_entrants:
            await enqueue(sql, TournamentJob.PODIUM, latest, services.now())
    return True


async def follow_ruling(
    services: Services, sql: Transaction, server_id: int, player_id: int
) -> None:
    """Pause a member who is put out, and show their latest tournament with or without them."""
    if tournament := await store.last_entered(sql, server_id, player_id):
        is_out = await leaderboards.is_barred(services, sql, server_id, player_id)
        if is_out and tournament.stage is Stage.OPEN:
            await store.withdraw(sql, tournament.id, player_id, keep=True)
        await enqueue_changes(sql, tournament, services.now())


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


async def _require(sql: Reader, tournament_id: str) -> Tournament:
    tournament = await store.get(sql, tournament_id)
    if tournament is None:
        raise Refusal(refusals.NO_TOURNAMENT)
    return tournament
