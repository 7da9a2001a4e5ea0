"""Values every legal move, and finds the best line."""

from collections.abc import Iterator, Sequence
from time import perf_counter

from bot.ai.answers import Appraisal, Valuation, Worth
from bot.ai.players import appraise, survey
from bot.rules import Move, Position, Side, Square
from bot.rules.symmetry import SYMMETRIES, turned_move

USUAL_MS = 200
_FIRST_LOOK, _CLOSER_LOOKS = 0.4, 0.9
"""These shares of the time have gone when each is over. The rest is for the line."""
_MOST_CLOSER_LOOKS = 5
_LINE_LENGTH = 6


def value_moves(position: Position, selected: Square | None = None, *, ms: float) -> Valuation:
    """Value the moves of an unfinished game, or only those that begin with `selected`."""
    began = perf_counter()

    def left(share: float) -> float:
        return share * ms - 1000 * (perf_counter() - began)

    twins = _mirror_images(position, position.moves_from(selected))
    moves = [*dict.fromkeys(twins.values())]
    worths = survey(position, moves, _FIRST_LOOK * ms) or {
        move: _examined(position, move, _FIRST_LOOK * ms / len(moves)) for move in moves
    }
    # A closer look often lowers a move, and then the next is the one to look at.
    doubtful = {move for move in moves if not worths[move].exact}
    for looks_left in range(min(_MOST_CLOSER_LOOKS, len(doubtful)), 0, -1):
        if left(_CLOSER_LOOKS) > 0:
            doubtful.remove(move := max(sorted(doubtful), key=worths.__getitem__))
            worths[move] = _examined(position, move, left(_CLOSER_LOOKS) / looks_left)
    ranked = _best_first(position, {move: worths[twin] for move, twin in twins.items()}, ms)
    best, worth = next(iter(ranked.items()))
    line = _line_from(position.play(best), (1 - _CLOSER_LOOKS) * ms, is_proved=worth.exact)
    return Valuation(ranked, (best, *line))


def _mirror_images(position: Position, moves: Sequence[Move]) -> dict[Move, Move]:
    """Map each move to the first that is worth the same, because the game so far is symmetrical."""
    size = position.size
    ways = [w for w in SYMMETRIES if all(turned_move(m, size, w) == m for m in position.moves)]
    return {move: min(turned_move(move, size, way) for way in ways) for move in moves}


def _examined(position: Position, move: Move, ms: float) -> Worth:
    return _for(position.turn, appraise(position.play(move), ms=ms))


def _for(side: Side | None, found: Appraisal) -> Worth:
    return Worth(found.value if side is Side.X else 0.0 - found.value, found.exact)


def _best_first(position: Position, worths: dict[Move, Worth], ms: float) -> dict[Move, Worth]:
    """Among proved moves that are equal, master knows the quickest win and the longest defence."""
    best, masters = max(worths.values()), None
    if best.exact and [*worths.values()].count(best) > 1:
        masters = appraise(position, ms=(1 - _CLOSER_LOOKS) * ms).best
    order = sorted(worths, key=lambda move: (worths[move], move == masters), reverse=True)
    return {move: worths[move] for move in order}


def _line_from(position: Position, ms: float, *, is_proved: bool) -> Iterator[Move]:
    """A proved line stops where there is no time to prove it again."""
    for _ in range(_LINE_LENGTH - 1):
        found = appraise(position, ms=ms / _LINE_LENGTH)
        if found.best is None or (is_proved and not found.exact):
            return
        yield found.best
        position = position.play(found.best)
