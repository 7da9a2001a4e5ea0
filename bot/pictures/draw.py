"""Finished pictures: the bytes, their alt text and a file name."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.pictures import charts
from bot.pictures.collapse import collapse_scene
from bot.pictures.graph import graph_in_words, graph_scene
from bot.pictures.moment import moment_scene
from bot.pictures.quantum import quantum_scene
from bot.pictures.sentences import just_collapsed, last_mover, move_number
from bot.pictures.style import Heading, state_heading
from bot.pictures.ultimate import ultimate_scene
from bot.pictures.words import LONGEST_ALT, alt_text, shortened
from bot.rules import Move, Position, Quantum, Square, Ultimate, history, read_record
from bot.rules.ultimate import SQUARES
from render import Scene, to_gif, to_png

LARGEST_REPLAY = 2_000_000
_MOVE_MS = 800
_CYCLE_MS = 1600
_END_MS = 4000


@dataclass(frozen=True, slots=True)
class Picture:
    data: bytes
    alt: str
    filename: str


def draw_board(
    position: Position, *, selected: Square | None = None, ending: str | None = None
) -> Picture:
    """A position, as its players see it.

    `selected` is a half-made choice: a pair's first square, or any square of a picked board. One
    that could not begin a move is ignored. `ending` is a few words on why a game stopped with
    moves still to play, such as "O resigned"; the picture then invites no move.
    """
    if ending and not position.outcome:
        scene = _grid_scene(position, heading=Heading(None, ending), stopped=True)
        alt = alt_text(position, lead=f"{ending}.", stopped=True)
        return _board_picture(position, scene, alt, "board.png")
    if selected is not None and not _can_select(position, selected):
        selected = None
    if isinstance(position, Quantum) and position.cycle:
        scene = collapse_scene(position)
    else:
        scene = _grid_scene(position, selected)
    return _board_picture(position, scene, alt_text(position, selected), "board.png")


def draw_graph(position: Quantum) -> Picture:
    """The whole entanglement graph, away from the grid."""
    return _board_picture(position, graph_scene(position), graph_in_words(position), "graph.png")


def draw_moment(position: Position, played: Move, better: Move) -> Picture:
    """The position before a move, with that move and a better one. Raises IllegalError."""
    for move in (played, better):
        position.play(move)
    lead = f"{position.turn} played {played} here, and {better} was better."
    scene = moment_scene(position, played, better)
    return _board_picture(position, scene, alt_text(position, lead=lead), "moment.png")


def draw_replay(position: Position, *, ending: str | None = None) -> Picture:
    """The whole game as a looping GIF that pauses at its end. `ending` is as for a board."""
    ending = None if position.outcome else ending
    positions = list(history(position))
    # A game whose every move redraws most of a large grid shows fewer of its positions.
    stride = 1
    while len(data := to_gif(_frames(positions, stride, ending), position.record)) > LARGEST_REPLAY:
        stride += 1
    count = move_number(position)
    lead = f"A replay of {count} move{'s' * (count != 1)}, which ends in this position."
    if ending:
        lead = f"{lead} {ending}."
    return Picture(data, alt_text(position, lead=lead, stopped=bool(ending)), "replay.gif")


def draw_advantage(
    values: Sequence[float],
    moments: Sequence[int],
    *,
    exact: bool,
    numbers: Sequence[int] | None = None,
) -> Picture:
    """`values` run from -1 to 1 for X, in each position. `moments` are indexes into them.

    `numbers` has each position's move number, which a collapse does not advance.
    """
    numbers = numbers or range(len(values))
    if not values or not all(0 <= moment < len(values) for moment in moments):
        raise ValueError("A chart needs at least one value, and a value for every moment.")
    alt = shortened(charts.advantage_in_words(values, numbers, moments, exact), LONGEST_ALT)
    return Picture(
        to_png(charts.advantage_scene(values, numbers, moments, exact)), alt, "advantage.png"
    )


def draw_scores(days: Sequence[charts.Day]) -> Picture:
    """About a fortnight of consecutive dates, with None for a day not played."""
    if not days:
        raise ValueError("A chart needs at least one day.")
    alt = shortened(charts.scores_in_words(days), LONGEST_ALT)
    return Picture(to_png(charts.scores_scene(days)), alt, "scores.png")


def warm_up() -> None:
    """Compile or load the painting loops, so that nobody's move waits for them."""
    draw_board(read_record("quantum3 a1-b2 a1-b2"))


def _board_picture(position: Position, scene: Scene, alt: str, filename: str) -> Picture:
    return Picture(to_png(scene, {"record": position.record}), alt, filename)


def _can_select(position: Position, square: Square) -> bool:
    if isinstance(position, Ultimate):
        return any(square in SQUARES[board] for board in position.lit_boards)
    assert isinstance(position, Quantum)
    return not (position.outcome or position.cycle) and square in position.open_squares


def _grid_scene(
    position: Position,
    selected: Square | None = None,
    heading: Heading | None = None,
    *,
    stopped: bool = False,
) -> Scene:
    if isinstance(position, Ultimate):
        return ultimate_scene(position, selected, heading, stopped=stopped)
    assert isinstance(position, Quantum)
    return quantum_scene(position, selected, heading)


def _frames(
    positions: Sequence[Position], stride: int, ending: str | None
) -> Iterator[tuple[Scene, int]]:
    *earlier, last = positions
    total = move_number(last)
    # An ending takes the last move's heading, so that move gets a frame of its own first.
    for position in (positions if ending else earlier)[::stride]:
        cycle = isinstance(position, Quantum) and position.cycle
        heading = _replay_heading(position, total)
        yield _grid_scene(position, heading=heading), _CYCLE_MS if cycle else _MOVE_MS
    if ending:
        yield _grid_scene(last, heading=Heading(None, ending), stopped=True), _END_MS
    else:
        closing = None if last.outcome else _replay_heading(last, total)
        yield _grid_scene(last, heading=closing), _END_MS


def _replay_heading(position: Position, total: int) -> Heading:
    if not position.moves:
        return state_heading(position, "")
    mover, move, number = last_mover(position), position.moves[-1], move_number(position)
    if just_collapsed(position):
        return Heading(mover, f"chose {move}", f"after move {number} of {total}")
    return Heading(mover, f"played {move}", f"move {number} of {total}")
