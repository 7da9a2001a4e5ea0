"""Searches for master by PUCT, guided by the net.

It proves results as it reaches the ends of games.

A move that allows an immediate game win never becomes an edge, so no node but the root can have
such a win, and the caller takes that one.
"""

from typing import Any

import numpy as np

from bot.ai.jit import Array, callee, inlined, kernel
from bot.ai.ultimate.net import Record, evaluate
from bot.ai.ultimate.state import LIT, SIDE, STATE_SIZE, key_of, list_moves, play, show
from bot.ai.ultimate.tree import EDGES, NODES, UNSEEN, Tree, add_node, find_node, make_room, span_of
from bot.ai.ultimate.weights import Net

f32 = np.float32
_EXPLORATION, _ROOT_EXPLORATION = f32(0.62), f32(1.24)
_AGREEMENT = f32(0.8)
"""The moves' values shift this far towards the position's, which the net judges better."""
_PRIOR_SHARPNESS = f32(0.22)
_PRIOR_FLOOR = f32(0.06)
_VIRTUAL_VISITS = f32(1.7)
"""The net's value of a move counts for this many visits."""
_DOUBT_FLOOR, _USUAL_DOUBT = f32(0.04), f32(0.11)
_MINIMAX_SHARE = f32(0.3)
"""This share of an edge's score is minimax. The rest is its node's mean."""
_VISIT_BONUS = 0.04
"""This times the logarithm of a move's visits is added to its score in the final choice."""


@kernel
def grow(tree: Tree, net: Net, count: int) -> bool:
    """Run `count` iterations, and say whether the root is still unproven."""
    root = tree.edges[0]
    if not tree.used[EDGES]:
        tree.used[EDGES], tree.used[NODES] = 1, 0
        root["score"] = root["pull"] = root["minimax"] = root["visits"] = 0
        root["least"], root["most"], root["node"] = -1, 1, UNSEEN
    for _ in range(count):
        make_room(tree)
        _back_up(tree, _descend(tree, net))
        if is_proven(root):
            return False
    return True


@inlined
def is_proven(edge: Record) -> Any:
    return edge["least"] == edge["most"]


@inlined
def _bounded(value: Any, edge: Record) -> Any:
    return min(max(value, f32(edge["least"])), f32(edge["most"]))


@inlined
def _descend(tree: Tree, net: Net) -> int:
    """Walk to the end of what is known and return the depth. The edges are left in `tree.path`."""
    state, work = tree.state, tree.work[0]
    for slot in range(STATE_SIZE):
        state[slot] = tree.root[slot]
    depth, edge = 0, tree.edges[0]
    while not is_proven(edge):
        if edge["node"] == UNSEEN:
            show(state, work["codes"])
            key = key_of(work["codes"], state[LIT])
            edge["node"] = find_node(tree, key)
            if edge["node"] == UNSEEN:
                edge["node"] = _expand(tree, net, key, edge["minimax"])
                break
        node = tree.nodes[np.uint32(edge["node"])]
        if not node["edges"]:
            break
        exploration = _EXPLORATION if depth else _ROOT_EXPLORATION
        depth += 1
        tree.path[depth] = _select(tree, node, exploration, -edge["most"])
        edge = tree.edges[tree.path[depth]]
        play(state, edge["move"])
    return depth


@inlined
def _select(tree: Tree, node: Record, exploration: np.float32, assured: int) -> Any:
    """Choose the move to follow, passing over any that cannot beat a result already assured."""
    reach = exploration * np.sqrt(f32(node["visits"]))
    best: Any = 0
    for offset in range(node["edges"]):
        edge = tree.edges[np.uint32(node["first"] + offset)]
        urge = np.int64((edge["score"] + reach * edge["pull"] + f32(2)) * f32(1 << 20))
        # The offset rides in the low bits, so that the maximum needs no branch.
        best = max(best, urge * (edge["most"] > assured) << 7 | offset)
    return np.uint32(node["first"] + (best & 127))


@callee
def _expand(tree: Tree, net: Net, key: Any, mean: float) -> Any:
    """Add the node for `tree.state`, whose codes are in `tree.work`, and value its moves."""
    count = list_moves(tree.state, tree.edges[tree.used[EDGES] :])
    index = add_node(tree, key, mean, count)
    if not count:
        return index
    edges, work = tree.edges[span_of(tree.nodes[index])], tree.work[0]
    work["lit"] = tree.state[LIT]
    for offset in range(count):
        work["moves"][offset + 1] = edges[offset]["move"]
    evaluate(net[0], work, count)

    values = work["values"][1 : count + 1]
    shift = _AGREEMENT * (work["values"][0] - _highest(values))
    liking = tree.ambition if tree.state[SIDE] == tree.root[SIDE] else -tree.ambition
    shift += f32(liking) * max(work["suspense"], f32(0))
    for offset in range(count):
        edge = edges[offset]
        edge["score"] = edge["minimax"] = _bounded(_squashed(values[offset] + shift), edge)
        edge["node"], edge["visits"] = UNSEEN, 0
    _share_priors(edges, work["priors"][1 : count + 1])
    # Thought goes where the net is likeliest to be wrong.
    for offset in range(count):
        edges[offset]["pull"] *= _unease(work["doubts"][0]) * _unease(work["doubts"][offset + 1])
    return index


