"""Forced wins, proved exactly: how long one takes, and each side's best way to play it."""

from contextlib import suppress
from itertools import count

from bot.ai.answers import TooHardError
from bot.ai.players import prover
from bot.rules import Move, Position, Side

_ANY_TURNS = 64
_NO_BUDGET = 1 << 62
_PUNISHING_BUDGET = 200_000


class Proof:
    """Proves what `side` can force in one game, or raises TooHardError past its budget.

    A collapse and the mark after it are one turn. A count of turns includes any that is under way.
    """

    def __init__(self, position: Position, side: Side, budget: int | None = None) -> None:
        self._side = side
        self._prover = prover(position, side, _NO_BUDGET if budget is None else budget)

    def wins(self, position: Position, turns: int = _ANY_TURNS) -> bool:
        return self._prover(position, turns)

    def turns_to_win(self, position: Position) -> int | None:
        """Return the fewest turns that force a win, or None if none can be forced."""
        if not self.wins(position):
            return None
        return next(turns for turns in count() if self.wins(position, turns))

    def best_move(self, position: Position) -> Move:
        """Return the quickest win, the most stubborn defence, or a reply that leaves no win."""
        afters = {move: position.play(move) for move in position.legal_moves}
        turns = self.turns_to_win(position)
        if turns is None:
            return self._spoiler(position, afters)
        if position.turn is self._side:
            return next(
                move
                for move, after in afters.items()
                if self.wins(after, turns - (after.turn is not self._side))
            )
        holding = (move for move, after in afters.items() if not self.wins(after, turns - 1))
        return next(holding) if turns else position.legal_moves[0]

    def after_best_turn(self, position: Position) -> Position:
        mover = position.turn
        while position.turn is mover:
            position = position.play(self.best_move(position))
        return position

    def finish(self, position: Position) -> Position:
        """Return a won position, played out by both sides' best moves."""
        while position.turn:
            position = self.after_best_turn(position)
        return position

    def _spoiler(self, position: Position, afters: dict[Move, Position]) -> Move:
        """Return a reply that leaves no win.

        One that turns the tables makes the mistake plainest.
        """
        defence = Proof(position, self._side.other, _PUNISHING_BUDGET)
        with suppress(TooHardError):
            if defence.wins(position):
                return defence.best_move(position)
        return next(move for move, after in afters.items() if not self.wins(after))


def is_won(position: Position, side: Side, budget: int | None = None) -> bool:
    return Proof(position, side, budget).wins(position)


def best_move(position: Position, side: Side, budget: int | None = None) -> Move:
    return Proof(position, side, budget).best_move(position)


def best_defence(
    position: Position, side: Side, budget: int | None = None
) -> tuple[Position, bool]:
    """Return the position after the other side's best turn, and whether `side` still wins."""
    proof = Proof(position, side, budget)
    return proof.after_best_turn(position), proof.wins(position)


def played_out(position: Position, side: Side, budget: int | None = None) -> Position:
    return Proof(position, side, budget).finish(position)
