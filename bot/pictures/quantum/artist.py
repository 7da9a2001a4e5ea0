"""Decides which scene shows a position of Quantum, and where a review's badges go on it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from bot.pictures.figures import Figures
from bot.pictures.moment import Badge, Choices
from bot.pictures.quantum.board import full_grid, quantum_scene, quantum_shapes
from bot.pictures.quantum.collapse import collapse_scene, preview_grids
from bot.pictures.style import HEIGHT, WIDTH, Heading, even
from bot.rules import Quantum, Square
from render import Box, Colour, Point, Scene, Shape

_BESIDE_A_PREVIEW = 40
_MOST_FRAMED = 12


@dataclass(frozen=True, slots=True)
class QuantumArtist:
    position: Quantum

    @property
    def lingers(self) -> bool:
        return bool(self.position.cycle)

    def board(self, selected: Square | None, *, headed: bool = True) -> Scene:
        position = self.position
        if position.cycle:
            return collapse_scene(position, headed=headed)
        if headed:
            return quantum_scene(position, selected)
        return Scene(WIDTH, HEIGHT, tuple(quantum_shapes(position, full_grid(position), selected)))

    def frame(self, heading: Heading | None, *, stopped: bool = False) -> Scene:
        return quantum_scene(self.position, heading=heading)

    def moment(self, choices: Choices) -> Scene:
        position = self.position
        if position.cycle:
            scene = collapse_scene(position, headed=False)
            shapes = (*scene.shapes, *_on_previews(position, choices))
            return replace(scene, shapes=shapes)
        board = quantum_shapes(position, full_grid(position))
        return Scene(WIDTH, HEIGHT, (*board, *_on_squares(position, choices)))

    def figured(self, figures: Figures) -> Iterator[Shape]:
        """A figure sits on its square's frame, or beside its collapse, clear of the chips."""
        grid = full_grid(self.position)

        def on_frame(square: Square) -> Point:
            x, y = grid.centre_of(square)
            return x + grid.side * 0.25, y - grid.side * 0.45

        def beside_preview(square: Square) -> Point:
            preview = preview_grids(self.position)[square]
            x = _BESIDE_A_PREVIEW if preview.left < WIDTH / 2 else WIDTH - _BESIDE_A_PREVIEW
            return x, preview.top + preview.span / 2

        if self.position.cycle:
            yield from figures.shapes(beside_preview, 26)
            return
        is_crowded = len(figures.by_square) > _MOST_FRAMED
        for square in figures.leading if is_crowded else figures.by_square:
            yield grid.frame(square, Colour.GREEN if square in figures.leading else Colour.WHITE)
        yield from figures.shapes(on_frame, even(18 + grid.side / 12))


def _on_squares(position: Quantum, choices: Choices) -> Iterator[Shape]:
    """Badges sit on opposite corners, because the two moves may share a square."""
    grid = full_grid(position)
    size = even(20 + grid.side * 0.12)
    played = choices[Badge.PLAYED].squares if Badge.PLAYED in choices else ()
    on_top: list[Shape] = []
    for badge, move in choices.items():
        for square in move.squares:
            frame = grid.frame(square, badge.colour)
            if badge is Badge.BETTER and square in played:
                inner = frame.width - 2 * round(frame.outline + 1)
                frame = replace(frame, width=inner, height=inner, radius=frame.radius - 5)
            yield frame
            reach = (grid.side / 2 - size * 0.15) * (1 if badge is Badge.BETTER else -1)
            on_top += badge.shapes(frame.x + reach, frame.y + reach, size)
    yield from on_top


def _on_previews(position: Quantum, choices: Choices) -> Iterator[Shape]:
    badges = {move: badge for badge, move in choices.items()}
    for square, grid in preview_grids(position).items():
        if badge := badges.get(square):
            x, y = grid.left + grid.span / 2, grid.top + grid.span / 2
            yield Box(x, y, grid.span + 16, grid.span + 16, badge.colour, 18, outline=5)
            beside = grid.span / 2 + 8
            yield from badge.shapes(x + (beside if x < WIDTH / 2 else -beside), y, 56)
