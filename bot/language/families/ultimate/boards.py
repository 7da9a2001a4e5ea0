"""Names the nine small boards, and says what each holds."""

from functools import lru_cache

from bot.language import _, capitalised, clauses, current, pgettext, series
from bot.language.families.base import Detail
from bot.rules import Side
from bot.rules.ultimate import FULL, HAS_LINE, MEMBERS, SQUARES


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


def describe_board(board: int, crosses: int, noughts: int, detail: Detail) -> str:
    """`crosses` and `noughts` are masks of its cells."""
    return _describe_board(board, crosses, noughts, detail, current())


@lru_cache(maxsize=4096)
def _describe_board(board: int, crosses: int, noughts: int, detail: Detail, _language: str) -> str:
    """Describe a small board. This is cached, because a move changes only one of the nine."""
    if detail >= Detail.SHORT:
        # Translators: "Top left board, a1 to c3: X in a1; empty b1, c1." The capital is added.
        entry = _("{board} board, {first} to {last}: {contents}.")
    else:
        # Translators: the same where room is short: "Top left: taken by X."
        entry = _("{board}: {contents}.")
    first, *_others, last = SQUARES[board]
    contents = _contents(board, crosses, noughts, detail)
    text = entry.format(board=board_name(board), first=first, last=last, contents=contents)
    return capitalised(text)


def _contents(board: int, crosses: int, noughts: int, detail: Detail) -> str:
    def named(cells: int) -> str:
        return series(SQUARES[board][cell] for cell in MEMBERS[cells])

    empty = FULL & ~(crosses | noughts)
    if HAS_LINE[crosses] or HAS_LINE[noughts]:
        owner = Side.X if HAS_LINE[crosses] else Side.O
        return pgettext("a board's contents", "taken by {side}").format(side=owner)
    if empty == FULL:
        return pgettext("a board's contents", "empty")
    if not empty:
        return pgettext("a board's contents", "full, and drawn")
    held = pgettext("a board's contents", "{side} in {squares}")
    groups = [
        held.format(side=side, squares=named(cells))
        for side, cells in ((Side.X, crosses), (Side.O, noughts))
        if cells
    ]
    if detail is Detail.FULL:
        vacant = pgettext("a board's contents", "empty {squares}")
        groups.append(vacant.format(squares=named(empty)))
    return clauses(groups)
