"""Makes Quantum's graph and its pad, which is buttons on a small grid and menus on a large one."""

from collections import defaultdict
from functools import partial

from discord import ButtonStyle

from bot.chat.board.pads.pad import Pad, PadTaps, taken
from bot.chat.post import Button, Menu, Option, Row, Sketch, in_rows
from bot.chat.taps import ShowGraph, Tap
from bot.chat.words import labels
from bot.language.families.quantum.graph import key
from bot.language.families.quantum.wording import TAP_AGAIN, square_menu
from bot.language.markup import lines
from bot.pictures.quantum.graph import draw_graph
from bot.rules import Pair, Quantum, Side, Square, mark_name
from bot.rules.quantum import grid

_LARGEST_BUTTON_GRID = 4
_MENU_LENGTH = 25
_MARKS_IN_AN_OPTION = 10


def pad(position: Quantum, taps: PadTaps, selected: Square | None) -> Pad:
    extras = [(labels.GRAPH, ShowGraph)] if position.quantum_marks else []
    if position.cycle:
        buttons = [Button(square, taps.play(square)) for square in map(str, position.legal_moves)]
        return Pad([buttons], extras=extras)
    if position.size <= _LARGEST_BUTTON_GRID:
        buttons = [_button(position, taps, selected, square) for square in grid(position.size)]
        tip = TAP_AGAIN(square=selected) if selected else ""
        return Pad(in_rows(buttons, position.size), extras=extras, tip=tip)
    return Pad(_menus(position, taps, selected), selected is not None, extras)


def graph(position: Quantum, verdict: str) -> Sketch:
    return Sketch(lines(key(position), verdict), partial(draw_graph, position))


def _button(position: Quantum, taps: PadTaps, selected: Square | None, square: Square) -> Button:
    if number := position.classical_at(square):
        return taken(mark_name(number), taps.select(str(square)), Side.of_move(number))
    if square == selected:
        return Button(str(square), taps.deselect, ButtonStyle.success)
    return Button(str(square), _tap(taps, selected, square))


def _menus(position: Quantum, taps: PadTaps, selected: Square | None) -> list[Row]:
    """Return menus of whole rows of the grid, as many to a menu as fit."""
    rows_in_a_menu = _MENU_LENGTH // position.size
    groups: dict[int, list[Square]] = {}
    for square in position.open_squares:
        if square != selected:
            groups.setdefault(square.row // rows_in_a_menu, []).append(square)
    held = defaultdict[Square, list[str]](list)
    for number, pair in position.quantum_marks:
        for square in pair:
            held[square].append(mark_name(number))
    return [
        Menu(
            square_menu(squares[0], squares[-1], selected),
            [Option(str(s), _tap(taps, selected, s), _holdings(held[s])) for s in squares],
        )
        for squares in groups.values()
    ]


def _tap(taps: PadTaps, selected: Square | None, square: Square) -> Tap:
    return taps.play(str(Pair.of(selected, square))) if selected else taps.select(str(square))


def _holdings(marks: list[str]) -> str | None:
    shown = " ".join(marks[-_MARKS_IN_AN_OPTION:])
    return f"… {shown}" if len(marks) > _MARKS_IN_AN_OPTION else shown or None
