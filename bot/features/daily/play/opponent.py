"""Plays a date's opponent, and finds its par: what master scores against it."""

from datetime import date, datetime, timedelta
from functools import partial

from bot import ai
from bot.features.daily.model import DailyJob, DailyTerms
from bot.features.daily.store import terms as stored_terms
from bot.game.model.location import NO_SERVER
from bot.game.services import Services
from bot.rules import Move, Position, Side, read_record
from bot.rules.daily import DAILY_RULES
from bot.rules.levels import Level
from bot.storage import jobs
from bot.storage.database import Transaction

PAR_MS = 100
"""Master thinks this long a move, so that a whole game takes about two seconds."""
_BEFORE_PAR = timedelta(seconds=10)
"""The date's first board is shown before the engine is kept busy."""
_THE_BOT = -3
"""This stands for a member's id, so that par gets one member's share of the thinking."""


async def terms_for(sql: Transaction, family: str, day: date, now: datetime) -> DailyTerms:
    terms = await stored_terms.get(sql, family, day)
    if terms is None:
        terms = DailyTerms(ai.daily_opening(day, family).record, ai.daily_version(family))
        await stored_terms.add(sql, family, day, terms)
        await jobs.schedule(sql, DailyJob.PAR, NO_SERVER, f"{family} {day}", now + _BEFORE_PAR)
    return terms


async def reply(services: Services, day: date, position: Position) -> Move:
    terms = await stored_terms.get(services.db.reader, position.family, day)
    assert terms
    seed = int(services.keyed_hash(f"daily {day}")[:16], 16)
    work = partial(ai.daily_reply, position, seed, terms.medium_version)
    return await services.workers.quick(work)


async def par(services: Services, family: str, day: date) -> int | None:
    """Return None rather than keep a player waiting for a busy engine."""
    known = await stored_terms.par(services.db.reader, family, day)
    if (
        known is None
        and services.workers.has_spare_time
        and not services.background_search.locked()
    ):
        return await find_par(services, family, day)
    return known


async def find_par(services: Services, family: str, day: date) -> int:
    async with services.background_search:
        if (known := await stored_terms.par(services.db.reader, family, day)) is not None:
            return known
        terms = await stored_terms.get(services.db.reader, family, day)
        assert terms
        position = read_record(terms.opening)
        while (score := DAILY_RULES[family].points(position, Side.X)) is None:
            if position.turn is Side.X:
                move = await services.workers.choose(position, Level.MASTER, 0, _THE_BOT, PAR_MS)
            else:
                move = await reply(services, day, position)
            position = position.play(move)
        async with services.db.transaction() as sql:
            await stored_terms.set_par(sql, family, day, score)
    return score
