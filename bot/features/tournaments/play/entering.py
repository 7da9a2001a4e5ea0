"""Lets a member join a tournament, and takes out one who leaves or is put out."""

from datetime import datetime

from bot.features.league.play import leaderboards
from bot.features.tournaments import refusals
from bot.features.tournaments.model.entrant import Absence
from bot.features.tournaments.model.round_robin import (
    Withdrawal,
)
from bot.features.tournaments.model.tournament import ENTRANTS, Stage, Tournament
from bot.features.tournaments.play import leagues, views
from bot.features.tournaments.play.queueing import enqueue_changes
from bot.features.tournaments.store import entrants
from bot.features.tournaments.store import tournaments as store
from bot.game.model.refusals import Refusal
from bot.game.model.seat import Player
from bot.game.services import Services
from bot.game.store import members
from bot.storage.database import Transaction


async def join(services: Services, tournament_id: str, player: Player) -> Tournament:
    """Near the start or after it, this also says that they are ready."""
    async with services.db.transaction() as sql:
        tournament, now = await views.load(services, tournament_id, sql), services.now()
        if not tournament.takes_entrants(now):
            has_begun = tournament.is_league and tournament.is_open
            raise Refusal(refusals.LEAGUE_HAS_BEGUN if has_begun else refusals.TOURNAMENT_OVER)
        if await leaderboards.is_barred(services, sql, tournament.server_id, player.id):
            raise Refusal(refusals.OUT_OF_COMPETITIONS)
        joined = await entrants.of(sql, tournament)
        if sum(each.player.id != player.id for each in joined) >= ENTRANTS:
            raise Refusal(refusals.tournament_full, count=ENTRANTS)
        await members.remember(sql, tournament.server_id, player)
        absence = None if tournament.takes_as_ready(now) else Absence.NOT_READY
        await entrants.enter(sql, tournament_id, player.id, now, absence)
        await enqueue_changes(sql, tournament, now)
    return tournament


async def leave(
    services: Services, tournament_id: str, player_id: int, agreed: Withdrawal | None = None
) -> Withdrawal | None:
    """Leave, or else return what would become of their league games, until that is `agreed`."""
    async with services.db.transaction() as sql:
        tournament, now = await views.load(services, tournament_id, sql), services.now()
        if not tournament.is_open or now >= tournament.ends_at:
            raise Refusal(refusals.TOURNAMENT_OVER)
        found = await leagues.find_contender(sql, tournament, player_id)
        if found and not found[0].has_games_left(found[1]):
            raise Refusal(refusals.NO_GAMES_LEFT)
        if found and (cost := found[0].withdrawal_of(found[1])) is not agreed:
            return cost
        if not await _take_out(sql, tournament, player_id, now):
            raise Refusal(refusals.NOT_AN_ENTRANT)
    return None


async def leave_all(
    services: Services, sql: Transaction, player_id: int, server_id: int | None
) -> None:
    for tournament in await store.entered_by(sql, player_id, server_id, Stage.OPEN):
        await _take_out(sql, tournament, player_id, services.now())


async def follow_ruling(
    services: Services, sql: Transaction, server_id: int, player_id: int
) -> None:
    """Take out a member who is disqualified, and count their tournaments with or without them."""
    if await leaderboards.is_barred(services, sql, server_id, player_id):
        await leave_all(services, sql, player_id, server_id)
    still_open = await store.entered_by(sql, player_id, server_id, Stage.OPEN)
    finished = await store.entered_by(sql, player_id, server_id, Stage.FINISHED)
    for tournament in finished:
        await views.award_trophies(services, sql, tournament.id)
    for tournament in still_open + finished[:1]:
        await enqueue_changes(sql, tournament, services.now())


async def _take_out(
    sql: Transaction, tournament: Tournament, player_id: int, now: datetime
) -> bool:
    """In an arena, a game under way is played out, and counts."""
    await enqueue_changes(sql, tournament, now)
    if tournament.is_league and tournament.has_begun:
        return await leagues.withdraw(sql, tournament, player_id, now)
    return await entrants.leave(sql, tournament, player_id)
