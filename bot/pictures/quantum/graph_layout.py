"""Spreads a graph over a rectangle without letting its edges cross.

An entanglement graph has at most one cycle, so its nodes can stand round a circle with no edges
crossing. From there springs pull neighbours together and everything else pushes apart, and no
step is long enough to carry a node over an edge. Points are complex numbers here: x + yj.
"""

import math
from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray

Edge = tuple[int, int]
_Points = NDArray[np.complexfloating]

_STEPS = 200


def spread(
    count: int,
    edges: Sequence[Edge],
    cycle: Collection[int],
    straight: Sequence[int],
    width: float,
    height: float,
) -> list[complex]:
    """Return a point for each of `count` nodes, around 0.

    Lengths are in units of one relaxed edge. Each `straight` node has two edges, and tries to keep
    them in line.
    """
    points = np.zeros(count, np.complex64)
    turns = np.exp(2j * math.pi * np.arange(count) / count)
    points[_circle_order(count, edges, cycle)] = 0.45 * (
        turns.real * width + 1j * turns.imag * height
    )
    tails, heads = np.array(edges).T
    # incidence[node, edge] is 1 at the edge's tail and -1 at its head.
    incidence = np.zeros((count, len(edges)), np.int8)
    incidence[tails, range(len(edges))] = 1
    incidence[heads, range(len(edges))] = -1
    own = incidence != 0
    # Strangers keep further apart than neighbours, so that nearness is never taken for a link.
    personal_space = np.full((count, count), 1.45, np.float32)
    personal_space[tails, heads] = personal_space[heads, tails] = 1.05
    bends = incidence[list(straight)] @ incidence.T
    stiffness = np.float32(0.3) * (bends.T @ bends)
    speed = np.zeros(count, np.complex64)
    for step in range(_STEPS):
        runs = points[heads] - points[tails]
        offsets = points[:, None] - points[tails]
        along = ((offsets * runs.conj()).real / abs(runs) ** 2).clip(0, 1)
        from_edges = offsets - along * runs
        gaps = np.where(own, np.float32(1e3), abs(from_edges) + np.float32(1e-4))
        shoves = from_edges * ((0.75 - gaps).clip(min=0) / gaps)

        force = _repulsion(points, personal_space) + 2 * shoves.sum(axis=1)
        force -= (own * shoves.sum(axis=0)).sum(axis=1)
        force += (incidence * (1.6 * runs * (1 - 0.8 / abs(runs)))).sum(axis=1)
        force -= 0.015 * points + (stiffness * points).sum(axis=1)
        # The walls lean inwards, or a chain pressed flat against one could never fold.
        for along_axis, length, unit in ((points.real, width, 1), (points.imag, height, 1j)):
            force -= (
                unit * 0.9 * np.sign(along_axis) * (abs(along_axis) + 1 - length / 2).clip(min=0)
            )

        room = np.minimum(gaps.min(axis=1), np.where(own, gaps.min(axis=0), 1e3).min(axis=1))
        limit = np.minimum(0.45 * room, 0.5 * (1.02 - step / _STEPS))
        speed = 0.7 * speed + 0.16 * force
        speed *= np.minimum(1, limit / (abs(speed) + 1e-6))
        points += speed
        points.real = points.real.clip(-width / 2, width / 2)
        points.imag = points.imag.clip(-height / 2, height / 2)
    return [complex(point) for point in points]


def _repulsion(points: _Points, personal_space: NDArray[np.float32]) -> _Points:
    """Push apart nodes that would overlap, and faintly all others, which straightens chains."""
    apart = points[:, None] - points
    distance = abs(apart) + np.float32(1e-3)
    strength = 2.5 * (personal_space - distance).clip(min=0) + 0.2 / (distance * distance + 0.5)
    push: _Points = (apart * (strength / distance)).sum(axis=1)
    return push


def _circle_order(count: int, edges: Sequence[Edge], cycle: Collection[int]) -> list[int]:
    """Order them depth first, following the cycle only after each node's branches."""
    neighbours: list[list[int]] = [[] for _ in range(count)]
    for tail, head in edges:
        neighbours[tail].append(head)
        neighbours[head].append(tail)
    order: dict[int, None] = {}

    def visit(node: int) -> None:
        if node not in order:
            order[node] = None
            for neighbour in sorted(neighbours[node], key=lambda other: other in cycle):
                visit(neighbour)

    for root in sorted(range(count), key=lambda node: (node not in cycle, len(neighbours[node]))):
        visit(root)
    return list(order)
