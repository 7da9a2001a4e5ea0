"""Links on the grid and edges in the graph must never suggest a pair that does not exist."""

from itertools import combinations, pairwise

import numpy as np
import pytest

from bot.pictures.quantum.board import full_grid, quantum_scene
from bot.pictures.quantum.graph import draw_graph, graph_scene
from bot.rules import Quantum, read_record
from bot.rules.quantum import SIZES
from render import Box, Colour, Dots, Inset, Stroke, Text
from tests import games
from tests.pictures.looking import fullest, opened, pixels, played, share, star, tangle


def as_stroke(shape):
    """A curve's solid strands lie evenly about its middle."""
    if not (isinstance(shape, Dots) and shape.share == 1):
        return shape
    middle = shape.positions.mean(axis=0)[::4]
    thickness = abs(shape.positions[0, 0] - shape.positions[-1, 0])
    return Stroke([(each.real, each.imag) for each in middle], thickness, shape.colour)


def links_in(scene):
    return [
        s
        for s in map(as_stroke, scene.shapes)
        if isinstance(s, Stroke) and s.colour is not Colour.NIGHT
    ]


def boxes_in(scene, smaller_than):
    """Centre and size of each chip or node."""
    found = {}
    for shape in scene.shapes:
        if isinstance(shape, Box | Inset):
            sized = shape.scene if isinstance(shape, Inset) else shape
            is_coordinate = isinstance(shape, Inset) and any(
                getattr(each, "colour", None) is Colour.FAINT for each in sized.shapes
            )
            if max(sized.width, sized.height) < smaller_than and not is_coordinate:
                found.setdefault((shape.x, shape.y), (sized.width, sized.height))
    return found


def boxes_under(link, boxes):
    """The boxes that a link's centre line enters, in order. Corners are rounded, so spared."""
    points = np.linspace(link.points[:-1], link.points[1:], 12, axis=1).reshape(-1, 2)
    offsets = abs(points[:, None] - list(boxes)) / (np.array(list(boxes.values())) / 2)
    _, entered = np.nonzero((offsets**3).sum(axis=2) < 1)
    return [list(boxes)[index] for index in dict.fromkeys(entered)]


def stray_links(position):
    scene = quantum_scene(position)
    chips = boxes_in(scene, smaller_than=full_grid(position).side)
    return [link for link in links_in(scene) if len(boxes_under(link, chips)) != 2]


@pytest.mark.parametrize("size", SIZES)
def test_a_link_touches_its_own_two_chips_and_no_other(size):
    positions = games.random_game(f"quantum{size}", seed=1)[:-1]
    for position in (*positions, star(size, closed=True), tangle(size, closed=True)):
        assert not stray_links(position), position.record


def test_each_link_ends_in_its_marks_two_squares():
    position = read_record("quantum3 a1-c3 a1-c1 b2-c3 a3-c1")
    grid = full_grid(position)

    def square_of(x, y):
        return (y - grid.top) // grid.pitch, (x - grid.left) // grid.pitch

    links = links_in(quantum_scene(position))
    ends = {(square_of(*link.points[0]), square_of(*link.points[-1])) for link in links}
    assert ends == set(position.moves)


def test_a_crowded_grid_links_only_the_latest_mark_or_the_cycle():
    assert len(links_in(quantum_scene(star(5)))) == 1
    assert [link.colour for link in links_in(quantum_scene(star(5, True)))] == [Colour.GOLD] * 2


def crosses(one, another):
    def turn(a, b, c):
        return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])

    return all(turn(*p, q[0]) * turn(*p, q[1]) < 0 for p, q in ((one, another), (another, one)))


def graph_faults(position):
    scene = graph_scene(position)
    boxes = boxes_in(scene, smaller_than=100)
    segments = [ends for link in links_in(scene) for ends in pairwise(link.points)]
    if any(crosses(*two) for two in combinations(segments, 2)):
        yield "edges cross"
    if any(len(boxes_under(link, boxes)) != len(link.points) for link in links_in(scene)):
        yield "an edge runs behind a node"
    for (one, size), (another, other_size) in combinations(boxes.items(), 2):
        if all(abs(one[i] - another[i]) < 0.42 * (size[i] + other_size[i]) for i in (0, 1)):
            yield "nodes overlap"
    for (x, y), (width, height) in boxes.items():
        if not (width / 2 <= x <= scene.width - width / 2 and y <= scene.height - height / 2):
            yield "a node is cut off"


def spider(legs):
    hub, *others = Quantum.start(8).open_squares
    knees, feet = others[:legs], others[legs : 2 * legs]
    return played(8, [*((hub, knee) for knee in knees), *zip(knees, feet, strict=True)])


GRAPHS = {
    **{f"random {size}": fullest(f"quantum{size}", 1) for size in SIZES},
    "repeated pair": read_record("quantum3 a1-b2 a1-b2"),
    "star": star(8, closed=True),
    "chain": tangle(8),
    "ring": tangle(8, closed=True),
    "spider": spider(31),
}


@pytest.mark.parametrize("position", GRAPHS.values(), ids=GRAPHS)
def test_the_graph_is_untangled(position):
    assert not set(graph_faults(position))


@pytest.mark.parametrize("position", GRAPHS.values(), ids=GRAPHS)
def test_the_graph_names_every_mark_and_square_legibly(position):
    labels = [shape for shape in graph_scene(position).shapes if isinstance(shape, Text)]
    digits = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789", "XO")
    names = {label.text.translate(digits) for label in labels}
    assert {
        str(part) for number, pair in position.quantum_marks for part in (number, *pair)
    } <= names
    assert min(label.size for label in labels) >= 22


def test_the_graph_picture_shows_and_tells_the_cycle():
    position = read_record(games.QUANTUM_CYCLE)
    picture = draw_graph(position)
    assert opened(picture).text == {"record": position.record}
    assert share(pixels(picture), Colour.GOLD) > 0.02
    assert "O₄ b3 c3" in picture.alt
    assert picture.alt.endswith("The cycle is marks 1, 2 and 6.")
    assert picture == draw_graph(position)
    assert len(draw_graph(GRAPHS["ring"]).alt) <= 1024


def test_an_empty_graph_says_so():
    assert "no quantum marks" in draw_graph(Quantum.start()).alt
