"""Runs an arena: it pairs whoever is free, and counts their results."""

from datetime import datetime, timedelta

from bot.features.tournaments.model.entrant import TIME_TO_LEAVE, ranked
from bot.features.tournaments.model.matchmaking import Matchmaker
from bot.features.tournaments.model.pairing import Pairing
from bot.features.tournaments.model.tournament import (
    Tournament,
    TournamentJob,
)
from bot.features.tournaments.play import opening
from bot.features.tournaments.store import entrants
from bot.features.tournaments.store import games as tournament_games
from bot.game import blocks
from bot.game.model.game import Ending
from bot.game.services import Services
from bot.storage import jobs
from bot.storage.database import Reader, Transaction

_WAIT_FOR_A_NEW_OPPONENT = timedelta(seconds=8)
"""Two who have just finished are free together, and would otherwise play each other for ever."""
_LOOK_FOR_THE_END = timedelta(hours=1)
"""Each ending asks for a look, except that of a game which is set aside as unreadable."""


async def go_on(
    services: Services, sql: Transaction, arena: Tournament, now: datetime
) -> datetime | None:
    """Return when to look again if nothing happens sooner, or None if it is over."""
    under_way = await tournament_games.under_way(sql, arena.server_id)
    if now >= arena.ends_at:
        has_games = any(game.tournament_id == arena.id for game in under_way)
        return now + _LOOK_FOR_THE_END if has_games else None
    if not (room := opening.room(under_way, now)):
        return now + opening.NEXT_WAVE
    under_way = [game for game in under_way if not game.is_in_league]
    table = ranked(await entrants.of(sql, arena))
    busy = {player_id for game in under_way for player_id in (game.x_id, game.o_id)}
    free = [each for _, each in table if not (each.absence or each.player.id in busy)]
    # A time further off than that was set before the machine's clock went back.
    resting = [each for each in free if now < each.free_since <= now + TIME_TO_LEAVE]
    free = [each for each in free if not now < each.free_since <= now + TIME_TO_LEAVE]
    matchmaker = Matchmaker(
        {each.player.id: rank for rank, each in table},
        await tournament_games.latest(sql, arena.id),
        await blocks.among(services, sql, [each.player.id for each in free]),
    )
    again = min([arena.ends_at, *(each.free_since for each in resting)])
    if len(free) // 2 > room:
        again = min(again, now + opening.NEXT_WAVE)
    for x, o in matchmaker.couples(free, room):
        patience_ends = min(x.free_since, o.free_since) + _WAIT_FOR_A_NEW_OPPONENT
        can_wait = now < patience_ends <= now + _WAIT_FOR_A_NEW_OPPONENT
        if can_wait and (under_way or resting) and matchmaker.have_just_met(x, o):
            again = min(again, patience_ends)
        else:
            await opening.begin(sql, arena, x.player, o.player, now)
    return again


async def count(sql: Transaction, arena: Tournament, game: Pairing) -> None:
    does_score = await scores(sql, game)
    for player in game.people:
        await entrants.count_result(sql, game, player.id, does_score)
    for player in game.to_be_paused:
        await entrants.pause(sql, arena.id, player.id)
        await jobs.enqueue(sql, TournamentJob.NO_SHOW, arena.server_id, game.id, game.changed_at)


async def scores(sql: Reader, game: Pairing) -> bool:
    """Two friends must gain nothing by ending their games at once, again and again."""
    if game.is_early_forfeit:
        earlier = await tournament_games.earlier_forfeits(sql, game)
        return not any(isinstance(each, Pairing) and each.is_early for each in earlier)
    return not (game.is_early and game.ending is Ending.AGREED)
