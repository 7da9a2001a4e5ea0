"""Lists the buttons of the Daily."""

from bot.chat.taps import BoardTap, Family, Tap


class Share(BoardTap, action="share"): ...


class PlayDaily(Tap, action="daily"):
    marker: str = ""
    """Tells an announcement from the others."""


class PlayChosenDaily(Tap, action="daily-of"):
    family: Family


class PlayRemindedDaily(Tap, action="daily-for"):
    family: Family
    server_id: int
    """The button is on this server's reminder."""


class StopReminders(Tap, action="no-reminders"):
    marker: str
    """Tells a reminder from the others."""
