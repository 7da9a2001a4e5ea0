"""Master: the tree search of `tree.py`, with the shipped net."""

from bot.ai.dice import Dice
from bot.ai.effort import spend
from bot.ai.levels import Finding
from bot.ai.symmetry import SYMMETRIES, turned
from bot.ai.ultimate import tree as search
from bot.ai.ultimate.boards import COMPLETING, mover_first
from bot.ai.ultimate.net import Net, shipped
from bot.rules import Square, Ultimate
from bot.rules.ultimate import SQUARES, board_of, cell_of

ITERATIONS = 500_000
_MOST_NODES = 1_000_000


def think(
    position: Ultimate,
    dice: Dice,
    ms: float | None,
    iterations: int = ITERATIONS,
    *,
    net: Net | None = None,
    hurry: bool = True,
) -> Finding:
    """With `hurry`, stop as soon as the move is certain, even if its value is not."""
    if winner := _winning_move(position):
        return Finding(winner, 1.0, True, 1)
    # The net is not quite symmetrical, so a random view of the grid varies master's play.
    symmetry = dice.pick(SYMMETRIES)
    seen_as = {turned(move, 9, symmetry): move for move in position.legal_moves}
    tree, weights = search.new_tree(_MOST_NODES), net or shipped()
    for move in position.moves:
        search.replay(tree.root, _encoded(turned(move, 9, symmetry)))
    root = tree.nodes[0]

    def advance(count: int) -> bool:
        return search.grow(tree, weights, count) and not (hurry and root["children"] == 1)

    if search.grow(tree, weights, 1) and not (hurry and root["children"] == 1):
        spend(advance, iterations, ms)
    best = search.best_child(tree)
    if not best:
        return Finding(dice.pick(position.legal_moves), -1.0, True, 1)
    child = tree.nodes[best]
    exact = bool(root["least"] == root["most"])
    value = float(-root["most"] if exact else max(child["score"], -1))
    square = SQUARES[child["move"] >> 4][child["move"] & 15]
    return Finding(seen_as[square], value, exact, int(root["visits"]))


def _encoded(square: Square) -> int:
    return board_of(square) << 4 | cell_of(square)


def _winning_move(position: Ultimate) -> Square | None:
    mine, _, my_boards, _ = mover_first(position)
    for move in position.legal_moves:
        board = board_of(move)
        if COMPLETING[my_boards] >> board & COMPLETING[mine[board]] >> cell_of(move) & 1:
            return move
    return None
