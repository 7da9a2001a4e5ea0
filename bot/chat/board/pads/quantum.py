"""Makes Quantum's graph and its pad, which is buttons on a small grid and menus on a large one."""

from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from itertools import groupby

from discord import ButtonStyle

from bot.chat.board.pads.pad import Pad, PadState, PadTaps
from bot.chat.post import Button, Menu, Option, Row, Sketch, in_rows
from bot.chat.taps import ShowGraph, Tap
from bot.chat.words import labels
from bot.language.families.quantum.graph import key
from bot.language.families.quantum.wording import BOTH_SQUARES, TAP_AGAIN, square_menu
from bot.language.markup import lines
from bot.pictures.quantum.graph import draw_graph
from bot.rules import Pair, Quantum, Side, Square, mark_name
from bot.rules.quantum import grid

_LARGEST_BUTTON_GRID = 4
_MENU_LENGTH = 25
_MARKS_IN_AN_OPTION = 10


def pad(position: Quantum, taps: PadTaps, state: PadState) -> Pad:
    size, selected, tip = position.size, state.selected, ""
    rows: list[Row]
    if position.cycle:
        rows = [[Button(square, taps.play(square)) for square in map(str, position.legal_moves)]]
    elif size <= _LARGEST_BUTTON_GRID:
        rows = in_rows([_button(position, taps, state, square) for square in grid(size)], size)
        tip = TAP_AGAIN(square=selected) if selected else ""
    else:
        rows = _menus(position, taps, selected)
    # In a game on 5×5, only a menu that an earlier release posted can select one square.
    has_back = size**2 > _MENU_LENGTH or (size > _LARGEST_BUTTON_GRID and selected is not None)
    return Pad(rows, has_back, [(labels.GRAPH, ShowGraph)], size == _LARGEST_BUTTON_GRID, tip)


def graph(position: Quantum, verdict: str) -> Sketch:
    return Sketch(lines(key(position), verdict), partial(draw_graph, position))


def _button(position: Quantum, taps: PadTaps, state: PadState, square: Square) -> Button:
    if number := position.classical_at(square):
        tap = taps.select(str(square))
        return state.taken(mark_name(number), square, tap, Side.of_move(number))
    if square == state.selected:
        return Button(str(square), taps.deselect, ButtonStyle.success)
    return Button(str(square), _tap(taps, state.selected, square))


def _menus(position: Quantum, taps: PadTaps, selected: Square | None) -> list[Row]:
    """Return one menu for both squares if all fit, or else menus of whole rows of the grid."""
    held = defaultdict[Square, list[str]](list)
    for number, pair in position.quantum_marks:
        for square in pair:
            held[square].append(mark_name(number))

    def options(squares: Iterable[Square]) -> list[Option]:
        return [Option(str(s), _tap(taps, selected, s), _holdings(held[s])) for s in squares]

    squares = [square for square in position.open_squares if square != selected]
    if not (selected or taps.shows_first_half) and len(squares) <= _MENU_LENGTH:
        return [Menu(BOTH_SQUARES(), options(squares), picks=2)]
    rows_in_a_menu = _MENU_LENGTH // position.size
    bands = ([*band] for _, band in groupby(squares, lambda each: each.row // rows_in_a_menu))
    return [Menu(square_menu(band[0].row, band[-1].row, selected), options(band)) for band in bands]


def _tap(taps: PadTaps, selected: Square | None, square: Square) -> Tap:
    return taps.play(str(Pair.of(selected, square))) if selected else taps.select(str(square))


def _holdings(marks: list[str]) -> str | None:
    shown = " ".join(marks[-_MARKS_IN_AN_OPTION:])
    return f"… {shown}" if len(marks) > _MARKS_IN_AN_OPTION else shown or None
