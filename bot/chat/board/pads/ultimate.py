"""Makes Ultimate's pad: the squares of one board, or on a free move the boards."""

from dataclasses import replace

from bot.chat.board.pads.pad import Pad, PadState, PadTaps
from bot.chat.post import Button, in_rows
from bot.rules import Ultimate
from bot.rules.ultimate import SQUARES, board_of, board_span


def pad(position: Ultimate, taps: PadTaps, state: PadState) -> Pad:
    lit = (board_of(state.selected),) if state.selected else position.lit_boards
    if len(lit) == 1:
        buttons = _squares(position, taps, state, lit[0])
    else:
        buttons = [_board(position, taps, state, board) for board in range(9)]
    return Pad(in_rows(buttons, 3), has_back=True)


def _board(position: Ultimate, taps: PadTaps, state: PadState, board: int) -> Button:
    span, tap = board_span(board), taps.select(str(SQUARES[board][0]))
    if not position.is_closed(board):
        return Button(span, tap)
    owner = position.owner_of(board)
    closed = state.taken(owner or "=", span, tap, owner)
    return closed if state.is_in_words else replace(closed, label=span)


def _squares(position: Ultimate, taps: PadTaps, state: PadState, board: int) -> list[Button]:
    return [
        state.taken(mark, square, taps.play(str(square)), mark)
        if (mark := position.mark_at(square))
        else Button(str(square), taps.play(str(square)))
        for square in SQUARES[board]
    ]
