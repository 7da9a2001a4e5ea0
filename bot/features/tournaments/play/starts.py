"""Finds the moment that a manager's typed time means, in their server's zone."""

from datetime import datetime

from bot.features.league.play import dates
from bot.features.league.refusals import ambiguous_date
from bot.features.tournaments import refusals
from bot.features.tournaments.model.tournament import (
    FURTHEST_START,
)
from bot.features.tournaments.model.typed_time import TypedTime, is_at_a_change_of_clocks
from bot.game import servers
from bot.game.model.days import DAY
from bot.game.model.refusals import Refusal
from bot.game.services import Services

_WITH_NO_YEAR = 330 * DAY
"""A date that is further ahead was meant as one that has just passed."""


async def candidates(
    services: Services, server_id: int, typed: TypedTime | datetime | None
) -> list[datetime]:
    """Return the local times to come that it could mean, or refuse it if there is none."""
    zone, now = (await servers.get(services, server_id)).zone, services.now()
    today = now.astimezone(zone).date()
    example = f"{today + DAY} 19:00"
    readings = []
    if isinstance(typed, TypedTime):
        named = typed.typed_date
        try:
            day = named and dates.read_day(named, today, latest=today + _WITH_NO_YEAR)
            readings = typed.readings(zone, now, day)
        except Refusal as refusal:
            if refusal.reason is ambiguous_date:
                raise
    elif typed:
        readings = [typed.astimezone(zone)]
    if not readings:
        raise Refusal(refusals.UNREADABLE_TIME, example=example, zone=zone.key)
    if not (readings := [each for each in readings if each > now]):
        raise Refusal(refusals.PAST, example=example, zone=zone.key)
    if readings[0] > now + FURTHEST_START:
        raise Refusal(refusals.too_far_ahead, count=FURTHEST_START.days)
    if isinstance(typed, TypedTime) and all(map(is_at_a_change_of_clocks, readings)):
        raise Refusal(refusals.CLOCKS_CHANGE, example=example, zone=zone.key)
    return readings


async def read(services: Services, server_id: int, typed: TypedTime | datetime | None) -> datetime:
    first, *others = await candidates(services, server_id, typed)
    if others:
        raise Refusal(refusals.ambiguous_time, readings=[first, *others])
    return first
