"""Puts a tournament on a server's calendar, brings it round again, and cancels it."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from bot.features.tournaments import refusals
from bot.features.tournaments.model.round_robin import USUAL_LENGTHS
from bot.features.tournaments.model.tournament import (
    MOST_TO_COME,
    MOST_UNATTENDED,
    Format,
    Repeat,
    Stage,
    Tournament,
    TournamentJob,
)
from bot.features.tournaments.play import views
from bot.features.tournaments.play.queueing import enqueue
from bot.features.tournaments.store import entrants
from bot.features.tournaments.store import tournaments as store
from bot.game import servers
from bot.game.model.clock import Pace
from bot.game.model.location import Board
from bot.game.model.refusals import Refusal
from bot.game.services import Services, new_id
from bot.storage.database import Reader, Transaction

_TIME_TO_POST = timedelta(seconds=10)
_TIME_TO_ENTER = timedelta(hours=12)
_ID_LENGTH = 14


class Plan(NamedTuple):
    """This is what a manager has asked for."""

    name: str
    variant: str
    pace: Pace
    starts: datetime | timedelta
    length: timedelta
    format: Format = Format.ARENA
    repeat: Repeat = Repeat.NEVER


async def create(services: Services, board: Board, plan: Plan) -> Tournament:
    zone, now = (await servers.get(services, board.server_id)).zone, services.now()
    starts_at = now + plan.starts if isinstance(plan.starts, timedelta) else plan.starts
    if plan.format is Format.LEAGUE and plan.pace not in USUAL_LENGTHS:
        raise Refusal(refusals.LEAGUES_ARE_SLOW)
    if plan.format is Format.LEAGUE and starts_at <= now:
        raise Refusal(refusals.NO_TIME_TO_ENTER)
    # The next is posted as this one ends, and a league cannot be joined late.
    time_to_enter = _TIME_TO_ENTER if plan.format is Format.LEAGUE else timedelta()
    if plan.length + time_to_enter > (plan.repeat.interval or timedelta.max):
        raise Refusal(refusals.LONGER_THAN_ITS_REPEAT)
    tournament = Tournament(
        id=(first_id := new_id()),
        series_id=first_id,
        server_id=board.server_id,
        channel_id=board.channel_id,
        wants_threads=board.wants_thread,
        name=plan.name,
        format=plan.format,
        variant=plan.variant,
        pace=plan.pace,
        starts_at=starts_at.astimezone(UTC),
        ends_at=starts_at.astimezone(UTC) + plan.length,
        zone=zone,
        local_start=starts_at.astimezone(zone).replace(tzinfo=None),
        shown_at=now,
        repeat=plan.repeat,
        has_begun=starts_at <= now,
    ).with_call(now)
    async with services.db.transaction() as sql:
        await _require_room(sql, tournament)
        await _add(sql, tournament, now)
    return tournament


async def hand_on(services: Services, sql: Transaction, ended: Tournament) -> None:
    """Put the next of a series on the calendar, unless too many in a row have had no entrants."""
    if ended.repeat is Repeat.NEVER:
        return
    # One that the bot slept through says nothing about who would have come.
    unattended = 0 if await entrants.of(sql, ended) else ended.unattended + ended.has_begun
    if unattended < MOST_UNATTENDED:
        await _follow(services, sql, ended, _next_of(services, ended, unattended))


async def resume(services: Services, server_id: int, tournament_id: str) -> Tournament:
    async with services.db.transaction() as sql:
        paused = await views.load(services, tournament_id, sql)
        if not (paused.is_paused and paused.server_id == server_id):
            raise Refusal(refusals.NOT_PAUSED)
        following = _next_of(services, paused, 0)
        await _require_room(sql, following)
        await _follow(services, sql, paused, following)
    return following


async def cancellable(services: Services, server_id: int) -> list[Tournament]:
    sql = services.db.reader
    return await store.open_in(sql, server_id) + await store.paused_in(sql, server_id)


async def cancel(services: Services, tournament_id: str, *, tell: bool = False) -> bool:
    """End it and its series. Games under way go on, and no longer count. False if it was over."""
    async with services.db.transaction() as sql:
        tournament, now = await views.load(services, tournament_id, sql), services.now()
        await store.change(sql, tournament.id, repeat=Repeat.NEVER)
        for each in await store.open_in(sql, tournament.server_id):
            if each.series_id == tournament.series_id and each.starts_at >= tournament.starts_at:
                await store.change(sql, each.id, stage=Stage.CANCELLED, repeat=Repeat.NEVER)
                await enqueue(sql, TournamentJob.STANDINGS, each, now)
                if tell:
                    await enqueue(sql, TournamentJob.PODIUM, each, now)
    return tournament.is_open or tournament.is_paused


async def cancel_all(services: Services, server_id: int) -> None:
    for tournament in await cancellable(services, server_id):
        await cancel(services, tournament.id)


def _next_of(services: Services, ended: Tournament, unattended: int) -> Tournament:
    """Pass over those that there is no time left to play in."""
    now = services.now()
    fresh = replace(ended, stage=Stage.OPEN, has_begun=False, message_id=None, shown_at=now)
    following = next(
        held
        for held in fresh.series()
        if held.starts_at > ended.starts_at and held.takes_entrants(now)
    )
    # A restored backup comes to the same id again, and so finds the message that it had.
    same_id = services.keyed_hash(f"{ended.series_id} {following.local_start}")[:_ID_LENGTH]
    return replace(following, id=same_id, unattended=unattended).with_call(now)


async def _follow(
    services: Services, sql: Transaction, ended: Tournament, following: Tournament
) -> None:
    await store.change(sql, ended.id, repeat=Repeat.NEVER)
    await _add(sql, following, services.now())


async def _add(sql: Transaction, tournament: Tournament, now: datetime) -> None:
    await store.add(sql, tournament)
    await enqueue(sql, TournamentJob.STANDINGS, tournament, now, _TIME_TO_POST)
    await enqueue(sql, TournamentJob.PAIRING, tournament, now)


async def _require_room(sql: Reader, wanted: Tournament) -> None:
    def is_to_come(each: Tournament) -> bool:
        return not each.has_begun or each.repeat is not Repeat.NEVER

    others = await store.open_in(sql, wanted.server_id)
    if is_to_come(wanted) and sum(map(is_to_come, others)) >= MOST_TO_COME:
        raise Refusal(refusals.calendar_full, count=MOST_TO_COME)
    if any(each.format is wanted.format and each.overlaps(wanted) for each in others):
        raise Refusal(refusals.OVERLAPS)
