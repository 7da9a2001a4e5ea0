"""Plays master, by `search.py` with the shipped net, and by the prover in a won game.

Expert is the same, with fewer iterations.
"""

from collections.abc import Iterable
from time import perf_counter

from bot.ai.answers import SearchResult
from bot.ai.dice import Dice
from bot.ai.effort import spend
from bot.ai.ultimate.boards import winning_move
from bot.ai.ultimate.prover import UltimateProver
from bot.ai.ultimate.search import best_edge, grow
from bot.ai.ultimate.state import replay, square_of
from bot.ai.ultimate.tree import Tree, new_tree
from bot.ai.ultimate.weights import Net, shipped
from bot.rules import Square, Ultimate
from bot.rules.symmetry import SYMMETRIES, turned
from bot.rules.ultimate import board_of, cell_of

ITERATIONS = 100_000
"""This takes under two seconds, even on a slow processor."""
_MOST_NODES = 120_000
"""This many take 22 MB. A full tree forgets its least visited branches."""
AMBITION = 0.3
"""This applies in play, and not in analysis.

Two sides that avoid all risk draw, and master's opponent is likelier to slip.
"""
_PROVER_PACE = 16
"""About how many positions the prover sees in the time of an iteration."""


def think(
    position: Ultimate,
    dice: Dice,
    ms: float | None,
    iterations: int | None = None,
    *,
    net: Net | None = None,
    hurry: bool = True,
    ambition: float = 0.0,
) -> SearchResult:
    """Search the position for the best move.

    With `hurry`, the only move that does not lose at once is played without a search. With
    `ambition`, it keeps the game alive, and overstates any value that it has not proved.
    """
    began, effort = perf_counter(), iterations or ITERATIONS
    if winner := winning_move(position):
        return SearchResult(winner, 1.0, True, 1)
    # The net is not quite symmetrical, so a random view of the grid varies master's play.
    symmetry = dice.pick(SYMMETRIES)
    seen_as = {turned(move, 9, symmetry): move for move in position.legal_moves}
    tree = plant((turned(move, 9, symmetry) for move in position.moves), _MOST_NODES, ambition)
    root, judge = tree.edges[0], shipped() if net is None else net
    if grow(tree, judge, 1) and not (hurry and tree.nodes[0]["edges"] == 1):
        spend(lambda count: grow(tree, judge, count), effort, ms)

    best = best_edge(tree)
    if not best:
        return SearchResult(dice.pick(position.legal_moves), -1.0, True, 1)
    edge, visits = tree.edges[best], int(root["visits"])
    exact = bool(root["least"] == root["most"])
    value = float(-root["most"] if exact else edge["score"])
    move = seen_as[square_of(edge["move"])]
    if exact and value > 0:
        ms_left = None if ms is None else ms - 1000 * (perf_counter() - began)
        move = _quickest_win(position, effort - visits, ms_left) or move
    return SearchResult(move, value, exact, visits)


def plant(moves: Iterable[Square], most_nodes: int, ambition: float = 0.0) -> Tree:
    """Return a new tree for the position after these moves."""
    tree = new_tree(most_nodes, ambition)
    for square in moves:
        replay(tree.root, board_of(square) << 4 | cell_of(square))
    return tree


def _quickest_win(position: Ultimate, iterations: int, ms: float | None) -> Square | None:
    """The search stops at its first proof, which may be the long way round."""
    assert position.turn
    prover, move = UltimateProver(position.turn, 0), None

    def advance(count: int) -> bool:
        nonlocal move
        move = prover.quickest_win(position, _PROVER_PACE * count)
        return move is None

    spend(advance, iterations, ms)
    return move
