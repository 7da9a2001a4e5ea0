"""Master plays itself, and labels each position with what its later searches found."""

import numpy as np
from numba import njit

from bot.ai.jit import Array
from bot.ai.ultimate.net import FREE, Record
from bot.ai.ultimate.search import best_edge, grow, is_proven, merit
from bot.ai.ultimate.state import LIT, play, show
from bot.ai.ultimate.tree import EDGES, UNSEEN, Tree, new_tree, span_of
from bot.ai.ultimate.weights import Net

SAMPLE = np.dtype(
    [
        ("value", "f4"),
        ("suspense", "f4"),
        ("codes", "u2", 9),
        ("lit", "u1"),
        ("moves", "i1", (9, 9)),
    ]
)
"""A sample is a position as the net sees it, with its value and each move's for the mover."""
LABEL_SCALE, UNLABELLED = 127, -128
"""These encode the moves' values."""

_MOST_RANDOM_OPENING = 8
_BLUNDER_RATE = 0.04
"""The search values bad moves too, so the net must see what follows them."""
_NOISE = 0.025
"""This is added to the values of the other moves, for variety among good ones."""
_HINDSIGHT = np.interp(range(81), (10, 36), (0.97, 0.8))
"""This λ of TD(λ) says, by ply, how much of a later surprise is passed to the move before.

The opening has few surprises of its own, so with less its values would all fade to 0.
"""


def play_games(net: Net, games: int, iterations: int, seed: int) -> Array:
    samples = np.zeros(81 * games, SAMPLE)
    samples["moves"] = UNLABELLED
    tree = new_tree(4 * (iterations + 81))
    return samples[: _play_games(tree, net, samples, games, iterations, seed)].copy()


# Not a kernel, because it needs numba's random numbers and arrays.
@njit(nogil=True)  # type: ignore[untyped-decorator]
def _play_games(
    tree: Tree, net: Net, samples: Array, games: int, iterations: int, seed: int
) -> int:
    np.random.seed(seed)
    count = 0
    expected, trust = np.zeros(82), np.zeros(82)
    state, root = tree.root, tree.edges[0]
    for _ in range(games):
        state[:] = 0
        state[LIT] = FREE
        start = count
        opening = np.random.randint(1, _MOST_RANDOM_OPENING + 1)
        for ply in range(81):
            tree.used[EDGES] = 0
            if grow(tree, net, 1) and ply >= opening:
                _search_every_move(tree, net, iterations)
            best = chosen = best_edge(tree)
            if not best:
                break
            proven = is_proven(root)
            if ply < opening or np.random.random() < _BLUNDER_RATE:
                chosen = 1 + np.random.randint(0, tree.nodes[0]["edges"])
            elif not proven:
                chosen = _nearly_best(tree, best)

            edge = tree.edges[chosen]
            if ply >= opening:
                _record(tree, samples[count])
                samples[count]["value"] = -root["most"] if proven else tree.edges[best]["score"]
                expected[count - start] = edge["score"]
                trust[count - start] = 0 if proven else _HINDSIGHT[ply]
                count += 1
            if edge["least"] == edge["most"] == 0 and edge["node"] == UNSEEN:
                break
            play(state, edge["move"])

        look_back(samples[start:count], expected, trust)
    return count


@njit(nogil=True)  # type: ignore[untyped-decorator]
def look_back(game: Array, expected: Array, trust: Array) -> None:
    """Label each position with what the searches after it found, that its own had not expected."""
    searched, squared_swings = game["value"].copy(), 0.0
    for ply in range(len(game) - 2, -1, -1):
        surprise = -game[ply + 1]["value"] - expected[ply]
        game[ply]["value"] = min(max(searched[ply] + trust[ply] * surprise, -1), 1)
        squared_swings += (searched[ply + 1] + expected[ply]) ** 2
        game[ply]["suspense"] = np.sqrt(squared_swings)


@njit(nogil=True)  # type: ignore[untyped-decorator]
def _search_every_move(tree: Tree, net: Net, iterations: int) -> None:
    """Each gets a visit first, so that its label is more than the net's own guess."""
    edges = tree.edges[span_of(tree.nodes[0])]
    for edge in edges:
        edge["score"] = 4
    grow(tree, net, len(edges) + iterations)
    for edge in edges:
        if not edge["visits"]:
            edge["score"] = edge["minimax"]


@njit(nogil=True)  # type: ignore[untyped-decorator]
def _record(tree: Tree, sample: Record) -> None:
    show(tree.root, sample["codes"])
    sample["lit"] = tree.root[LIT]
    for edge in tree.edges[span_of(tree.nodes[0])]:
        if edge["visits"] or is_proven(edge):
            label = round(LABEL_SCALE * edge["score"])
            sample["moves"][edge["move"] >> 4, edge["move"] & 15] = label


@njit(nogil=True)  # type: ignore[untyped-decorator]
def _nearly_best(tree: Tree, best: int) -> int:
    chosen, highest = best, -np.inf
    for index in range(1, 1 + tree.nodes[0]["edges"]):
        blurred = merit(tree, tree.edges[index]) + _NOISE * np.random.random()
        if blurred > highest:
            chosen, highest = index, blurred
    return chosen
