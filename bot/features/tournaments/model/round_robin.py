"""Holds the rules of a league: its groups, who plays whom next, withdrawals and the table."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import groupby, permutations
from math import ceil

from bot.features.tournaments.model.entrant import DRAW_POINTS, WIN_POINTS
from bot.game.model.clock import Pace
from bot.game.model.days import DAY
from bot.game.model.seat import FORGOTTEN, Player

GROUP_SIZE = 8
GAMES_AT_ONCE = 4
NO_SHOWS_TO_WITHDRAW = 2
USUAL_LENGTHS = {Pace.HOUR: 14 * DAY, Pace.DAY: 120 * DAY}
"""These are the paces of a league."""


class Withdrawal(StrEnum):
    RESULTS_STAND = "results-stand"
    """Their opponents win the games that were left."""
    ANNULLED = "annulled"


@dataclass(frozen=True, slots=True)
class Contender:
    number: int
    """It is theirs throughout the league, and the highest rated has the lowest."""
    player: Player
    withdrawal: Withdrawal | None = None
    is_disqualified: bool = False

    @property
    def is_ranked(self) -> bool:
        is_out = self.withdrawal is Withdrawal.ANNULLED or self.is_disqualified
        return not is_out and self.player.id != FORGOTTEN


@dataclass(frozen=True, slots=True)
class Fixture:
    """A fixture is a game that two contenders, known by their numbers, are to play."""

    x: int
    o: int
    is_under_way: bool = False
    x_points: int | None = None
    """There are none until it has been played to a result."""
    no_show: int | None = None
    """This one lost it without a move: on time, or by blocking the other."""

    @property
    def pair(self) -> frozenset[int]:
        return frozenset((self.x, self.o))


@dataclass(frozen=True, slots=True)
class Placing:
    contender: Contender
    rank: int | None
    scores: list[int]
    """These are their points from each game that counts."""

    @property
    def points(self) -> int:
        return sum(self.scores)


@dataclass(frozen=True)
class Group:
    contenders: dict[int, Contender]
    fixtures: dict[tuple[int, int], Fixture]
    """They are keyed by the numbers of X and of O."""
    is_over: bool = False

    def number_of(self, player_id: int) -> int | None:
        found = (n for n, each in self.contenders.items() if each.player.id == player_id)
        return next(found, None)

    def points(self, x: int, o: int) -> tuple[int, int] | None:
        """Return X's and O's from a fixture, or None if it is annulled or undecided."""
        fixture, outs = self.fixtures[x, o], self._withdrawals(x, o)
        if Withdrawal.ANNULLED in outs:
            return None
        if fixture.x_points is not None:
            return fixture.x_points, WIN_POINTS - fixture.x_points
        if any(outs):
            return 0 if outs[0] else WIN_POINTS, 0 if outs[1] else WIN_POINTS
        return (DRAW_POINTS, DRAW_POINTS) if self.is_over else None

    @property
    def undecided(self) -> list[Fixture]:
        return [
            each
            for each in self.fixtures.values()
            if each.x_points is None and not any(self._withdrawals(each.x, each.o))
        ]

    def next_games(self, kept_apart: Collection[frozenset[int]] = ()) -> Iterator[Fixture]:
        """Yield those that can start now. `kept_apart` has pairs of players' ids.

        Two never play both their games at once, or each move could be copied to the other.
        """
        meeting = {each.pair for each in self.undecided if each.is_under_way}
        playing = Counter(number for pair in meeting for number in pair)
        for each in sorted(self.undecided, key=self._round):
            ids = frozenset(self.contenders[number].player.id for number in each.pair)
            has_room = all(playing[number] < GAMES_AT_ONCE for number in each.pair)
            if has_room and each.pair not in meeting and ids not in kept_apart:
                meeting.add(each.pair)
                playing.update(each.pair)
                yield each

    def has_games_left(self, number: int) -> bool:
        return any(number in each.pair for each in self.undecided)

    def no_shows(self, number: int) -> int:
        return sum(each.no_show == number for each in self.fixtures.values())

    def withdrawal_of(self, number: int) -> Withdrawal:
        """Return what would become of their games, if they were withdrawn now."""
        theirs = [
            each
            for each in self.fixtures.values()
            if number in each.pair and Withdrawal.ANNULLED not in self._withdrawals(each.x, each.o)
        ]
        played = sum(each.x_points is not None and each.no_show != number for each in theirs)
        return Withdrawal.ANNULLED if 2 * played < len(theirs) else Withdrawal.RESULTS_STAND

    @cached_property
    def table(self) -> list[Placing]:
        """Equals share a rank, and those with no rank come last."""
        scores = {number: self._scores(number, self.contenders) for number in self.contenders}
        ranked = [number for number, each in self.contenders.items() if each.is_ranked]

        def merit(number: int) -> tuple[int, int, int]:
            total = sum(scores[number])
            level = [other for other in ranked if sum(scores[other]) == total]
            as_o = (self.points(x, number) for x in self.contenders if x != number)
            wins_as_o = sum(each == (0, WIN_POINTS) for each in as_o)
            return total, sum(self._scores(number, level)), wins_as_o

        table: list[Placing] = []
        for _, equals in groupby(sorted(ranked, key=merit, reverse=True), key=merit):
            rank = len(table) + 1
            table += [Placing(self.contenders[n], rank, scores[n]) for n in equals]
        rest = (number for number in self.contenders if number not in ranked)
        return table + [Placing(self.contenders[n], None, scores[n]) for n in rest]

    @property
    def leaders(self) -> list[Player]:
        """Return those who come first, if they have scored and any game was played at all."""
        played = (f for f in self.fixtures.values() if f.x_points is not None and f.no_show is None)
        first = [each.contender.player for each in self.table if each.rank == 1 and each.points]
        return first if any(played) else []

    def _scores(self, number: int, against: Collection[int]) -> list[int]:
        others = [other for other in against if other != number]
        as_x = (self.points(number, other) for other in others)
        as_o = (self.points(other, number) for other in others)
        return [both[0] for both in as_x if both] + [both[1] for both in as_o if both]

    def _withdrawals(self, x: int, o: int) -> tuple[Withdrawal | None, Withdrawal | None]:
        return self.contenders[x].withdrawal, self.contenders[o].withdrawal

    def _round(self, fixture: Fixture) -> tuple[bool, int]:
        """Order them so that all meet once before any meet again, with the sides shared out."""
        total = fixture.x + fixture.o
        return (fixture.x < fixture.o) == (total % 2 == 0), total % len(self.contenders)


def drawn_up(by_rating: Sequence[Player]) -> Iterator[Group]:
    """Yield as few groups as will do, as near as can be in size, from the highest rated down."""
    count, groups = len(by_rating), ceil(len(by_rating) / GROUP_SIZE)
    for group in range(groups):
        numbers = range(group * count // groups, (group + 1) * count // groups)
        yield Group(
            {number: Contender(number, by_rating[number]) for number in numbers},
            {(x, o): Fixture(x, o) for x, o in permutations(numbers, 2)},
        )
