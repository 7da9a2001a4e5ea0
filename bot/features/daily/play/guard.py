"""Keeps the engine out of every Daily that someone may still be playing."""

from datetime import UTC, timedelta

from bot import ai
from bot.features.daily import refusals
from bot.features.daily.model import Daily
from bot.features.daily.store import terms
from bot.game.gate import Guarded, Question
from bot.game.model import days
from bot.game.services import Services
from bot.rules import Position, likeness, read_record
from bot.rules.daily import DAILY_RULES

_FIRST_ZONE = timedelta(hours=14)


async def _current_openings(services: Services, asked: Question) -> list[Position]:
    """Return the openings of the Dailies that anyone may be playing, as they bear on this game."""
    sql, now = services.db.reader, services.now()
    family, variant = asked.position.family, asked.position.variant
    # A player may review their own Daily at once.
    if (asked.game and asked.game.is_set_by_the_bot) or variant != DAILY_RULES[family].variant:
        return []
    first = days.earliest_current(now)
    current = days.between(first, (now.astimezone(UTC) + _FIRST_ZONE).date())
    # An outage can keep an attempt open past the end of its date.
    stored = await terms.openings_since(
        sql, family, min(first, await terms.earliest_open(sql, variant) or first)
    )
    unbegun = (ai.daily_opening(day, family) for day in current if day not in stored)
    return [*map(read_record, stored.values()), *unbegun]


async def guarded(services: Services, asked: Question) -> list[Guarded]:
    reason, openings = refusals.HELPS_WITH_DAILY, await _current_openings(services, asked)
    own = [
        Guarded(game.position, reason, likeness.passes_near)
        for game in asked.playing
        if isinstance(game, Daily)
    ]
    return [Guarded(each, reason, likeness.passes_through) for each in openings] + own