@inlined
def _unease(doubt: Any) -> Any:
    """Return 1 for a usual doubt, and never 0."""
    return (max(doubt, f32(0)) + _DOUBT_FLOOR) / (_USUAL_DOUBT + _DOUBT_FLOOR)


@inlined
def _highest(numbers: Array) -> Any:
    best = numbers[0]
    for index in range(len(numbers)):
        best = max(best, numbers[index])
    return best


@inlined
def _squashed(value: Any) -> Any:
    """Return a rational stand-in for tanh, which would be a call into the C library."""
    value = min(max(value, f32(-3)), f32(3))
    return value * (f32(27) + value * value) / (f32(27) + f32(9) * value * value)


@inlined
def _share_priors(edges: Array, logits: Array) -> None:
    """Return a softmax with a heavier tail, so that the net's blind spots still get a look."""
    best, total = _highest(logits), f32(0)
    for index in range(len(edges)):
        falloff = f32(1) + (best - logits[index]) * _PRIOR_SHARPNESS
        falloff *= falloff
        edges[index]["pull"] = f32(1) / (falloff * falloff) + _PRIOR_FLOOR
        total += edges[index]["pull"]
    for index in range(len(edges)):
        edges[index]["pull"] /= total * _VIRTUAL_VISITS


@inlined
def _inherit(tree: Tree, edge: Record) -> None:
    """Take an edge's minimax and bounds from the replies to it."""
    node = tree.nodes[np.uint32(edge["node"])]
    best, least, most = f32(-1), -1, -1
    for offset in range(node["edges"]):
        reply = tree.edges[np.uint32(node["first"] + offset)]
        best = max(best, reply["minimax"])
        least, most = max(least, reply["least"]), max(most, reply["most"])
    edge["least"], edge["most"] = max(edge["least"], -most), min(edge["most"], -least)
    edge["minimax"] = _bounded(-best, edge)


@inlined
def _back_up(tree: Tree, depth: int) -> None:
    """A value counts for more in the means, the surer the net was of it."""
    value = weight = f32(0)
    for step in range(depth, -1, -1):
        edge = tree.edges[tree.path[step]]
        if not is_proven(edge):
            _inherit(tree, edge)
        if step == depth:
            weight = f32(1) / _unease(f32(0) if is_proven(edge) else tree.work[0]["doubts"][0])
        value = _bounded(edge["minimax"] if step == depth else -value, edge)
        edge["visits"] += 1
        edge["pull"] -= edge["pull"] / (f32(edge["visits"]) + _VIRTUAL_VISITS)
        if is_proven(edge):
            edge["score"] = value
        else:
            node = tree.nodes[np.uint32(edge["node"])]
            node["visits"] += 1
            node["weight"] += weight
            node["mean"] += (value - node["mean"]) * weight / (node["weight"] + _VIRTUAL_VISITS)
            blend = node["mean"] + _MINIMAX_SHARE * (edge["minimax"] - node["mean"])
            edge["score"] = _bounded(blend, edge)


@kernel
def best_edge(tree: Tree) -> int:
    """Return the index of the root's best move, or 0 if every move allows an immediate win."""
    best, best_merit = 0, -np.inf
    for index in range(1, 1 + tree.nodes[0]["edges"]):
        found = merit(tree, tree.edges[index])
        if found > best_merit:
            best, best_merit = index, found
    return best


@callee
def merit(tree: Tree, edge: Record) -> Any:
    """Rate one of the root's moves as the move to play."""
    root = tree.edges[0]
    # A node's mean stops at its proof, so it tells how hard the other side's task was.
    promise = edge["minimax"] if edge["node"] == UNSEEN else tree.nodes[edge["node"]]["mean"]
    if is_proven(root):
        return 4 * edge["least"] + promise + 0.1 * np.log(edge["visits"] + 1)
    if edge["most"] <= -root["most"]:  # It cannot beat what is assured.
        return 4 * edge["least"] + 0.001 * promise + _VISIT_BONUS * np.log(root["visits"])
    return edge["score"] + _VISIT_BONUS * np.log(edge["visits"] + 1)
