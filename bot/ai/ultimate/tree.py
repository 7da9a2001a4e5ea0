"""Master's tree search: PUCT over the value net, with a solver.

A state is an array: side 0's marks by board, then side 1's, then the slots named below. A move is
`board << 4 | cell`. A node's values, from -1 to 1, are for the side that moved into it.

A move that allows an immediate game win never becomes a node, so no node but the root can have
such a win, and the caller takes that one.
"""

from typing import Any, NamedTuple

import numpy as np

from bot.ai.jit import callee, inlined, kernel
from bot.ai.ultimate.boards import COMPLETING
from bot.ai.ultimate.lanes import WIDTH, add, gate, load, load_sums, store, subtract, weigh
from bot.ai.ultimate.net import FREE, GATES, HIDDEN, TERNARY, UNITS, Array, Net, aligned_zeros
from bot.rules.ultimate import FULL, HAS_LINE, MEMBERS

TAKEN, CLOSED, LIT, SIDE, STATE_SIZE = 18, 20, 21, 22, 23
"""Each side's boards, the closed boards, the lit board or `FREE`, and the side to move."""

NODE = np.dtype(
    [
        ("score", "f4"),  # the mean and the minimax, blended
        ("pull", "f4"),  # the prior, divided by the visits
        ("mean", "f4"),
        ("visits", "i4"),
        ("first", "i4"),  # child; the others follow it
        ("minimax", "f4"),
        ("children", "u1"),
        ("move", "u1"),
        ("least", "i1"),  # the proven bounds on the result
        ("most", "i1"),
    ],
    align=True,
)
_LOST = np.float32(-8)
"""The score of a proven loss: too low for exploration to reach."""

# Where the scratch array keeps the parent's sums, the same less one board, and a child's gates.
_PARENT, _OTHER_BOARDS, _GATES, _SCRATCH_SIZE = 0, HIDDEN, 2 * HIDDEN, 2 * HIDDEN + GATES

_HAS_LINE = np.array(HAS_LINE, np.uint8)
_COMPLETING = np.array(COMPLETING, np.uint16)
_LOWEST = np.array([members[0] if members else 0 for members in MEMBERS], np.uint8)

f32 = np.float32
_EXPLORATION = f32(0.6)
_PRIOR_SHARPNESS = f32(1.5)
_PRIOR_FLOOR = f32(0.1)
_VIRTUAL_VISITS = f32(2)
"""What the net's value of a new node counts for in its mean."""
_MINIMAX_SHARE = f32(0.3)
"""Of a node's score. The rest is its mean."""
VISIT_BONUS = 0.03
"""Times the logarithm of a move's visits, added to its score in the final choice."""


class Tree(NamedTuple):
    nodes: Array
    """The root comes first."""
    used: Array
    """One number: how many nodes there are."""
    root: Array
    state: Array
    path: Array
    scratch: Array
    units: Array


def new_tree(most_nodes: int) -> Tree:
    """A tree whose root is the empty grid."""
    tree = Tree(
        nodes=np.empty(most_nodes, NODE),
        used=np.zeros(1, np.int64),
        root=np.zeros(STATE_SIZE, np.uint16),
        state=np.zeros(STATE_SIZE, np.uint16),
        path=np.zeros(83, np.uint32),
        scratch=aligned_zeros(_SCRATCH_SIZE),
        units=np.zeros(UNITS, np.int32),
    )
    tree.root[LIT] = FREE
    return tree


@inlined
def play(state: Array, move: int) -> None:
    side, board, cell = state[SIDE] & 1, move >> 4 & 15, move & 15
    marks = (state[9 * side + board] | 1 << cell) & FULL
    state[9 * side + board] = marks
    state[TAKEN + side] |= _HAS_LINE[marks] << board
    state[CLOSED] |= (_HAS_LINE[marks] | (state[board] | state[9 + board] == FULL)) << board
    state[LIT] = FREE if state[CLOSED] >> cell & 1 else cell
    state[SIDE] = side ^ 1


@kernel
def replay(state: Array, move: int) -> None:
    """`play`, for Python to call."""
    play(state, move)


@inlined
def _row(net: Net, board: int, mine: int, theirs: int) -> Any:
    pattern = net.patterns[(TERNARY[mine & FULL] + 2 * TERNARY[theirs & FULL]) & 0x7FFF]
    return (FREE + 1 + 9 * np.int64(pattern) + board) * HIDDEN


