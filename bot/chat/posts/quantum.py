"""Quantum's pad and rules."""

from discord import ButtonStyle

from bot.chat.post import Button, Menu, Option, Row, in_rows
from bot.chat.posts.pad import Pad, Taps, taken
from bot.pictures import describe_collapse
from bot.rules import Pair, Quantum, Side, Square, mark_name
from bot.rules.quantum import grid

_LARGEST_BUTTON_GRID = 4
_MENU_LENGTH = 25
_MARKS_IN_AN_OPTION = 10

RULES = """\
## Quantum Tic-Tac-Toe
**Make a whole row, column or diagonal of classical marks to win.**
1. Each move puts one **quantum mark** (X₁, O₂, X₃ …) in two squares at once: it is in \
**superposition**. Any number of quantum marks may share a square.
2. Marks that share a square are **entangled**, because only one of them can end up there.
3. A move that links two squares which are already connected closes a **cycle**. That forces a \
**measurement**: the *other* player chooses which of its two squares the last mark takes, then \
makes their own move.
4. The marks **collapse**. The chosen one becomes **classical** and pushes every other mark in its \
square to its twin square, and so on. Classical marks never move, and their squares are closed.
5. If both sides get a line at once, look at the highest number in each: the lower one wins.
6. A last empty square becomes classical by itself. The game is drawn once every line holds \
classical marks of both sides.

To move, tap two squares, or type `/move` with both, like `a1 c3`. A collapse is one square.
-# The rules follow Allan Goff (American Journal of Physics, 2006), whose game borrows these \
ideas from quantum physics. On 3×3, X can force a win. From 5×5 up, \
good players nearly always draw."""


def pad(position: Quantum, taps: Taps, selected: Square | None) -> Pad:
    if position.cycle:
        return _collapse(position, taps)
    mark = mark_name(position.next_number)
    if selected not in position.open_squares:
        selected = None
    instruction = f"Pick two squares for {mark}."
    if selected:
        instruction = f"{mark} goes in {selected}. Pick its second square."
    if position.size <= _LARGEST_BUTTON_GRID:
        buttons = [_button(position, taps, selected, square) for square in grid(position.size)]
        return Pad(instruction, in_rows(buttons, position.size))
    back = Button("Back", taps.back) if selected else None
    return Pad(instruction, _menus(position, taps, selected), back)


def _collapse(position: Quantum, taps: Taps) -> Pad:
    number, pair = position.cycle[-1]
    choices = (f"> **{square}**: {describe_collapse(position, square)}" for square in pair)
    instruction = "\n".join((f"Choose where {mark_name(number)} collapses.", *choices))
    return Pad(instruction, [[Button(str(square), taps.play(square)) for square in pair]])


def _button(position: Quantum, taps: Taps, selected: Square | None, square: Square) -> Button:
    if number := position.classical_at(square):
        return taken(mark_name(number), taps.select(square), Side.of_move(number))
    if square == selected:
        return Button(str(square), taps.back, ButtonStyle.success)
    return Button(str(square), _tap(taps, selected, square))


def _menus(position: Quantum, taps: Taps, selected: Square | None) -> list[Row]:
    """Whole rows of the grid, as many to a menu as fit."""
    rows_in_a_menu = _MENU_LENGTH // position.size
    groups: dict[int, list[Square]] = {}
    for square in position.open_squares:
        if square != selected:
            groups.setdefault(square.row // rows_in_a_menu, []).append(square)
    return [
        Menu(
            f"{'Second' if selected else 'First'} square: {squares[0]} to {squares[-1]}",
            [Option(str(s), _tap(taps, selected, s), _holdings(position, s)) for s in squares],
        )
        for squares in groups.values()
    ]


def _tap(taps: Taps, selected: Square | None, square: Square) -> str:
    return taps.play(Pair.of(selected, square)) if selected else taps.select(square)


def _holdings(position: Quantum, square: Square) -> str | None:
    marks = position.quantum_at(square)
    shown = " ".join(mark_name(mark.number) for mark in marks[-_MARKS_IN_AN_OPTION:])
    return f"… {shown}" if len(marks) > _MARKS_IN_AN_OPTION else shown or None
