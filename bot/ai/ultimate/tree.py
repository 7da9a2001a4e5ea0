"""Holds what master's search knows, in a fixed amount of memory.

A node is a position that the net has seen, and its edges are its moves. Two orders of moves that
reach one position share its node. Edge 0 leads to the root, which is node 0. An edge's values, and
the mean of the node that it leads to, run from -1 to 1 for the side that makes that move.
"""

from typing import Any, NamedTuple

import numpy as np

from bot.ai.jit import Array, callee, inlined
from bot.ai.ultimate.net import FREE, WORK, Record
from bot.ai.ultimate.state import LIT, STATE_SIZE
from bot.ai.ultimate.weights import zeroed

EDGE = np.dtype(
    [
        ("score", "f4"),  # the mean and the minimax, blended
        ("pull", "f4"),  # the prior, divided by the visits
        ("minimax", "f4"),
        ("visits", "i4"),
        ("node", "i4"),
        ("move", "u1"),
        ("least", "i1"),  # the proven bounds on the result
        ("most", "i1"),
    ],
    align=True,
)
NODE = np.dtype(
    [
        ("key", "u8"),
        ("mean", "f4"),
        ("weight", "f4"),  # of the values in the mean
        ("visits", "i4"),  # through any edge
        ("first", "u4"),  # edge; the others follow it
        ("edges", "u4"),
    ],
    align=True,
)
UNSEEN = -1
"""This stands in for the node of an edge that has none yet."""
EDGES, NODES = 0, 1
_EDGES_A_NODE = 6
_MOST_MOVES = 81


class Tree(NamedTuple):
    edges: Array
    nodes: Array
    used: Array
    """This counts how many `EDGES` and `NODES` there are. With no edges, the search starts afresh.
    """
    slots: Array
    """Some bits of a key index the latest node that was added with them, which may be stale."""
    root: Array
    state: Array
    path: Array
    work: Array
    ambition: float
    """This is how much the root's side likes the net's suspense.

    With 0, the values favour neither side.
    """


def new_tree(most_nodes: int, ambition: float = 0.0) -> Tree:
    """Return a tree whose root is the empty grid."""
    assert most_nodes >= 2, "pruning keeps the root, and must free half"
    tree = Tree(
        edges=np.empty(_EDGES_A_NODE * most_nodes + 4 * _MOST_MOVES, EDGE),
        nodes=np.empty(most_nodes, NODE),
        used=np.zeros(2, np.int64),
        slots=np.zeros(2 << most_nodes.bit_length(), np.int32),
        root=np.zeros(STATE_SIZE, np.uint16),
        state=np.zeros(STATE_SIZE, np.uint16),
        path=np.zeros(_MOST_MOVES + 2, np.uint32),
        work=zeroed(WORK),
        ambition=float(ambition),
    )
    tree.root[LIT] = FREE
    return tree


@inlined
def span_of(node: Record) -> slice:
    """Return where its edges are."""
    return slice(node["first"], node["first"] + node["edges"])


@inlined
def _slot(tree: Tree, key: Any) -> Any:
    return key >> np.uint64(36) & np.uint64(len(tree.slots) - 1)


@inlined
def find_node(tree: Tree, key: Any) -> Any:
    index = tree.slots[_slot(tree, key)]
    return index if 0 <= index < tree.used[NODES] and tree.nodes[index]["key"] == key else UNSEEN


@inlined
def add_node(tree: Tree, key: Any, mean: float, edges: int) -> Any:
    """Add a node whose edges are those already written just past the used ones."""
    index = tree.used[NODES]
    node = tree.nodes[index]
    node["key"], node["mean"], node["weight"], node["visits"] = key, mean, 0, 0
    node["first"], node["edges"] = tree.used[EDGES], edges
    tree.slots[_slot(tree, key)] = index
    tree.used[NODES] += 1
    tree.used[EDGES] += edges
    return index


@inlined
def make_room(tree: Tree) -> None:
    """Make room for one more node. A full tree forgets at least half, the least visited."""
    if tree.used[NODES] == len(tree.nodes) or tree.used[EDGES] + _MOST_MOVES > len(tree.edges):
        fewest_visits = 1
        while tree.used[NODES] > len(tree.nodes) // 2 or tree.used[EDGES] > len(tree.edges) // 2:
            fewest_visits *= 2
            _prune(tree, fewest_visits)


@callee
def _prune(tree: Tree, fewest_visits: int) -> None:
    """An edge to a forgotten node keeps its values and its bounds."""
    moved_to = tree.slots  # Borrowed, and filled again below.
    nodes, edges = 0, 1
    for old in range(tree.used[NODES]):
        moved_to[old] = UNSEEN
        if tree.nodes[old]["visits"] >= fewest_visits or not old:
            moved_to[old] = nodes
            tree.nodes[nodes] = tree.nodes[old]
            kept = tree.edges[span_of(tree.nodes[nodes])]
            tree.nodes[nodes]["first"] = edges
            for offset in range(len(kept)):
                tree.edges[edges + offset] = kept[offset]
            nodes, edges = nodes + 1, edges + len(kept)
    tree.used[NODES], tree.used[EDGES] = nodes, edges
    for index in range(edges):
        if tree.edges[index]["node"] != UNSEEN:
            tree.edges[index]["node"] = moved_to[tree.edges[index]["node"]]
    for index in range(nodes):
        tree.slots[_slot(tree, tree.nodes[index]["key"])] = index
