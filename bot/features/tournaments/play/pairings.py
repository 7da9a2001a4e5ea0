"""Runs a tournament: it pairs whoever is free, and ends it after its last game."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from bot.features.tournaments import store
from bot.features.tournaments.model.matchmaking import Matchmaker
from bot.features.tournaments.model.pairing import Pairing
from bot.features.tournaments.model.tournament import (
    TIME_TO_LEAVE,
    Entrant,
    Stage,
    Tournament,
    TournamentJob,
    ranked,
)
from bot.features.tournaments.play import restores
from bot.features.tournaments.play.tournaments import enqueue, enqueue_standings
from bot.features.tournaments.store import GameUnderWay
from bot.game import blocks, board_jobs, round
from bot.game.model.location import Board, Location
from bot.game.services import Services, new_id
from bot.rules import start
from bot.storage.database import Transaction
from bot.storage.jobs import Job

_WAIT_FOR_A_NEW_OPPONENT = timedelta(seconds=8)
"""Two who have just finished are free together, and would otherwise play each other for ever."""
_MOST_WITHOUT_BOARDS = 12
"""A channel's threads are opened one by one, and other games' jobs need room too."""
_TIME_TO_OPEN = timedelta(seconds=30)
"""A game with no board by then is failing, and must not hold up the rest."""
_NEXT_WAVE = timedelta(seconds=0.5)
_LOOK_FOR_THE_END = timedelta(hours=1)
"""Each ending asks for a look, except that of a game which is set aside as unreadable."""


async def advance(services: Services, job: Job) -> None:
    """Do what is due, and store when to look again."""
    async with services.db.transaction() as sql:
        tournament, now = await store.get(sql, job.subject), services.now()
        if tournament is None or tournament.stage is not Stage.OPEN:
            return
        if await restores.is_held(services, tournament.id, sql):
            return
        if now < tournament.starts_at:
            await enqueue(sql, TournamentJob.PAIRING, tournament, now, tournament.starts_at - now)
            return
        under_way = await store.games_under_way(sql, tournament.server_id)
        if now < tournament.ends_at:
            again = await _pair(services, sql, tournament, under_way, now)
            await enqueue(sql, TournamentJob.PAIRING, tournament, now, again - now)
        elif any(game.tournament_id == tournament.id for game in under_way):
            await enqueue(sql, TournamentJob.PAIRING, tournament, now, _LOOK_FOR_THE_END)
        else:
            await store.close(sql, tournament.id, Stage.FINISHED)
            await enqueue(sql, TournamentJob.PODIUM, tournament, now)
        if tournament.shown_at < tournament.starts_at or tournament.ends_at <= now:
            await enqueue_standings(sql, tournament, now)


async def _pair(
    services: Services,
    sql: Transaction,
    tournament: Tournament,
    under_way: Sequence[GameUnderWay],
    now: datetime,
) -> datetime:
    """Return when to look again, if nothing happens sooner."""
    recent = (game for game in under_way if now - game.started_at < _TIME_TO_OPEN)
    room = _MOST_WITHOUT_BOARDS - sum(not game.has_board for game in recent)
    if room <= 0:
        return now + _NEXT_WAVE
    table = ranked(await store.entrants(sql, tournament))
    busy = {player_id for game in under_way for player_id in (game.x_id, game.o_id)}
    free = [each for _, each in table if not (each.is_paused or each.player.id in busy)]
    # A time further off than that was set before the machine's clock went back.
    resting = [each for each in free if now < each.free_since <= now + TIME_TO_LEAVE]
    free = [each for each in free if not now < each.free_since <= now + TIME_TO_LEAVE]
    matchmaker = Matchmaker(
        {each.player.id: rank for rank, each in table},
        await store.latest_games(sql, tournament.id),
        await blocks.among(services, sql, [each.player.id for each in free]),
    )
    again = min([tournament.ends_at, *(each.free_since for each in resting)])
    if len(free) // 2 > room:
        again = min(again, now + _NEXT_WAVE)
    for x, o in matchmaker.couples(free, room):
        patience_ends = min(x.free_since, o.free_since) + _WAIT_FOR_A_NEW_OPPONENT
        can_wait = now < patience_ends <= now + _WAIT_FOR_A_NEW_OPPONENT
        if can_wait and (under_way or resting) and matchmaker.have_just_met(x, o):
            again = min(again, patience_ends)
        else:
            await _begin(sql, tournament, x, o, now)
    return again


async def _begin(
    sql: Transaction, tournament: Tournament, x: Entrant, o: Entrant, now: datetime
) -> None:
    board = Board.at(Location(tournament.server_id, tournament.channel_id))
    game = Pairing(
        id=new_id(),
        server_id=tournament.server_id,
        seats=(x.player, o.player),
        position=start(tournament.variant),
        boards=(replace(board, wants_thread=tournament.wants_threads),),
        started_at=now,
        changed_at=now,
        pace=tournament.pace,
        tournament_id=tournament.id,
    ).with_fresh_clock(now)
    await round.begin_shown_by(sql, game, None)
    await board_jobs.ping(sql, game, now, now)
    await enqueue_standings(sql, tournament, now)