@inlined
def _evaluate(tree: Tree, net: Net, row: int, lit: int) -> Any:
    """The net's value of the other boards' sums, together with one board's row."""
    scratch, rows = tree.scratch, net.rows
    for low in range(0, GATES, WIDTH):
        high = low + GATES
        one = add(load(rows, row + low), load(rows, lit * HIDDEN + low))
        another = add(load(rows, row + high), load(rows, lit * HIDDEN + high))
        one = add(one, load(scratch, _OTHER_BOARDS + low))
        another = add(another, load(scratch, _OTHER_BOARDS + high))
        store(scratch, _GATES + low, gate(one, another))
    sums = load_sums(net.biases, lit * UNITS)
    for pair in range(0, GATES, 2):
        sums = weigh(sums, scratch, _GATES + pair, load(net.second, (lit * GATES + pair) * UNITS))
    store(tree.units, 0, sums)
    total = net.head[lit, 3, 0]
    for unit in range(UNITS):
        level = f32(tree.units[unit])
        total += level * net.head[lit, 1, unit] + max(level, f32(0)) * net.head[lit, 2, unit]
    # A rational stand-in for tanh, which would be a call into the C library.
    total = min(max(total, f32(-3)), f32(3))
    return total * (f32(27) + total * total) / (f32(27) + f32(9) * total * total)


@callee
def _expand(tree: Tree, net: Net, index: int) -> None:
    """Give a node its children, each valued by the net."""
    nodes, state, scratch = tree.nodes, tree.state, tree.scratch
    side = state[SIDE] & 1
    me, them = 9 * side, 9 - 9 * side
    my_boards, their_boards = state[TAKEN + side] & FULL, state[TAKEN + 1 - side] & FULL
    closed = state[CLOSED] & FULL

    # The boards that each side has or could get, and those where they could win the game at once.
    my_hopes, their_hopes, fatal = my_boards, their_boards, 0
    for lane in range(0, HIDDEN, WIDTH):
        store(scratch, _PARENT + lane, load(net.rows, _row(net, 0, state[me], state[them]) + lane))
    for board in range(9):
        mine, theirs = state[me + board] & FULL, state[them + board] & FULL
        my_hopes |= _HAS_LINE[FULL & ~theirs] << board & ~closed
        their_hopes |= _HAS_LINE[FULL & ~mine] << board & ~closed
        fatal |= (_COMPLETING[theirs] & ~mine != 0) << board
        if board:
            row = _row(net, board, mine, theirs)
            for lane in range(0, HIDDEN, WIDTH):
                sums = add(load(scratch, _PARENT + lane), load(net.rows, row + lane))
                store(scratch, _PARENT + lane, sums)
    fatal &= _COMPLETING[their_boards] & ~closed

    first = last = tree.used[0]
    boards = FULL & ~closed if state[LIT] == FREE else 1 << (state[LIT] & 15)
    while boards:
        board = _LOWEST[boards & FULL] & 15
        boards &= boards - 1
        mine, theirs = state[me + board] & FULL, state[them + board] & FULL
        row = _row(net, board, mine, theirs)
        for lane in range(0, HIDDEN, WIDTH):
            others = subtract(load(scratch, _PARENT + lane), load(net.rows, row + lane))
            store(scratch, _OTHER_BOARDS + lane, others)
        cells = FULL & ~(mine | theirs)
        while cells:
            cell = _LOWEST[cells & FULL] & 15
            cells &= cells - 1
            after = (mine | 1 << cell) & FULL
            takes = _HAS_LINE[after] & 1
            free = (closed | (takes | (after | theirs == FULL)) << board) >> cell & 1
            defused = takes | (_COMPLETING[theirs] & ~after == 0)
            if fatal & ~(defused << board) & (FULL if free else 1 << cell):
                continue
            dashed = takes | (_HAS_LINE[FULL & ~after] == 0)
            child = nodes[np.uint32(last)]
            last += 1
            child["move"] = board << 4 | cell
            child["children"] = child["visits"] = child["first"] = 0
            child["least"] = -np.int8(_HAS_LINE[their_hopes & ~(dashed << board) & FULL])
            child["most"] = _HAS_LINE[my_hopes & FULL]
            value = _evaluate(tree, net, _row(net, board, after, theirs), FREE if free else cell)
            value = min(max(value, f32(child["least"])), f32(child["most"]))
            child["score"] = child["mean"] = child["minimax"] = value
    tree.used[0] = last
    nodes[index]["first"], nodes[index]["children"] = first, last - first
    _share_priors(nodes[first:last])


@inlined
def _share_priors(children: Array) -> None:
    """A softmax of the values, with a heavier tail: the net's blind spots still get a look."""
    best, total = f32(-1), f32(0)
    for index in range(len(children)):
        best = max(best, children[index]["score"])
    for index in range(len(children)):
        falloff = f32(1) + (best - children[index]["score"]) * _PRIOR_SHARPNESS
        falloff *= falloff
        children[index]["pull"] = f32(1) / (falloff * falloff) + _PRIOR_FLOOR
        total += children[index]["pull"]
    for index in range(len(children)):
        children[index]["pull"] /= total * _VIRTUAL_VISITS


