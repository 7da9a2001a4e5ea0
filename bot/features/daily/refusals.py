"""Says why a Daily cannot be played, shared or studied."""

from datetime import datetime

from bot.language import N_, _, day_name

ATTEMPT_SPENT = N_(
    "You played today's Daily before erasing your data, and there is one attempt a day."
)
NOTHING_TO_SHARE = N_("Only a finished Daily can be shared.")
ALREADY_SHARED = N_("You've already shared this result here.")
NOT_ENTERED_HERE = N_(
    "That Daily wasn't played within this server's date, so it isn't on its boards. "
    "Use `/daily` where you began it, and share it there."
)
SECRET_FOR_NOW = N_("Someone is still playing that Daily, so its moves are private for now.")
HELPS_WITH_DAILY = N_(
    "That follows a Daily that someone may still be playing, so I can't look at it until "
    "that date is over everywhere."
)
MAY_NOT_SHARE = N_("You can't post in this channel. Use `/daily` in one where you can.")


def secret_until(moment: datetime) -> str:
    return _(
        "Someone may still be playing that Daily, so its moves stay private until {time} UTC on "
        "{date}."
    ).format(time=f"{moment:%H:%M}", date=day_name(moment.date(), "MMMMd"))
