"""Words what a member has chosen for themselves, apart from their language and their reminder."""

from datetime import datetime

from bot.language import N_, _

BOARDS = {
    False: N_("**Boards:** pictures. `/preferences boards:text` turns them into words."),
    True: N_("**Boards:** words, in your private games and against the computer."),
}
NO_ZONE = N_("**Your time zone:** not set. `/preferences timezone` sets it, for your reminder.")


def zone(name: str, local_time: datetime) -> str:
    return _("**Your time zone:** `{zone}`, where it is {time}. `auto` clears it.").format(
        zone=name, time=f"{local_time:%H:%M}"
    )
