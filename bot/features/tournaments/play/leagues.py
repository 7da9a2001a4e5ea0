"""Runs a league: it draws up the groups, starts their games, and withdraws who drops out."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from datetime import datetime

from bot.features.tournaments.model.entrant import (
    DRAW_POINTS,
    WIN_POINTS,
)
from bot.features.tournaments.model.pairing import LeagueGame
from bot.features.tournaments.model.round_robin import (
    NO_SHOWS_TO_WITHDRAW,
    Fixture,
    Group,
    drawn_up,
)
from bot.features.tournaments.model.tournament import (
    Tournament,
    TournamentJob,
)
from bot.features.tournaments.play import opening
from bot.features.tournaments.play.queueing import enqueue
from bot.features.tournaments.store import entrants, round_robins
from bot.features.tournaments.store import games as tournament_games
from bot.features.tournaments.store import tournaments as store
from bot.game import blocks, games, round
from bot.game.model.days import HOUR
from bot.game.model.game import Game
from bot.game.model.limits import OPEN_GAMES
from bot.game.model.ratings import NEWCOMER
from bot.game.model.refusals import Refusal
from bot.game.model.seat import Player
from bot.game.services import Services
from bot.game.store import games as stored_games
from bot.game.store import ratings
from bot.rules import Side, start
from bot.storage import jobs
from bot.storage.database import Reader, Transaction
from bot.storage.jobs import Job


async def draw_up(sql: Transaction, league: Tournament) -> None:
    """Among equal ratings, whoever joined first goes higher."""
    family = start(league.variant).family
    rated = {
        each.player: await ratings.get(sql, league.server_id, family, each.player.id) or NEWCOMER
        for each in await entrants.of(sql, league)
    }
    await round_robins.add(sql, league, drawn_up(sorted(rated, key=lambda each: -rated[each].mu)))


async def go_on(
    services: Services, sql: Transaction, league: Tournament, now: datetime
) -> datetime | None:
    """Return when to look again if nothing happens sooner, or None if it is over."""
    room = opening.room(await tournament_games.under_way(sql, league.server_id), now)
    if not room and now < league.ends_at:
        return now + opening.NEXT_WAVE
    groups = await round_robins.groups(sql, league)
    ids = [each.player.id for group in groups for each in group.contenders.values()]
    # A game that never began would tell a player who a stranger that they had blocked was.
    blocked = await blocks.among(services, sql, ids, as_strangers=False)
    kept_apart = set(map(frozenset, blocked))
    if now < league.ends_at and (again := await _start(sql, league, groups, kept_apart, room, now)):
        return again
    for group in groups:
        await _forfeit_blocked(sql, league, group, blocked)
    return None


async def _start(
    sql: Transaction,
    league: Tournament,
    groups: Sequence[Group],
    kept_apart: Collection[frozenset[int]],
    room: int,
    now: datetime,
) -> datetime | None:
    due = [(group, fixture) for group in groups for fixture in group.next_games(kept_apart)]
    for group, fixture in due:
        x, o = (group.contenders[number].player for number in (fixture.x, fixture.o))
        if await _has_room(sql, x) and await _has_room(sql, o):
            game = await opening.begin(sql, league, x, o, now)
            await round_robins.change_fixture(sql, league, fixture.x, fixture.o, game_id=game.id)
            if not (room := room - 1):
                return now + opening.NEXT_WAVE
    is_played = any(each.is_under_way for group in groups for each in group.undecided)
    # Nothing tells it when a player has room again, or a block is lifted.
    return min(league.ends_at, now + HOUR) if due or is_played else None


async def _forfeit_blocked(
    sql: Transaction, league: Tournament, group: Group, blocked: Collection[tuple[int, int]]
) -> None:
    """Whoever blocks gives up those games, or a block would be a way to choose a result."""
    for fixture in (each for each in group.undecided if not each.is_under_way):
        x, o = fixture.x, fixture.o
        ids = group.contenders[x].player.id, group.contenders[o].player.id
        by_x, by_o = ids in blocked, ids[::-1] in blocked
        if by_x or by_o:
            result = {"x_points": DRAW_POINTS - by_x + by_o, "no_show": x if by_x else o}
            await round_robins.change_fixture(sql, league, x, o, **result)


async def count(sql: Transaction, league: Tournament, game: LeagueGame) -> None:
    """An aborted game is played again, and one with a withdrawn player is decided already."""
    assert game.ending
    ids = [player.id for player in game.people]
    if not (game.ending.has_result and len(ids) == len(Side)):
        return
    if not (found := await find_contender(sql, league, ids[0])):
        return
    (group, x), o = found, found[0].number_of(ids[1])
    if o is None or group.fixtures[x, o] not in group.undecided:
        return
    x_points = {Side.X: WIN_POINTS, None: DRAW_POINTS, Side.O: 0}[game.winner]
    no_show = {Side.X: x, None: None, Side.O: o}[game.no_show]
    await round_robins.change_fixture(sql, league, x, o, x_points=x_points, no_show=no_show)
    group.fixtures[x, o] = Fixture(x, o, False, x_points, no_show)
    if no_show is not None and group.no_shows(no_show) >= NO_SHOWS_TO_WITHDRAW:
        await _withdraw(sql, league, group, no_show, game.changed_at)
        await jobs.enqueue(sql, TournamentJob.NO_SHOW, league.server_id, game.id, game.changed_at)


async def find_contender(
    sql: Reader, league: Tournament, player_id: int
) -> tuple[Group, int] | None:
    """Return a member's group, and their number."""
    for group in await round_robins.groups(sql, league, player_id):
        if (number := group.number_of(player_id)) is not None:
            return group, number
    return None


async def withdraw(sql: Transaction, league: Tournament, player_id: int, now: datetime) -> bool:
    """Return False if they have no game left to withdraw from."""
    found = await find_contender(sql, league, player_id)
    if not (found and found[0].has_games_left(found[1])):
        return False
    await _withdraw(sql, league, *found, now)
    return True


async def resign_withdrawn(services: Services, job: Job) -> None:
    sql = services.db.reader
    league = await store.get(sql, job.subject)
    for group in await round_robins.groups(sql, league) if league else []:
        for contender in (each for each in group.contenders.values() if each.withdrawal):
            await _resign_all(services, job.subject, contender.player.id)


async def forget(services: Services, sql: Transaction, player_id: int) -> None:
    await round_robins.make_anonymous(sql, player_id)


async def _resign_all(services: Services, league_id: str, player_id: int) -> None:
    def is_ours(game: Game) -> bool:
        return isinstance(game, LeagueGame) and game.tournament_id == league_id

    # An opponent may move at the same moment, and then the resignation has to be made again.
    while playing := [*filter(is_ours, await games.open_for(services, player_id))]:
        with suppress(Refusal):
            await round.resign(services, playing[0], player_id, prompted=False)


async def _withdraw(
    sql: Transaction, league: Tournament, group: Group, number: int, now: datetime
) -> None:
    await round_robins.withdraw(sql, league, number, group.withdrawal_of(number))
    await entrants.leave(sql, league, group.contenders[number].player.id)
    await enqueue(sql, TournamentJob.WITHDRAWALS, league, now)


async def _has_room(sql: Reader, player: Player) -> bool:
    return await stored_games.count_towards_limit(sql, player.id) < OPEN_GAMES
