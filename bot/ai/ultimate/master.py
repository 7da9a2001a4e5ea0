"""Master: the tree search of `tree.py`, with the shipped net.

Strong and expert are the same search, with fewer iterations.
"""

from collections.abc import Iterable

from bot.ai.answers import SearchResult
from bot.ai.dice import Dice
from bot.ai.effort import spend
from bot.ai.symmetry import SYMMETRIES, turned
from bot.ai.ultimate.boards import winning_move
from bot.ai.ultimate.net import Net, shipped
from bot.ai.ultimate.tree import Tree, best_child, grow, new_tree, replay
from bot.rules import Square, Ultimate
from bot.rules.ultimate import SQUARES, board_of, cell_of

ITERATIONS = 450_000
_MOST_NODES = 800_000
"""22 MB. A full tree forgets its least visited branches."""


def think(
    position: Ultimate,
    dice: Dice,
    ms: float | None,
    iterations: int | None = None,
    *,
    net: Net | None = None,
    hurry: bool = True,
) -> SearchResult:
    """With `hurry`, stop as soon as the move is certain, even if its value is not."""
    if winner := winning_move(position):
        return SearchResult(winner, 1.0, True, 1)
    # The net is not quite symmetrical, so a random view of the grid varies master's play.
    symmetry = dice.pick(SYMMETRIES)
    seen_as = {turned(move, 9, symmetry): move for move in position.legal_moves}
    tree = plant((turned(move, 9, symmetry) for move in position.moves), _MOST_NODES)
    root, judge = tree.nodes[0], net or shipped()
    if grow(tree, judge, 1) and not (hurry and root["children"] == 1):
        spend(lambda count: grow(tree, judge, count), iterations or ITERATIONS, ms)

    best = best_child(tree)
    if not best:
        return SearchResult(dice.pick(position.legal_moves), -1.0, True, 1)
    child = tree.nodes[best]
    exact = bool(root["least"] == root["most"])
    value = float(-root["most"] if exact else child["score"])
    square = SQUARES[child["move"] >> 4][child["move"] & 15]
    return SearchResult(seen_as[square], value, exact, int(root["visits"]))


def plant(moves: Iterable[Square], most_nodes: int) -> Tree:
    """A new tree for the position after these moves."""
    tree = new_tree(most_nodes)
    for square in moves:
        replay(tree.root, board_of(square) << 4 | cell_of(square))
    return tree
