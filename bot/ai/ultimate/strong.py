"""Plays strong, which is the first impression of master's net, a little blurred."""

from bot.ai.answers import Choice
from bot.ai.dice import Dice
from bot.ai.ultimate.boards import winning_move
from bot.ai.ultimate.master import plant
from bot.ai.ultimate.search import grow
from bot.ai.ultimate.state import square_of
from bot.ai.ultimate.tree import EDGES
from bot.ai.ultimate.weights import shipped
from bot.rules import Ultimate

BLUR = 2.0
"""It overrates a move by at most this multiple of the net's doubt about the position."""
_STEPS = 1000


def choose(position: Ultimate, dice: Dice) -> Choice:
    if winner := winning_move(position):
        return Choice(winner, 1)
    tree = plant(position.moves, most_nodes=2)
    grow(tree, shipped(), 1)
    blur = BLUR * max(0, tree.work[0]["doubts"][0])
    impressions = {
        square_of(edge["move"]): edge["score"] + blur * dice.below(_STEPS) / _STEPS
        for edge in tree.edges[1 : tree.used[EDGES]]
    }
    if not impressions:  # Every move allows an immediate win.
        return Choice(dice.pick(position.legal_moves), 1)
    return Choice(max(impressions, key=impressions.__getitem__), 1)
