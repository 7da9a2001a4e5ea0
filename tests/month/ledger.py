"""What the members and the manager remember doing. Nothing in it is a score or a place."""

from dataclasses import dataclass, field
from datetime import date, datetime


@dataclass
class Attempt:
    member_id: int
    began_at: datetime
    record: str
    ended_at: datetime | None = None
    """None if its player never ended it."""
    is_removed: bool = False
    is_erased: bool = False


@dataclass
class Ledger:
    names: dict[int, str]
    attempts: list[Attempt] = field(default_factory=list)
    disqualified: set[tuple[int, date | None]] = field(default_factory=set)
    """A member's id and a date, or None for every date."""
    departed: set[int] = field(default_factory=set)

    def attempts_of(self, member_id):
        return [each for each in self.attempts if each.member_id == member_id]