@inlined
def _select(tree: Tree, index: int) -> Any:
    node = tree.nodes[index]
    reach = _EXPLORATION * np.sqrt(f32(node["visits"]))
    best: Any = 0
    for offset in range(node["children"]):
        child = tree.nodes[np.uint32(node["first"] + offset)]
        # The offset rides in the low bits, so that the maximum needs no branch.
        urge = np.int64((child["score"] + reach * child["pull"] + f32(16)) * f32(1 << 20))
        best = max(best, urge << 7 | offset)
    return np.uint32(node["first"] + (best & 127))


@inlined
def _inherit(nodes: Array, index: int) -> bool:
    """Take a node's minimax and bounds from its children, and say whether they changed."""
    node = nodes[index]
    best, least, most = f32(-1), -1, -1
    for offset in range(node["children"]):
        child = nodes[np.uint32(node["first"] + offset)]
        best = max(best, child["minimax"])
        least, most = max(least, child["least"]), max(most, child["most"])
    before = (node["minimax"], node["least"], node["most"])
    node["least"], node["most"] = max(node["least"], -most), min(node["most"], -least)
    node["minimax"] = min(max(-best, f32(node["least"])), f32(node["most"]))
    return before != (node["minimax"], node["least"], node["most"])


@inlined
def _back_up(tree: Tree, depth: int, changed: bool) -> None:
    nodes = tree.nodes
    value = f32(0)
    for step in range(depth, -1, -1):
        index = tree.path[step]
        node = nodes[index]
        if changed:
            changed = _inherit(nodes, index)
        if step == depth:
            value = node["minimax"]
        value = min(max(value, f32(node["least"])), f32(node["most"]))
        node["visits"] += 1
        share = f32(1) / (f32(node["visits"]) + _VIRTUAL_VISITS)
        node["pull"] -= node["pull"] * share
        node["mean"] += (value - node["mean"]) * share
        if node["least"] == node["most"]:
            node["score"] = _LOST if node["most"] < 0 else f32(node["most"])
        else:
            node["score"] = node["mean"] + _MINIMAX_SHARE * (node["minimax"] - node["mean"])
        value = -value


@callee
def _prune(tree: Tree, fewest_visits: int) -> None:
    """Forget the children of seldom visited nodes, and close the gaps.

    Children always follow their parent, so one pass will do. A kept parent swaps `first` with its
    first child, leaving there the complement of its own new index as a sign to keep that block.
    """
    nodes = tree.nodes
    used, kept = 0, 1
    for old in range(tree.used[0]):
        if nodes[old]["first"] < 0:
            parent = nodes[~nodes[old]["first"]]
            nodes[old]["first"], parent["first"] = parent["first"], used
            kept = parent["children"]
        if kept:
            nodes[used] = nodes[old]
            node = nodes[used]
            if node["children"] and (node["visits"] >= fewest_visits or not used):
                child = nodes[node["first"]]
                node["first"], child["first"] = child["first"], ~used
            else:
                node["children"] = 0
            used, kept = used + 1, kept - 1
    tree.used[0] = used


@kernel
def grow(tree: Tree, net: Net, count: int) -> bool:
    """Run `count` iterations, and say whether the root is still unproven.

    To start afresh from `tree.root`, set `tree.used` to 0.
    """
    nodes, state, root = tree.nodes, tree.state, tree.nodes[0]
    if not tree.used[0]:
        tree.used[0] = 1
        root["children"] = root["visits"] = root["first"] = root["mean"] = root["pull"] = 0
        root["least"], root["most"], root["minimax"] = -1, 1, 0
    for _ in range(count):
        if tree.used[0] + 81 > len(nodes):
            fewest_visits = 4
            while tree.used[0] > len(nodes) // 2:
                fewest_visits *= 2
                _prune(tree, fewest_visits)
        for slot in range(STATE_SIZE):
            state[slot] = tree.root[slot]
        index: Any = np.uint32(0)
        depth = 0
        while nodes[index]["children"] and nodes[index]["least"] < nodes[index]["most"]:
            index = _select(tree, index)
            play(state, nodes[index]["move"])
            depth += 1
            tree.path[depth] = index
        unproven = nodes[index]["least"] < nodes[index]["most"]
        if unproven:
            _expand(tree, net, index)
        _back_up(tree, depth, unproven)
        if root["least"] == root["most"]:
            return False
    return True


@kernel
def best_child(tree: Tree) -> int:
    """The index of the root's best child, or 0 if every move allows an immediate win."""
    root = tree.nodes[0]
    best, best_merit = 0, -np.inf
    for index in range(root["first"], root["first"] + root["children"]):
        child = tree.nodes[index]
        merit = child["score"] + VISIT_BONUS * np.log(child["visits"] + 1)
        if root["least"] == root["most"]:
            merit = 4 * child["least"] + child["mean"] + 0.1 * np.log(child["visits"] + 1)
        elif child["least"] == child["most"] == 0:
            merit = VISIT_BONUS * np.log(root["visits"])
        if merit > best_merit:
            best, best_merit = index, merit
    return best
