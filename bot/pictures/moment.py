"""A moment from a review: the board before a move, with that move and a better one marked."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from bot.pictures.collapse import collapse_scene, preview_grids
from bot.pictures.quantum import full_grid, quantum_shapes
from bot.pictures.style import HEADING_Y, HEIGHT, MARGIN, WIDTH, disc, even, pill
from bot.pictures.ultimate import CELL, centre_of, ultimate_shapes
from bot.rules import Move, Pair, Position, Quantum, Square, Ultimate
from render import Align, Box, Colour, Scene, Shape, Stroke, Text


@dataclass(frozen=True, slots=True)
class _Verdict:
    label: str
    colour: Colour
    good: bool

    def badge(self, x: float, y: float, size: int) -> Iterator[Shape]:
        """A tick or a question mark, as chess annotators write. A cross would be read as an X."""
        yield disc(x, y, size + 6, Colour.NIGHT)
        yield disc(x, y, size, self.colour)
        if self.good:
            tick = ((-0.24, 0.03), (-0.07, 0.2), (0.24, -0.17))
            points = tuple((x + size * across, y + size * down) for across, down in tick)
            yield Stroke(points, size / 7, Colour.NIGHT)
        else:
            yield Text(x, y, "?", even(size * 0.9), Colour.NIGHT)


_PLAYED = _Verdict("Played", Colour.PINK, good=False)
_BETTER = _Verdict("Better", Colour.GREEN, good=True)


def moment_scene(position: Position, played: Move, better: Move) -> Scene:
    choices = {_PLAYED: played, _BETTER: better}
    if isinstance(position, Ultimate):
        scene = Scene(
            WIDTH, HEIGHT, (*ultimate_shapes(position, position.lit_boards), *_on_ultimate(choices))
        )
    elif isinstance(position, Quantum) and position.cycle:
        scene = collapse_scene(position, headed=False)
        scene = Scene(WIDTH, scene.height + 18, (*scene.shapes, *_on_previews(position, choices)))
    else:
        assert isinstance(position, Quantum)
        board = quantum_shapes(position, full_grid(position))
        scene = Scene(WIDTH, HEIGHT, (*board, *_on_quantum(position, choices)))
    return replace(scene, shapes=(*scene.shapes, *_legend(position, choices)))


def _squares(move: Move) -> tuple[Square, ...]:
    return tuple(move) if isinstance(move, Pair) else (move,)


def _legend(position: Position, choices: dict[_Verdict, Move]) -> Iterator[Shape]:
    labels = {_PLAYED: f"{position.turn} played", _BETTER: "Better:"}
    for (verdict, move), left in zip(choices.items(), (MARGIN, WIDTH // 2 + MARGIN), strict=True):
        yield from verdict.badge(left + 21, HEADING_Y - 2, 42)
        text = f"{labels[verdict]} {move}"
        yield Text(left + 54, HEADING_Y - 2, text, 36, verdict.colour, Align.LEFT)


def _on_ultimate(choices: dict[_Verdict, Move]) -> Iterator[Shape]:
    for verdict, move in choices.items():
        for square in _squares(move):
            x, y = centre_of(square)
            yield Box(x, y, CELL, CELL, Colour.NIGHT, 16)
            yield from verdict.badge(x, y, CELL - 14)


def _on_quantum(position: Quantum, choices: dict[_Verdict, Move]) -> Iterator[Shape]:
    """Badges sit on opposite corners, because the two moves may share a square."""
    grid = full_grid(position)
    size = even(20 + grid.side * 0.12)
    badges: list[Shape] = []
    for verdict, move in choices.items():
        for square in _squares(move):
            frame = grid.frame(square, verdict.colour)
            if verdict.good and square in _squares(choices[_PLAYED]):
                inner = frame.width - 2 * round(frame.outline + 1)
                frame = replace(frame, width=inner, height=inner, radius=frame.radius - 5)
            yield frame
            reach = (grid.side / 2 - size * 0.15) * (1 if verdict.good else -1)
            badges += verdict.badge(frame.x + reach, frame.y + reach, size)
    yield from badges


def _on_previews(position: Quantum, choices: dict[_Verdict, Move]) -> Iterator[Shape]:
    verdicts = {move: verdict for verdict, move in choices.items()}
    for square, grid in preview_grids(position).items():
        if verdict := verdicts.get(square):
            x, y = grid.left + grid.span / 2, grid.top + grid.span / 2
            yield Box(x, y, grid.span + 16, grid.span + 16, verdict.colour, 18, outline=5)
            yield from pill(
                x, y + grid.span / 2 + 20, verdict.label, 26, Colour.NIGHT, verdict.colour
            )
