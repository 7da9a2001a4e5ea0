"""The Daily's reminder, and /preferences."""

from datetime import date, datetime

from bot.model.location import NO_SERVER
from bot.model.reminders import REMINDER_HOUR, DailyReminder
from bot.text.language import _
from bot.text.leaderboards import daily_title
from bot.text.markup import channel, countdown, lines, small


def message(reminder: DailyReminder, day: date, closes: datetime) -> str:
    where = _("Play it with `/daily` in {channel}, so that it counts in that server.")
    return lines(
        f"**{daily_title(day)}**",
        _("You haven't finished today's Daily. It closes {when}.").format(when=countdown(closes)),
        None
        if reminder.server_id == NO_SERVER
        else where.format(channel=channel(reminder.channel_id)),
    )


def preference(reminder: DailyReminder | None) -> str:
    if reminder is None:
        return _("**Daily reminder:** off. `/preferences reminder: True` turns it on.")
    return lines(
        _(
            "**Daily reminder:** on. I'll send you a DM at {time}, in your Daily's time zone, "
            "on days when you haven't finished it."
        ).format(time=f"{REMINDER_HOUR}:00"),
        small(_("It turns itself off if Discord won't let me DM you.")),
    )
