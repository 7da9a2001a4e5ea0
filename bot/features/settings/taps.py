"""Lists the buttons of /settings and of the welcome."""

from bot.chat.taps import Family, Tap


class TurnAudit(Tap, action="audit"):
    day: str
    number: int


class TurnChosenAudit(Tap, action="audit-of"):
    family: Family
    day: str
    number: int


class TurnExclusions(Tap, action="out"):
    number: int


class AskForZone(Tap, action="zone"): ...


class SubmitZone(Tap, action="zone-typed"): ...


class ChooseZone(Tap, action="zone-chosen"):
    name: str


class ChooseOwnZone(Tap, action="own-zone"):
    name: str


class AnnounceHere(Tap, action="announce"): ...


class ChooseLanguage(Tap, action="language"):
    locale: str
