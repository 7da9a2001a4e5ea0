"""Makes Ultimate's pad: the squares of one board, or on a free move the boards."""

from bot.chat.board.pads.pad import Pad, PadTaps, taken
from bot.chat.post import Button, Row, in_rows
from bot.rules import Square, Ultimate
from bot.rules.ultimate import SQUARES, board_of, board_span


def pad(position: Ultimate, taps: PadTaps, selected: Square | None) -> Pad:
    lit = position.lit_boards
    if len(lit) == 1:
        return Pad(_squares(position, taps, lit[0]))
    if selected:
        return Pad(_squares(position, taps, board_of(selected)), needs_back=True)
    buttons = [
        Button(board_span(board), tap)
        if board in lit
        else taken(board_span(board), tap, position.owner_of(board))
        for board, tap in enumerate(taps.select(str(squares[0])) for squares in SQUARES)
    ]
    return Pad(in_rows(buttons, 3))


def _squares(position: Ultimate, taps: PadTaps, board: int) -> list[Row]:
    buttons = [
        taken(mark, taps.play(str(square)), mark)
        if (mark := position.mark_at(square))
        else Button(str(square), taps.play(str(square)))
        for square in SQUARES[board]
    ]
    return in_rows(buttons, 3)
