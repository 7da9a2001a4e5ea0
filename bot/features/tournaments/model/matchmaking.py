"""Decides who plays whom in a tournament, and who is X."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations

from bot.features.tournaments.model.entrant import Entrant

Couple = tuple[Entrant, Entrant]

# In places of the standings. Any gap there is better than a repeat.
_BLOCKED, _JUST_MET, _EACH_MEETING = 1_000_000_000, 1_000_000, 1_000


class Matchmaker:
    def __init__(
        self,
        ranks: Mapping[int, int],
        games: Sequence[tuple[int, int]],
        blocks: Iterable[tuple[int, int]] = (),
    ) -> None:
        """`games` has the ids of X and O in the latest games, oldest first."""
        self._ranks = ranks
        self._kept_apart = set(map(frozenset, blocks))
        self._meetings = Counter(map(frozenset, games))
        self._last = {player_id: game for game in games for player_id in game}

    def couples(self, free: Sequence[Entrant], most: int) -> list[Couple]:
        """Return pairs with X first. The longest waiting come first, blocks allowing."""
        waiting = sorted(free, key=lambda each: (each.free_since, self._ranks[each.player.id]))
        couples: list[Couple] = []
        while len(waiting) > 1 and len(couples) < most:
            first = waiting.pop(0)
            partner = min(waiting, key=lambda other: self._cost(first, other))
            if self._cost(first, partner) < _BLOCKED:
                waiting.remove(partner)
                couples.append((first, partner))
        self._swap_partners(couples)
        return [self._seated(*couple) for couple in couples]

    def have_just_met(self, one: Entrant, another: Entrant) -> bool:
        ids = {one.player.id, another.player.id}
        return any(ids == set(self._last.get(player_id, ())) for player_id in ids)

    def _swap_partners(self, couples: list[Couple]) -> None:
        """Those who chose last had no choice, and may have been left with a repeat."""
        for early, late in combinations(range(len(couples)), 2):
            (a, b), (c, d) = couples[early], couples[late]
            couples[early], couples[late] = min(
                [((a, b), (c, d)), ((a, c), (b, d)), ((a, d), (b, c))],
                key=lambda both: self._cost(*both[0]) + self._cost(*both[1]),
            )

    def _cost(self, one: Entrant, another: Entrant) -> int:
        first, second = one.player.id, another.player.id
        return (
            abs(self._ranks[first] - self._ranks[second])
            + _BLOCKED * (frozenset((first, second)) in self._kept_apart)
            + _JUST_MET * self.have_just_met(one, another)
            + _EACH_MEETING * self._meetings[frozenset((first, second))]
            + max(0, one.extra_xs * another.extra_xs)  # Both are due the same side.
        )

    def _seated(self, one: Entrant, another: Entrant) -> Couple:
        """X goes to whoever has had it less, and then to whoever did not have it last."""

        def had_x(entrant: Entrant) -> tuple[int, bool]:
            player_id = entrant.player.id
            return entrant.extra_xs, player_id in self._last.get(player_id, ())[:1]

        return (one, another) if had_x(one) <= had_x(another) else (another, one)
