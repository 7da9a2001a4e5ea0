"""Finished pictures: the bytes, their alt text and a file name."""

from dataclasses import dataclass

from bot.pictures.collapse import collapse_scene
from bot.pictures.graph import graph_in_words, graph_scene
from bot.pictures.quantum import quantum_scene
from bot.pictures.style import Heading
from bot.pictures.ultimate import ultimate_scene
from bot.pictures.words import alt_text
from bot.rules import Position, Quantum, Square, Ultimate
from render import Scene, to_png


@dataclass(frozen=True, slots=True)
class Picture:
    data: bytes
    alt: str
    filename: str


def draw_board(position: Position, *, selected: Square | None = None) -> Picture:
    """`selected` is a half-made choice: a pair's first square, or any square of a picked board."""
    if isinstance(position, Quantum) and position.cycle:
        scene = collapse_scene(position)
    else:
        scene = _grid_scene(position, selected)
    data = to_png(scene, {"record": position.record})
    return Picture(data, alt_text(position, selected), "board.png")


def draw_graph(position: Quantum) -> Picture:
    data = to_png(graph_scene(position), {"record": position.record})
    return Picture(data, graph_in_words(position), "graph.png")


def _grid_scene(
    position: Position, selected: Square | None = None, heading: Heading | None = None
) -> Scene:
    if isinstance(position, Ultimate):
        return ultimate_scene(position, selected, heading)
    assert isinstance(position, Quantum)
    return quantum_scene(position, selected, heading)
