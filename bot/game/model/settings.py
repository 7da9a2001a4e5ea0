"""Holds what a server, or a member, has chosen."""

from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.game.model import days

DEFAULT_ZONE = ZoneInfo("UTC")
DEFAULT_HOUR = 9
DEFAULT_LOCALE = "en-US"


class RoleRefusal(StrEnum):
    """Says why Discord would not give the champion's role, or take it back."""

    NOT_PERMITTED = "not-permitted"
    TWO_FACTOR = "two-factor"


@dataclass(frozen=True, slots=True)
class Server:
    id: int
    zone: ZoneInfo = DEFAULT_ZONE
    threads: bool = True
    private_practice: bool = False
    announce_channel_id: int | None = None
    announce_hour: int = DEFAULT_HOUR
    announced_day: date | None = None
    announcing_since: date | None = None
    """A manager last set the announcement up on this date."""
    announce_role_id: int | None = None
    champion_role_id: int | None = None
    role_refusal: RoleRefusal | None = None

    def today(self, now: datetime) -> date:
        return days.date_in(self.zone, now)


@dataclass(frozen=True, slots=True)
class Preferences:
    """These are a member's own, in every chat."""

    zone: ZoneInfo | None = None
    """With none, their reminder follows the Daily's."""
    text_boards: bool = False


class Speaker(NamedTuple):
    """A speaker is a member or a server, each of which has a language."""

    id: int
    is_server: bool = False


@dataclass(frozen=True, slots=True)
class LanguageSetting:
    chosen: str | None = None
    seen: str = DEFAULT_LOCALE
    """Discord last gave this one, which serves for posts that answer nobody."""

    @property
    def locale(self) -> str:
        return self.chosen or self.seen
