"""Lists the buttons of the Daily."""

from bot.chat.taps import BoardTap, Family, Tap


class Share(BoardTap, action="share"): ...


class PlayDaily(Tap, action="daily"):
    marker: str = ""
    """Tells an announcement from the others."""


class DailyTap(Tap):
    family: Family


class PlayChosenDaily(DailyTap, action="daily-of"): ...


class PlayAnnouncedDaily(DailyTap, action="daily-on"):
    marker: str
    """Tells an announcement from the others."""


class PlayRemindedDaily(DailyTap, action="daily-for"):
    server_id: int
    """The button is on this server's reminder."""


class StopReminders(Tap, action="no-reminders"):
    marker: str
    """Tells a reminder from the others."""
