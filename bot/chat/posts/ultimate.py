"""Ultimate's pad and rules."""

from bot.chat.post import Button, in_rows
from bot.chat.posts.pad import Pad, Taps, taken
from bot.rules import Square, Ultimate
from bot.rules.ultimate import BOARD_NAMES, SQUARES, board_of, board_span

RULES = """\
## Ultimate Tic-Tac-Toe
Nine small boards make one big one. **Take three boards in a row to win.**
1. X opens on any square.
2. **Where you play within a small board sends your opponent to the matching board.** Play in \
the top right of any board, and they must reply in the top right board. That board is **lit**.
3. Three in a row takes a small board, and closes it. A full board with no line is closed too, \
and belongs to nobody.
4. Sent to a closed board? That's a **free move**: play in any open board.
5. The game is drawn as soon as neither side can make a line of boards.

Against the computer, a win scores 100, plus 1 for each mark fewer than 40 that you needed. \
A draw scores 50.

To move, tap a square, or type `/move` with its column and row, like `e5`. \
`1` to `9` count across the lit board.
-# Also called super or meta tic-tac-toe. Nobody knows who invented it; Ben Orlin's 2013 post on \
Math with Bad Drawings made it popular. X has a real advantage, but these rules are unsolved."""


def pad(position: Ultimate, taps: Taps, selected: Square | None) -> Pad:
    lit = position.lit_boards
    if len(lit) == 1:
        return _squares(position, taps, lit[0], None)
    if selected and board_of(selected) in lit:
        return _squares(position, taps, board_of(selected), Button("Back", taps.back))
    buttons = [
        Button(board_span(board), tap)
        if board in lit
        else taken(board_span(board), tap, position.owner_of(board))
        for board, tap in enumerate(taps.select(squares[0]) for squares in SQUARES)
    ]
    freedom = "Free move!" if position.moves else "Open anywhere."
    return Pad(f"{freedom} Pick a board, then a square.", in_rows(buttons, 3))


def _squares(position: Ultimate, taps: Taps, board: int, back: Button | None) -> Pad:
    buttons = [
        taken(mark, taps.play(square), mark)
        if (mark := position.mark_at(square))
        else Button(str(square), taps.play(square))
        for square in SQUARES[board]
    ]
    instruction = f"Play in the {BOARD_NAMES[board]} board, {board_span(board)}."
    return Pad(instruction, in_rows(buttons, 3), back)
