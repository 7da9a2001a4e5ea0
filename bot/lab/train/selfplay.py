"""Master plays itself, and labels each position with what its later searches found."""

import numpy as np
from numba import njit

from bot.ai.ultimate.net import FREE, TERNARY, Array, Net
from bot.ai.ultimate.tree import LIT, SIDE, VISIT_BONUS, Tree, best_child, grow, new_tree, play

SAMPLE = np.dtype([("codes", "u2", 9), ("lit", "u2"), ("value", "f4")])
"""A position as the net sees it, and its value for the side that has just moved."""

_MOST_RANDOM_OPENING = 8
_BLUNDER_RATE = 0.04
"""The search values bad moves too, so the net must see what follows them."""
_NOISE = 0.025
"""On the values of the other moves, for variety among good ones."""
_HINDSIGHT = 0.9
"""The λ of TD(λ): how much of a later surprise is passed back to the move before."""


def play_games(net: Net, games: int, iterations: int, seed: int) -> Array:
    samples = np.zeros(81 * games, SAMPLE)
    tree = new_tree(2 * 81 * (iterations + 1))
    return samples[: _play_games(tree, net, samples, games, iterations, seed)].copy()


# Not cached, because the cache would miss an edit to the search.
@njit(nogil=True)  # type: ignore[untyped-decorator]
def _play_games(
    tree: Tree, net: Net, samples: Array, games: int, iterations: int, seed: int
) -> int:
    np.random.seed(seed)
    count = 0
    expected, trust = np.zeros(82), np.zeros(82)
    state, root = tree.root, tree.nodes[0]
    for _ in range(games):
        state[:] = 0
        state[LIT] = FREE
        start = count
        opening = np.random.randint(1, _MOST_RANDOM_OPENING + 1)
        for ply in range(81):
            tree.used[0] = 0
            grow(tree, net, 1 if ply < opening else iterations)
            best = chosen = best_child(tree)
            proven = root["least"] == root["most"]
            blunders = ply < opening or np.random.random() < _BLUNDER_RATE
            if best and blunders:
                chosen = root["first"] + np.random.randint(0, root["children"])
            elif best and not proven:
                chosen = _nearly_best(tree, best)

            if ply >= opening:
                sample, mover = samples[count], 9 * state[SIDE]
                for board in range(9):
                    theirs, mine = state[mover + board], state[9 - mover + board]
                    sample["codes"][board] = TERNARY[mine] + 2 * TERNARY[theirs]
                sample["lit"] = state[LIT]
                sample["value"] = root["most"] if proven else -tree.nodes[best]["score"]
                expected[count - start] = max(tree.nodes[chosen]["score"], -1)
                trust[count - start] = 0 if proven else _HINDSIGHT
                count += 1
            child = tree.nodes[chosen]
            if not best or (child["least"] == child["most"] == 0 and not child["children"]):
                break
            play(state, child["move"])

        for index in range(count - 2, start - 1, -1):
            surprise = samples[index + 1]["value"] - expected[index - start]
            value = samples[index]["value"] - trust[index - start] * surprise
            samples[index]["value"] = min(max(value, -1), 1)
    return count


@njit(nogil=True)  # type: ignore[untyped-decorator]
def _nearly_best(tree: Tree, best: int) -> int:
    root = tree.nodes[0]
    chosen, highest = best, -np.inf
    for index in range(root["first"], root["first"] + root["children"]):
        child = tree.nodes[index]
        merit = child["score"] + VISIT_BONUS * np.log(child["visits"] + 1)
        merit += _NOISE * np.random.random()
        if merit > highest:
            chosen, highest = index, merit
    return chosen
