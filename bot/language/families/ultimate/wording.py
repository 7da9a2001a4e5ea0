"""Gives the sentences about a position of Ultimate."""

from collections.abc import Iterator

from bot.language import N_, _, listed
from bot.language.families.base import Detail, Speed, Who, Wording
from bot.language.families.ultimate import faults
from bot.language.families.ultimate.boards import board_name, describe_board
from bot.language.families.ultimate.guide import GUIDE
from bot.rules import MoveError, Side, Square, Ultimate
from bot.rules.ultimate import PAR_MARKS, board_of, board_span

_PLAYED = (
    N_("You played {square}."),
    N_("{name} played {square}."),
)
_TOOK = (
    N_("You played {square} and took the {board} board."),
    N_("{name} played {square} and took the {board} board."),
)
_FILLED = (
    N_("You played {square} and filled the {board} board, which goes to neither side."),
    N_("{name} played {square} and filled the {board} board, which goes to neither side."),
)


class UltimateWording(Wording[Ultimate]):
    guide = GUIDE

    def deeds(self, who: Who) -> Iterator[tuple[Side, str]]:
        position = self.position
        played_in_later = set()
        for number in range(position.move_number, 0, -1):
            side, square = Side.of_move(number), position.moves[number - 1]
            board = board_of(square)
            yours, theirs = _PLAYED
            if position.is_closed(board) and board not in played_in_later:
                yours, theirs = _TOOK if position.owner_of(board) else _FILLED
            played_in_later.add(board)
            name = who(side)
            deed = yours if name is None else theirs
            yield side, deed(name=name, square=square, board=board_name(board))

    def outcome(self) -> str:
        if self.position.outcome is None:
            return ""
        if line := self.position.winning_line:
            return _("{side} took three boards in a row: {boards}.").format(
                side=self.position.outcome.winner, boards=listed(map(board_name, line))
            )
        return _("Neither side can make a line of boards any more.")

    def instruction(self, selected: Square | None = None) -> str:
        lit = self.position.lit_boards
        if selected and self.position.can_select(selected):
            lit = (board_of(selected),)
        if len(lit) == 1:
            return _("Play in the {board} board, {span}.").format(
                board=board_name(lit[0]), span=board_span(lit[0])
            )
        if self.position.moves:
            return _("Free move! Pick a board, then a square.")
        # Translators: the first move of the game may be on any square.
        return _("Open anywhere. Pick a board, then a square.")

    def how_to_type(self) -> str:
        return faults.how_to_type(self.position)

    def explain(self, error: MoveError) -> str:
        return faults.explain(self.position, error)

    def _speed(self, side: Side) -> Speed:
        return Speed(self.position.mark_count(side), PAR_MARKS, 1)

    def _introduction(self) -> str:
        return _("Ultimate Tic-Tac-Toe, a1 top left to i9 bottom right.")

    def _selection(self, selected: Square) -> str:
        return _("The {board} board is picked.").format(board=board_name(board_of(selected)))

    def _turn(self, detail: Detail) -> Iterator[str]:
        side, lit = self.position.turn, self.position.lit_boards
        if len(lit) == 1:
            yield _("{side} to move in the {board} board: {squares}.").format(
                side=side, board=board_name(lit[0]), squares=listed(self.position.legal_moves, "or")
            )
        elif len(lit) == 9 or detail < Detail.SHORT:
            yield _("{side} to move, in any empty square of any open board.").format(side=side)
        else:
            # Translators: {boards} is a list, like "top, left or centre".
            yield _("{side} has a free move, in any empty square of the {boards} board.").format(
                side=side, boards=listed(map(board_name, lit), "or")
            )

    def _marks(self, detail: Detail) -> Iterator[str]:
        cells = self.position.cells
        for board in range(9):
            yield describe_board(board, cells(Side.X, board), cells(Side.O, board), detail)
