"""Gives the sentences about a position of Ultimate."""

from collections.abc import Iterable, Iterator

from bot.language import N_, NP_, _, listed, series
from bot.language.families.base import Detail, Speed, Who, Wording
from bot.language.families.ultimate import faults
from bot.language.families.ultimate.boards import board_name, describe_boards
from bot.language.families.ultimate.guide import GUIDE
from bot.rules import Move, MoveError, Side, Square, Ultimate
from bot.rules.ultimate import PAR_MARKS, board_of, board_span, cell_of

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
_TIPS = (
    # Translators: {board} names both a square within its board, and the board that it sends to.
    NP_("banner", "{other} took a {board} square, so you play in the {board} board."),
    NP_("banner", "Your square picks the board that {other} must play in."),
    NP_("banner", "Three marks in a row take a small board."),
)
_FREE_MOVE = NP_("banner", "Sent to a closed board, you may play in any lit one.")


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

    def tip(self, turns_taken: int, selected: Square | None) -> str:
        position, side = self.position, self.position.turn
        assert side
        if turns_taken == 0:
            return GUIDE.goal()
        if position.free_move:
            return _FREE_MOVE()
        if turns_taken > len(_TIPS):
            return ""
        return _TIPS[turns_taken - 1](other=side.other, board=board_name(position.lit_boards[0]))

    def how_to_type(self) -> str:
        return faults.how_to_type(self.position)

    def explain(self, error: MoveError) -> str:
        return faults.explain(self.position, error)

    def flaw(self, played: Move, better: Move, reply: Move | None) -> str:
        """Name only what the better move would have avoided."""
        side = Side.of_move(self.position.move_number + 1)
        after, instead = self.position.play(played), self.position.play(better)
        if instead.winning_line:
            return _("**{move}** would have won at once.").format(move=better)
        facts = {"other": side.other, "board": board_name(cell_of(*played.squares))}
        if wins := [move for move in after.legal_moves if after.play(move).winning_line]:
            sends = _("It sends {other} to the {board} board, where {other} wins with {square}.")
            frees = _("It gives {other} a free move, and {other} wins with {square}.")
            return (frees if after.free_move else sends).format(square=wins[0], **facts)
        if after.turn and after.free_move and not instead.free_move:
            return _("It gives {other} a free move.").format(**facts)
        if not after.free_move and _can_take(after) and not _can_take(instead):
            gives = _("It sends {other} to the {board} board, which {other} can take.")
            return gives.format(**facts)
        if instead.taken != after.taken == self.position.taken:
            missed = _("It misses the chance to take the {board} board.")
            return missed.format(board=board_name(board_of(*better.squares)))
        return UltimateWording(after).outcome()

    def _speed(self, side: Side) -> Speed:
        return Speed(self.position.mark_count(side), PAR_MARKS, 1)

    def _introduction(self) -> str:
        return _("Ultimate Tic-Tac-Toe, a1 top left to i9 bottom right.")

    def _selection(self, selected: Square) -> str:
        return _("The {board} board is picked.").format(board=board_name(board_of(selected)))

    def _choices(self, detail: Detail) -> Iterator[str]:
        lit = self.position.lit_boards
        if len(lit) == 1:
            yield _("Play in the {board} board: {squares}.").format(
                board=board_name(lit[0]), squares=listed(self.position.legal_moves, "or")
            )
        else:
            yield _("Play in any empty square of any open board.")

    def _threats(self, detail: Detail) -> Iterator[str]:
        position, side = self.position, self.position.turn
        assert side
        if own := self._takers(side, position.lit_boards):
            yield _("{side} can take a board at {squares}.").format(side=side, squares=own)
        if theirs := self._takers(side.other, range(9)):
            threat = _("{side} threatens to take a board at {squares}.")
            yield threat.format(side=side.other, squares=theirs)

    def _takers(self, side: Side, boards: Iterable[int]) -> str:
        return series(square for board in boards for square in self.position.takers(side, board))

    def _marks(self, detail: Detail) -> Iterator[str]:
        return describe_boards(self.position)


def _can_take(position: Ultimate) -> bool:
    side = position.turn
    return side is not None and any(position.takers(side, each) for each in position.lit_boards)
