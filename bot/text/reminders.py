"""The Daily's reminder, and /preferences."""

from bot.model.location import NO_SERVER
from bot.model.reminders import REMINDER_HOUR, DailyReminder, DueReminder
from bot.text.language import _
from bot.text.leaderboards import daily_title
from bot.text.markup import channel, countdown, lines, small


def message(due: DueReminder) -> str:
    where = _("Play it here or in {channel}. Either way, it counts in that server.").format(
        channel=channel(due.wish.channel_id)
    )
    return lines(
        *(f"**{daily_title(family, due.day)}**" for family in due.families),
        _("You haven't finished today's Daily. It closes {when}.").format(
            when=countdown(due.closes)
        ),
        None if due.wish.server_id == NO_SERVER else where,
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
