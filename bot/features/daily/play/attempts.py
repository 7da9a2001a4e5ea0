"""Begins and shares the Daily, which has one attempt for each player, family and date."""

from dataclasses import replace
from datetime import date, datetime
from zoneinfo import ZoneInfo

from bot.features.daily import refusals
from bot.features.daily.model import Daily, DailyReport
from bot.features.daily.play import opponent
from bot.features.daily.store import scores
from bot.features.league.model.league import League, streaks
from bot.features.league.model.periods import Period, Span
from bot.features.league.play import leaderboards
from bot.features.league.play.leaderboards import first_page, is_barred, zone_for
from bot.features.league.store import attempts, entries, excused_days
from bot.game import round, showing
from bot.game.games import require_mode
from bot.game.model import days
from bot.game.model.clock import Clock
from bot.game.model.game import Game
from bot.game.model.location import NO_SERVER, Board, Location
from bot.game.model.refusals import Refusal
from bot.game.model.seat import Computer, Player
from bot.game.modes import mode_of
from bot.game.round import Update
from bot.game.services import Services, new_id
from bot.game.store import activity, members
from bot.game.store import games as stored_games
from bot.rules import FAMILIES, read_record
from bot.rules.daily import MAIN_DAILY
from bot.rules.levels import Level
from bot.storage.database import Reader, Transaction


async def begin(
    services: Services,
    here: Location,
    player: Player,
    family: str = MAIN_DAILY,
    *,
    counts_in: int | None = None,
) -> Update:
    """Return the attempt that can still be finished, or else today's, whether new or over.

    From a reminder's DM, it `counts_in` the server whose reminder that is.
    """
    async with services.db.transaction() as sql:
        now, home_id = services.now(), counts_in or here.server_id
        nickname = counts_in and await members.name_of(sql, counts_in, player.id)
        entrant = replace(player, name=nickname or player.name)
        zone = await leaderboards.zone_for(sql, home_id, player.id)
        today = days.date_in(zone, now)
        if game := await _attempt(sql, player.id, family, today):
            game = await showing.follow_player(sql, game, here)
        else:
            game = await _start(services, sql, here, player, family, zone, now)
        await mode_of(services, game).enter(sql, home_id, entrant)
    return Update(game)


async def current(services: Services, server_id: int, player_id: int) -> dict[str, Daily | None]:
    """Return, by family, the attempt that /daily would show there. None is yet to begin."""
    sql = services.db.reader
    day = days.date_in(await zone_for(sql, server_id, player_id), services.now())
    return {family: await _attempt(sql, player_id, family, day) for family in FAMILIES}


async def result_to_share(
    services: Services, game: Game, server_id: int, player_id: int
) -> tuple[Daily, DailyReport]:
    game.require_player(player_id)
    game = require_mode(game, Daily, refusals.NOTHING_TO_SHARE)
    if not game.ending:
        raise Refusal(refusals.NOTHING_TO_SHARE)
    league = League(server_id, game.family)
    was_shared = await entries.was_shared(services.db.reader, league, player_id, game.day)
    if was_shared:
        raise Refusal(refusals.ALREADY_SHARED)
    if was_shared is None and server_id != NO_SERVER:
        raise Refusal(refusals.NOT_ENTERED_HERE)
    return game, await report(services, game, server_id)


async def record_shared(services: Services, game: Daily, server_id: int) -> None:
    async with services.db.transaction() as sql:
        await entries.set_shared(sql, League(server_id, game.family), game.person.id, game.day)


async def report(services: Services, game: Daily, server_id: int) -> DailyReport:
    sql, player_id = services.db.reader, game.person.id
    results = await attempts.results_of(sql, player_id, game.family)
    page = None
    if server_id != NO_SERVER:
        league = League(server_id, game.family)
        page = await first_page(sql, league, Period(Span.DAY, game.day), player_id)
    excused = await excused_days.for_player(sql, player_id, game.family)
    lengths = streaks([each for each in results if each.day <= game.day], excused)
    next_opens = days.next_midnight(await zone_for(sql, server_id, player_id), game.day)
    return DailyReport(
        page,
        await is_barred(services, sql, server_id, player_id, game.day),
        lengths[-1] if lengths else 0,
        next_opens if next_opens > services.now() else None,
        await opponent.par(services, game.family, game.day),
        *await scores.compare(sql, game.family, game.day, game.score or 0),
    )


async def _attempt(sql: Reader, player_id: int, family: str, today: date) -> Daily | None:
    found: list[Game | None] = [*await stored_games.open_for(sql, player_id)]
    if game_id := await attempts.attempt_id(sql, player_id, family, today):
        found.append(await stored_games.get(sql, game_id))
    return next((each for each in found if isinstance(each, Daily) and each.family == family), None)


async def _start(
    services: Services,
    sql: Transaction,
    here: Location,
    player: Player,
    family: str,
    zone: ZoneInfo,
    now: datetime,
) -> Daily:
    today = days.date_in(zone, now)
    if await attempts.is_spent(sql, services.player_key(player.id), family, today):
        raise Refusal(refusals.ATTEMPT_SPENT)
    game = Daily(
        id=new_id(),
        server_id=here.server_id,
        seats=(player, Computer(Level.MEDIUM)),
        day=today,
        position=read_record((await opponent.terms_for(sql, family, today, now)).opening),
        boards=(Board.at(here),),
        started_at=now,
        changed_at=now,
        clock=Clock(days.deadline(zone, today), now),
    )
    await round.begin(sql, game)
    await attempts.add_attempt(sql, player.id, family, today, game.id, zone)
    await activity.count(sql, player.id, now, dailies=1)
    return game
