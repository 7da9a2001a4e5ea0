"""Beginning the Daily, which has one attempt for each player, family and date, and sharing it."""

from dataclasses import replace
from datetime import date, datetime
from zoneinfo import ZoneInfo

from bot import ai
from bot.model import days
from bot.model.clock import Clock
from bot.model.daily_rules import MAIN_DAILY
from bot.model.game import Game
from bot.model.league import DailyReport, DailyTerms, League
from bot.model.levels import Level
from bot.model.location import NO_SERVER, Board, Location
from bot.model.modes import Daily
from bot.model.refusals import Refusal, Why
from bot.model.seat import Computer, Player
from bot.model.views import Update
from bot.play import leaderboards, modes, round, showing
from bot.play.games import require_mode
from bot.play.services import Services, new_id
from bot.rules import read_record
from bot.store import daily, games, members
from bot.store.database import Reader, Transaction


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
            game = await showing.move_board(
                sql, game.after_outages(services.outages), Board.at(here), now
            )
        else:
            game = await _start(services, sql, here, player, family, zone, now)
        await modes.of(services, game).enter(sql, home_id, entrant)
    return Update(game)


async def terms_for(sql: Transaction, family: str, day: date) -> DailyTerms:
    terms = await daily.terms(sql, family, day)
    if terms is None:
        terms = DailyTerms(ai.daily_opening(day, family).record, ai.daily_version(family))
        await daily.add_terms(sql, family, day, terms)
    return terms


async def result_to_share(
    services: Services, game: Game, server_id: int, player_id: int
) -> tuple[Daily, DailyReport]:
    game.require_player(player_id)
    game = require_mode(game, Daily, Why.NOTHING_TO_SHARE)
    if not game.ending:
        raise Refusal(Why.NOTHING_TO_SHARE)
    league = League(server_id, game.family)
    was_shared = await daily.was_shared(services.db.reader, league, player_id, game.day)
    if was_shared:
        raise Refusal(Why.ALREADY_SHARED)
    if was_shared is None and server_id != NO_SERVER:
        raise Refusal(Why.NOT_ENTERED_HERE)
    return game, await leaderboards.report(services, game, server_id)


async def record_shared(services: Services, game: Daily, server_id: int) -> None:
    async with services.db.transaction() as sql:
        await daily.set_shared(sql, League(server_id, game.family), game.person.id, game.day)


async def _attempt(sql: Reader, player_id: int, family: str, today: date) -> Daily | None:
    found: list[Game | None] = [*await games.open_for(sql, player_id)]
    if game_id := await daily.attempt_id(sql, player_id, family, today):
        found.append(await games.get(sql, game_id))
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
    if await daily.is_spent(sql, services.player_key(player.id), family, today):
        raise Refusal(Why.ATTEMPT_SPENT)
    game = Daily(
        id=new_id(),
        server_id=here.server_id,
        seats=(player, Computer(Level.MEDIUM)),
        day=today,
        position=read_record((await terms_for(sql, family, today)).opening),
        boards=(Board.at(here),),
        started_at=now,
        changed_at=now,
        clock=Clock(days.deadline(zone, today), now),
    )
    await round.begin(sql, game)
    await daily.add_attempt(sql, player.id, game, zone)
    return game
