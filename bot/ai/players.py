"""Picks the computer for a position's family, and asks it."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, Protocol, TypeVar

from bot.ai.answers import Appraisal, Choice, SearchResult, Worth
from bot.ai.dice import Dice
from bot.ai.quantum import player as quantum
from bot.ai.ultimate import player as ultimate
from bot.rules import Move, Position, Side
from bot.rules.levels import LADDERS, Level

P = TypeVar("P", bound=Position, contravariant=True)
T = TypeVar("T")


class FamilyPlayer(Protocol[P]):
    """Each family's `player.py` offers these, given only its own levels and unfinished games."""

    @property
    def DAILY_VERSIONS(self) -> Mapping[int, Callable[[P, Dice], Move]]:
        """Return every version of the Daily's opponent."""

    def choose(self, position: P, level: Level, dice: Dice, ms: int | None) -> Choice: ...

    def examine(self, position: P, dice: Dice, ms: float) -> SearchResult:
        """Return master's judgement of the position."""

    def survey(self, position: P, moves: Sequence[Move], ms: float) -> dict[Move, Worth] | None:
        """Value many moves in one search, or return None if each is best examined alone."""

    def prover(self, position: P, side: Side, budget: int) -> Callable[[P, int], bool]:
        """Tells whether `side` can force a win within so many turns. See `proofs.Proof`."""

    def usual_ms(self, position: P, level: Level) -> int:
        """Return 1 for a level in plain Python, and more for one that runs a compiled search."""

    def warm_up(self) -> None:
        """Call every kernel once."""


_PLAYERS: dict[str, FamilyPlayer[Any]] = {"ultimate": ultimate, "quantum": quantum}


def choose(position: Position, level: Level, seed: int, *, ms: int | None = None) -> Choice:
    """Return the computer's move.

    Safe to call from several threads. The same seed gives the same move, unless `ms` replaces the
    usual effort of hard or master with a thinking time. The other levels ignore `ms`.
    """
    if level not in LADDERS[position.family]:
        raise ValueError(f"{position.variant} has no level called {level}.")
    _require_unfinished(position)
    return _PLAYERS[position.family].choose(position, Level(level), Dice(seed, position.record), ms)


def daily_version(family: str) -> int:
    """Return the version of the opponent in a Daily that begins now."""
    return max(_PLAYERS[family].DAILY_VERSIONS)


def daily_reply(position: Position, seed: int, version: int) -> Move:
    """Return the Daily's opponent at `version`.

    Its move depends only on the record and the seed.
    """
    versions = _PLAYERS[position.family].DAILY_VERSIONS
    if version not in versions:
        raise ValueError(
            f"This release has no version {version} of medium for {position.variant}. "
            "Upgrade Ninefold."
        )
    _require_unfinished(position)
    return versions[version](position, Dice(seed, position.record))


def appraise(position: Position, *, ms: float) -> Appraisal:
    """Judge who stands better, as master sees it. Quantum 3×3 is exact, however short `ms` is."""
    if position.outcome:
        value = {Side.X: 1.0, None: 0.0, Side.O: -1.0}[position.outcome.winner]
        return Appraisal(value, None, exact=True)
    result = _PLAYERS[position.family].examine(position, Dice(0, position.record), ms)
    # Added to 0.0, so that a draw is never -0.0.
    value = 0.0 + (result.value if position.turn is Side.X else -result.value)
    return Appraisal(value, result.move, result.exact)


def survey(position: Position, moves: Sequence[Move], ms: float) -> dict[Move, Worth] | None:
    return _PLAYERS[position.family].survey(position, moves, ms)


def prover(position: Position, side: Side, budget: int) -> Callable[[Any, int], bool]:
    return _PLAYERS[position.family].prover(position, side, budget)


def usual_ms(position: Position, level: Level) -> int:
    """Return roughly how long the level's usual effort takes."""
    return _PLAYERS[position.family].usual_ms(position, level)


def is_quick(position: Position, level: Level) -> bool:
    """Tell whether the choice is a millisecond of plain Python.

    All others are compiled searches.
    """
    return usual_ms(position, level) <= 1


@cache
def warm_up() -> bool:
    """Load every kernel from numba's cache, and return True if any had to be compiled first."""
    from bot.ai import jit

    for player in _PLAYERS.values():
        player.warm_up()
    return jit.has_compiled()


def once_warm(search: Callable[[], T]) -> T:
    """Run a search, which in a new process must not spend its thinking time on loading."""
    warm_up()
    return search()


def _require_unfinished(position: Position) -> None:
    if position.outcome:
        raise ValueError("The game is over, so there is no move to choose.")
