"""The evening DM for members who have asked for it and have not finished the Daily."""

from dataclasses import replace
from datetime import date, datetime

from bot.model import days
from bot.model.daily_rules import MAIN_DAILY
from bot.model.jobs import Job, JobKind
from bot.model.location import NO_SERVER
from bot.model.reminders import REMINDER_HOUR, DailyReminder, DueReminder
from bot.play.leaderboards import zone_for
from bot.play.services import Services
from bot.rules import FAMILIES
from bot.store import daily, games, jobs, reminders
from bot.store.database import Reader, Transaction

_HABIT = 7 * days.DAY
"""A member is reminded of the Dailies that they have begun in this time."""


async def find(services: Services, player_id: int) -> DailyReminder | None:
    return await reminders.get(services.db.reader, services.player_key(player_id))


async def start(services: Services, server_id: int, channel_id: int, player_id: int) -> None:
    """Begin from the next such hour, so that asking is never answered with a reminder."""
    now = services.now()
    async with services.db.transaction() as sql:
        zone = await zone_for(sql, server_id, player_id)
        today = days.date_in(zone, now)
        skipped = today if days.at_hour(zone, today, REMINDER_HOUR) <= now else None
        key = services.player_key(player_id)
        await _look_at(sql, DailyReminder(key, player_id, server_id, channel_id, skipped), now)


async def stop(services: Services, player_id: int) -> None:
    async with services.db.transaction() as sql:
        await reminders.delete(sql, services.player_key(player_id))


async def stop_all_in(services: Services, server_id: int) -> None:
    async with services.db.transaction() as sql:
        await reminders.delete_in(sql, server_id)


async def reschedule_in(sql: Transaction, server_id: int, now: datetime) -> None:
    for reminder in await reminders.in_server(sql, server_id):
        await jobs.schedule(sql, JobKind.EVENING, NO_SERVER, reminder.key, now)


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
    followed = await daily.families_since(sql, player_id, day - _HABIT) or {MAIN_DAILY}
    unplayed = [
        family
        for family in FAMILIES
        if family in followed and not await _has_played(sql, reminder, family, day)
    ]
    return (
        DueReminder(reminder, day, closes, unplayed)
        if unplayed and services.now() < closes
        else None
    )


async def _has_played(sql: Reader, reminder: DailyReminder, family: str, day: date) -> bool:
    attempt_id = await daily.attempt_id(sql, reminder.player_id, family, day)
    attempt = await games.get(sql, attempt_id) if attempt_id else None
    return bool(attempt and attempt.ending) or await daily.is_spent(sql, reminder.key, family, day)


async def _look_at(sql: Transaction, reminder: DailyReminder, now: datetime) -> None:
    zone = await zone_for(sql, reminder.server_id, reminder.player_id)
    today = days.date_in(zone, now)
    due_at = days.at_hour(zone, today, REMINDER_HOUR)
    if due_at <= now:
        due_at = days.at_hour(zone, today + days.DAY, REMINDER_HOUR)
        if reminder.reminded_day != today:
            reminder = replace(reminder, reminded_day=today)
            kind = JobKind.DAILY_REMINDER
            await jobs.enqueue(sql, kind, NO_SERVER, reminder.key, now, revision=today.toordinal())
    await reminders.save(sql, reminder)
    await jobs.schedule(sql, JobKind.EVENING, NO_SERVER, reminder.key, due_at)
