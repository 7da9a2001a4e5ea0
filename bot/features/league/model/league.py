"""Describes the Daily as a competition: results, streaks, rulings and champions."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple

from bot.features.league.model.periods import Period, Span
from bot.game.model.days import DAY
from bot.game.model.game import Ending
from bot.game.model.seat import Player
from bot.game.model.settings import Server
from bot.rules import read_record
from bot.rules.daily import NO_TIE_BREAK, TieBreak, own_moves
from bot.storage.jobs import JobKind, Lane


class League(NamedTuple):
    """A league is one family's Daily in one server."""

    server_id: int
    family: str


@dataclass(frozen=True, slots=True)
class Entry:
    day: date
    score: int
    played_out: bool
    tie_break: TieBreak = NO_TIE_BREAK


@dataclass(frozen=True, slots=True)
class Attempt:
    player: Player
    record: str
    started_at: datetime
    changed_at: datetime
    ending: Ending | None
    score: int | None

    @property
    def own_moves(self) -> int:
        return own_moves(read_record(self.record))


@dataclass(frozen=True, slots=True)
class AuditLine:
    attempt: Attempt
    twin_group: int | None
    """Attempts with the same number have exactly the same moves."""
    disqualified: bool


@dataclass(frozen=True, slots=True)
class Exclusion:
    """A member whom a manager has disqualified, removed or banned."""

    player: Player
    day: date | None
    """None stands for every date, and for tournaments."""
    is_removed: bool
    is_banned: bool


class ExportedResult(NamedTuple):
    """Its fields are as they are stored, because an export can have 100,000."""

    day: str
    family: str
    player_id: int
    name: str
    ending: str
    score: int
    place: int | None
    """There is none if it is disqualified."""
    held_out: int
    taken: int
    lost: int


@dataclass(frozen=True, slots=True)
class Crowning:
    """Says who should have a server's champion role, and whom the bot has given one."""

    role_id: int | None
    winner_ids: list[int] | None
    """This is None while some of the week's attempts are still open."""
    holders: list[tuple[int, int]]
    """Each is a member's id and a role's."""

    @property
    def deposed(self) -> list[tuple[int, int]]:
        return [
            (member_id, role_id)
            for member_id, role_id in self.holders
            if role_id != self.role_id
            or (self.winner_ids is not None and member_id not in self.winner_ids)
        ]


def last_required(today: date, excused: Container[date]) -> date:
    """Return the latest earlier date that a streak must include to go on today."""
    day = today - DAY
    while day in excused:
        day -= DAY
    return day


def streaks(entries: Sequence[Entry], excused: Container[date] = ()) -> list[int]:
    """Return the streak after each entry: dates played to the end, with none missed between."""
    lengths: list[int] = []
    previous = date.min
    for entry in entries:
        goes_on = previous >= last_required(entry.day, excused)
        lengths.append((lengths[-1] if goes_on else 0) + 1 if entry.played_out else 0)
        previous = entry.day
    return lengths


class LeagueJob(JobKind):
    NEW_WEEK = "new-week"
    """This is the timer for a crowning."""
    CROWNING = "crowning", Lane.BULK
    FORGET_ATTEMPTS = "forget-attempts"
    ROLE_SEARCH = "role-search", Lane.BULK
    """Looks for holders whom a restore has lost. Its revision is the last id that it looked at."""


def next_crowning(server: Server, now: datetime) -> datetime | None:
    week = Period.last_over(Span.WEEK, server.zone, now).next
    return week.closes(server.zone) if server.champion_role_id else None
