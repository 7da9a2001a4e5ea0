"""The league, counted from the ledger. Of the bot it uses only the rules, to replay a record."""

from collections import Counter, defaultdict
from datetime import date
from functools import cache
from typing import NamedTuple

from bot.rules import Side, read_record
from tests.month.local_time import DAY, closing, date_of, last_closed_week, month_of, week_of

_OPENING_MOVES = 4


class Result(NamedTuple):
    day: date
    member_id: int
    is_disqualified: bool
    outcome: str
    score: int
    held_out: int
    taken: int
    lost: int


class Row(NamedTuple):
    rank: int
    member_id: int
    name: str
    score: int
    days: int
    tie_break: tuple[int, int, int] | None


class Count:
    """As things stand at one moment."""

    def __init__(self, ledger, now):
        self.now, self.today, self.names = now, date_of(now), ledger.names
        self.results = list(_results(ledger, now))
        self._counted = [each for each in self.results if not each.is_disqualified]

    def table(self, first=date.min, last=date.max):
        played = defaultdict(list)
        for result in self._counted:
            if first <= result.day <= last:
                played[result.member_id].append(result[-4:])
        sums = {member: [*map(sum, zip(*each, strict=True))] for member, each in played.items()}
        ranks = _ranks({member: _order(*each) for member, each in sums.items()})
        on_score = Counter(score for score, *_ in sums.values())
        rows = []
        for member, (score, *tie_break) in sums.items():
            shown = tuple(tie_break) if on_score[score] > 1 else None
            days = len(played[member])
            rows.append(Row(ranks[member], member, self.names[member], score, days, shown))
        return sorted(rows)

    def streaks(self):
        played_out = defaultdict(dict)
        for result in self._counted:
            played_out[result.member_id][result.day] = result.outcome in ("win", "draw", "loss")
        runs = Counter()
        for member, by_day in played_out.items():
            day = self.today if self.today in by_day else self.today - DAY
            while by_day.get(day):
                runs[member] += 1
                day -= DAY
        return sorted(
            Row(rank, member, self.names[member], runs[member], runs[member], None)
            for member, rank in _ranks(runs).items()
        )

    def podium(self, first, last):
        return [row for row in self.table(first, last) if row.rank <= 3 and row.score > 0]

    def winners(self, first, last):
        return [row.member_id for row in self.podium(first, last) if row.rank == 1]

    def role_holders(self):
        return self.winners(*last_closed_week(self.now)[1:])

    def periods(self):
        """The weeks and months with a result, in the order in which they close."""
        found = {of(result.day) for result in self.results for of in (week_of, month_of)}
        return sorted(found, key=lambda period: (period[2], period[0]))

    def champions(self):
        """The winners' ids, for each week and month that has closed."""
        closed = (period for period in self.periods() if closing(period[2]) <= self.now)
        return {period: self.winners(*period[1:]) for period in closed}


def _results(ledger, now):
    for attempt in ledger.attempts:
        day, member = date_of(attempt.began_at), attempt.member_id
        is_over = attempt.ended_at is not None or closing(day) <= now
        if is_over and not (attempt.is_removed or attempt.is_erased):
            is_barred = not ledger.disqualified.isdisjoint({(member, day), (member, None)})
            if_unfinished = "resigned" if attempt.ended_at else "timed-out"
            yield Result(day, member, is_barred, *_judged(attempt.record, if_unfinished))


@cache
def _judged(record, if_unfinished):
    position, moves = read_record(record), record.split()[1:]
    owners = Counter(map(position.owner_of, range(9)))
    boards = owners[Side.X], owners[Side.O]
    own_moves = len(moves[_OPENING_MOVES::2])
    if position.outcome is None:
        return if_unfinished, 0, own_moves, *boards
    if position.outcome.winner is Side.O:
        return "loss", 0, own_moves, *boards
    if position.outcome.winner is Side.X:
        return "win", 100 + max(0, 40 - len(moves[::2])), 0, *boards
    return "draw", 50, 0, *boards


def _order(score, held_out, taken, lost):
    return score, held_out, taken - lost, -lost


def _ranks(merits):
    return {
        member: 1 + sum(other > own for other in merits.values()) for member, own in merits.items()
    }
