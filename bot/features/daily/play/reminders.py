"""Schedules the evening DM for members who have asked for it and have not finished the Daily."""

from dataclasses import replace
from datetime import date, datetime

from bot.features.daily.model import REMINDER_HOUR, DailyJob, DailyReminder, DueReminder
from bot.features.daily.store import reminders
from bot.features.league.play.leaderboards import zone_for
from bot.features.league.store import attempts
from bot.game.model import days
from bot.game.model.location import NO_SERVER
from bot.game.model.settings import Server
from bot.game.services import Services
from bot.game.store import games as stored_games
from bot.game.store import preferences
from bot.rules import FAMILIES
from bot.rules.daily import MAIN_DAILY
from bot.storage import jobs
from bot.storage.database import Reader, Transaction
from bot.storage.jobs import Job

_HABIT = 7 * days.DAY
"""A member is reminded of the Dailies that they have begun in this time."""


async def find(services: Services, player_id: int) -> DailyReminder | None:
    return await reminders.get(services.db.reader, services.player_key(player_id))


async def start(services: Services, server_id: int, channel_id: int, player_id: int) -> None:
    """Begin from the next such hour, so that asking is never answered with a reminder."""
    now, key = services.now(), services.player_key(player_id)
    async with services.db.transaction() as sql:
        reminder = DailyReminder(key, player_id, server_id, channel_id)
        await _look_at(sql, reminder, now, may_send=False)


async def follow_own_zone(services: Services, player_id: int) -> None:
    async with services.db.transaction() as sql:
        if reminder := await reminders.get(sql, services.player_key(player_id)):
            await _look_at(sql, reminder, services.now(), may_send=False)


async def stop(services: Services, player_id: int) -> None:
    async with services.db.transaction() as sql:
        await reminders.delete(sql, services.player_key(player_id))


async def stop_all_in(services: Services, server_id: int) -> None:
    async with services.db.transaction() as sql:
        await reminders.delete_in(sql, server_id)


async def stop_for_one_leaving(
    services: Services, sql: Transaction, player_id: int, server_id: int | None
) -> None:
    if server_id is None:
        await reminders.delete(sql, services.player_key(player_id))
    else:
        await reminders.delete_in(sql, server_id, player_id)


async def follow_settings(sql: Transaction, before: Server, server: Server, now: datetime) -> None:
    if server.zone.key != before.zone.key:
        for reminder in await reminders.in_server(sql, server.id):
            await jobs.schedule(sql, DailyJob.EVENING, NO_SERVER, reminder.key, now)


async def forget(services: Services, sql: Transaction, player_id: int) -> None:
    await jobs.cancel(sql, DailyJob.EVENING, services.player_key(player_id))


async def begin_evening(services: Services, job: Job) -> None:
    async with services.db.transaction() as sql:
        if reminder := await reminders.get(sql, job.subject):
            await _look_at(sql, reminder, services.now())


async def prepare(services: Services, key: str, day: date) -> DueReminder | None:
    """Return None if that date has closed, or they have played it, or they have opted out."""
    sql = services.db.reader
    reminder = await reminders.get(sql, key)
    if reminder is None:
        return None
    player_id = reminder.player_id
    closes = days.next_midnight(await zone_for(sql, reminder.server_id, player_id), day)
    followed = await attempts.families_since(sql, player_id, day - _HABIT) or {MAIN_DAILY}
    unplayed = [
        family
        for family in FAMILIES
        if family in followed
        and not await _has_played(sql, reminder, family, day)
        and not await _has_played_today(sql, player_id, family, day, services.now())
    ]
    return (
        DueReminder(reminder, day, closes, unplayed)
        if unplayed and services.now() < closes
        else None
    )


async def _has_played(sql: Reader, reminder: DailyReminder, family: str, day: date) -> bool:
    has_finished = await attempts.has_finished(sql, reminder.player_id, family, day)
    return has_finished or await attempts.is_spent(sql, reminder.key, family, day)


async def _has_played_today(
    sql: Reader, player_id: int, family: str, day: date, now: datetime
) -> bool:
    """West of their server, a member's evening can find a Daily that has only just opened."""
    zone = (await preferences.get(sql, player_id)).zone
    game_id = await attempts.attempt_id(sql, player_id, family, day - days.DAY)
    if not (zone and game_id and (last := await stored_games.get(sql, game_id))):
        return False
    return bool(last.ending) and days.date_in(zone, last.changed_at) == days.date_in(zone, now)


async def _look_at(
    sql: Transaction, reminder: DailyReminder, now: datetime, *, may_send: bool = True
) -> None:
    """It falls in the member's own evening, and is for the Daily that is open at that time."""
    dailys_zone = await zone_for(sql, reminder.server_id, reminder.player_id)
    zone = (await preferences.get(sql, reminder.player_id)).zone or dailys_zone
    today = days.date_in(zone, now)
    due_at = days.at_hour(zone, today, REMINDER_HOUR)
    if due_at <= now:
        day = days.date_in(dailys_zone, due_at)
        if may_send and reminder.reminded_day != day:
            kind = DailyJob.DAILY_REMINDER
            await jobs.enqueue(sql, kind, NO_SERVER, reminder.key, now, revision=day.toordinal())
        reminder = replace(reminder, reminded_day=day)
        due_at = days.at_hour(zone, today + days.DAY, REMINDER_HOUR)
    await reminders.save(sql, reminder)
    await jobs.schedule(sql, DailyJob.EVENING, NO_SERVER, reminder.key, due_at)
