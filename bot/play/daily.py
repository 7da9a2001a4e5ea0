"""The Daily: one attempt for each player and date, against replies that are the same for all."""

from dataclasses import dataclass, replace
from datetime import date, datetime
from zoneinfo import ZoneInfo

from bot import ai
from bot.model.game import DIRECT_MESSAGES, Game, Kind, Place, Player
from bot.play import changes, days, leaderboards
from bot.play.refusals import Refusal
from bot.play.services import Services, new_id
from bot.rules import Move, Ultimate, read_record
from bot.store import daily, games, members, servers
from bot.store.daily import Terms
from bot.store.database import Reader, Transaction
from bot.store.standings import Page

OPENING_MOVES = 4


@dataclass(frozen=True, slots=True)
class Report:
    """How a finished attempt stands, seen from one server."""

    board: Page | None
    """That date's leaderboard. None in a direct message."""
    disqualified: bool
    streak: int
    next_opens: datetime | None
    """None if it is open already."""


async def begin(services: Services, server_id: int, channel_id: int, player: Player) -> Game:
    """The attempt that can still be finished, or else today's, whether new or over."""
    async with services.db.transaction() as sql:
        now = services.now()
        zone = await zone_for(sql, server_id, player.id)
        today = days.date_in(zone, now)
        game = await _attempt(sql, player.id, today) or await _start(
            services, sql, server_id, Place.at(channel_id), player, zone, now
        )
        game = replace(game, place=Place.at(channel_id))
        await games.set_place(sql, game.id, game.place)
        if server_id != DIRECT_MESSAGES and game.day == today:
            await members.remember(sql, server_id, player)
            await daily.enter(sql, server_id, player.id, today)
            if game.ending:
                await leaderboards.record_result(services, sql, game)
    return game


async def reply(services: Services, game: Game) -> Move:
    position = game.position
    assert game.day
    assert isinstance(position, Ultimate)
    terms = await daily.terms(services.db.reader, game.day)
    assert terms
    seed = int(services.keyed_hash(f"daily {game.day}")[:16], 16)
    return await services.workers.quick(
        lambda: ai.daily_reply(position, seed, terms.medium_version)
    )


async def terms_for(sql: Transaction, day: date) -> Terms:
    terms = await daily.terms(sql, day)
    if terms is None:
        terms = Terms(ai.daily_opening(day).record, ai.MEDIUM_VERSION)
        await daily.add_terms(sql, day, terms)
    return terms


async def zone_for(sql: Reader, server_id: int, player_id: int) -> ZoneInfo:
    if server_id == DIRECT_MESSAGES:
        return await daily.last_zone(sql, player_id) or servers.DEFAULT_ZONE
    return (await servers.get(sql, server_id)).zone


async def report(services: Services, game: Game, server_id: int) -> Report:
    assert game.day
    sql, player_id = services.db.reader, game.people[0].id
    zone = await zone_for(sql, server_id, player_id)
    results = [
        result for result in await daily.results_of(sql, player_id) if result.day <= game.day
    ]
    board = None
    if server_id != DIRECT_MESSAGES:
        board = await leaderboards.for_day(services, server_id, game.day, player_id)
    barred = await daily.disqualified_days(sql, server_id, services.player_key(player_id))
    next_opens = days.next_midnight(zone, game.day)
    return Report(
        board,
        leaderboards.is_barred(game.day, barred),
        leaderboards.streak(results),
        next_opens if next_opens > services.now() else None,
    )


async def _attempt(sql: Reader, player_id: int, today: date) -> Game | None:
    for game in await games.open_for(sql, player_id):
        if game.kind is Kind.DAILY:
            return game
    game_id = await daily.attempt_id(sql, player_id, today)
    return None if game_id is None else await games.get(sql, game_id)


async def _start(
    services: Services,
    sql: Transaction,
    server_id: int,
    place: Place,
    player: Player,
    zone: ZoneInfo,
    now: datetime,
) -> Game:
    today = days.date_in(zone, now)
    if await daily.is_spent(sql, services.player_key(player.id), today):
        raise Refusal(
            "You played today's Daily before erasing your data, and there is one attempt a day."
        )
    game = Game(
        id=new_id(),
        kind=Kind.DAILY,
        server_id=server_id,
        x=player,
        o=None,
        level=ai.Level.MEDIUM,
        day=today,
        position=read_record((await terms_for(sql, today)).opening),
        place=place,
        started_at=now,
        changed_at=now,
        deadline=days.deadline(zone, today),
    )
    await changes.begin(sql, game)
    await daily.add_attempt(sql, player.id, game, zone)
    return game
