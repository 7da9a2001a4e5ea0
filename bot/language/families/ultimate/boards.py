"""Names the nine small boards, and says what each holds."""

from collections.abc import Iterator
from functools import lru_cache

from bot.language import _, capitalised, clauses, current, pgettext, series
from bot.rules import Side, Ultimate
from bot.rules.ultimate import FULL, HAS_LINE, MEMBERS, SQUARES, board_of


def board_name(board: int) -> str:
    return (
        # Translators: these nine fill {board} in other messages, as in "the {board} board".
        # They also name a square within its board, so choose forms that need no inflecting.
        pgettext("board", "top left"),
        pgettext("board", "top"),
        pgettext("board", "top right"),
        pgettext("board", "left"),
        pgettext("board", "centre"),
        pgettext("board", "right"),
        pgettext("board", "bottom left"),
        pgettext("board", "bottom"),
        pgettext("board", "bottom right"),
    )[board]


def describe_boards(position: Ultimate) -> Iterator[str]:
    """Describe each small board that has a mark in it."""
    for board in range(9):
        crosses, noughts = (position.cells(side, board) for side in Side)
        if crosses | noughts:
            yield _describe_board(board, crosses, noughts, current())
    if len({*map(board_of, position.moves)}) < 9:
        yield _("The other boards are empty.") if position.moves else _("The grid is empty.")


@lru_cache(maxsize=4096)
def _describe_board(board: int, crosses: int, noughts: int, _language: str) -> str:
    """Describe a small board. This is cached, because a move changes only one of the nine."""
    contents = _contents(board, crosses, noughts)
    # Translators: "Top left: taken by X." The capital is added.
    return capitalised(_("{board}: {contents}.").format(board=board_name(board), contents=contents))


def _contents(board: int, crosses: int, noughts: int) -> str:
    if HAS_LINE[crosses] or HAS_LINE[noughts]:
        owner = Side.X if HAS_LINE[crosses] else Side.O
        return pgettext("a board's contents", "taken by {side}").format(side=owner)
    if crosses | noughts == FULL:
        return pgettext("a board's contents", "full, and drawn")
    held = pgettext("a board's contents", "{side} in {squares}")
    return clauses(
        held.format(side=side, squares=series(SQUARES[board][cell] for cell in MEMBERS[cells]))
        for side, cells in ((Side.X, crosses), (Side.O, noughts))
        if cells
    )
