"""A member's or a server's language, by Discord's names for them."""

from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

DEFAULT_LOCALE = "en-US"


class Speaker(Enum):
    MEMBER = "member"
    SERVER = "server"


class Whose(NamedTuple):
    speaker: Speaker
    id: int


@dataclass(frozen=True, slots=True)
class LanguageSetting:
    chosen: str | None = None
    seen: str = DEFAULT_LOCALE
    """The last that Discord gave, for posts that answer nobody."""

    @property
    def locale(self) -> str:
        return self.chosen or self.seen
