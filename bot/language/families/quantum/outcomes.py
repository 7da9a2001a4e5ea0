"""Says how a game of Quantum ended, and what a collapse would lead to."""

from collections.abc import Iterator, Sequence

from bot.language import _, counted, listed, pgettext, series
from bot.language.markup import sentences
from bot.rules import Quantum, Reason, Side, Square, mark_name
from bot.rules.quantum import Line


def describe_outcome(position: Quantum) -> str:
    """Say how the game ended, or nothing while it goes on."""
    if position.outcome is None:
        return ""
    if position.outcome.reason is Reason.NO_LINE_LEFT:
        why = _("Every line holds classical marks of both sides, so neither can win.")
    elif position.outcome.reason is Reason.LINE:
        # Translators: {lines} is one or more of "row 1", "column b" and "the diagonal from…".
        why = _("{side} completed {lines}.").format(
            side=position.outcome.winner,
            lines=listed(line_name(line.squares) for line in position.lines),
        )
    else:
        why = _earlier_line(*position.deciding_lines)
    if position.last_square is None:
        return why
    filled = _("Only {square} was left, so it became {mark}.").format(
        square=position.last_square, mark=mark_name(position.size**2)
    )
    return sentences(filled, why)


def describe_collapse(position: Quantum, square: Square, most_named: int = 6) -> str:
    """Say in one line what collapsing into `square` would leave.

    Raises IllegalError. If more than `most_named` marks would become classical, they are summed up
    by side.
    """
    after = position.play(square)
    *pushed, (closing, _square) = sorted(
        (after.classical_at(each), each)
        for each in position.open_squares
        if after.classical_at(each) and each != after.last_square
    )
    if len(pushed) < most_named:
        others = [placed_mark(number, each) for number, each in pushed]
    else:
        others = list(_squares_gained(pushed, most_named))
    # Translators: what choosing {square} would do. {others} lists items like "O₂ in b2".
    leaves = _("{mark} in {square} leaves {others}.").format(
        mark=mark_name(closing), square=square, others=listed(others)
    )
    return sentences(leaves, *_consequences(after))


def placed_mark(number: int, square: Square) -> str:
    return pgettext("list item", "{mark} in {square}").format(mark=mark_name(number), square=square)


def _squares_gained(pushed: list[tuple[int, Square]], most_named: int) -> Iterator[str]:
    for side in Side:
        squares = sorted(square for number, square in pushed if Side.of_move(number) is side)
        if len(squares) > max(1, most_named):
            # Translators: an item of {others}, in "{mark} in {square} leaves {others}."
            yield counted(
                "{side} in {count} more square",
                "{side} in {count} more squares",
                len(squares),
                side=side,
            )
        elif squares:
            named = series(squares)
            yield pgettext("list item", "{side} in {squares}").format(side=side, squares=named)


def _consequences(after: Quantum) -> Iterator[str]:
    if after.last_square:
        yield _("Then {square} becomes {mark}.").format(
            square=after.last_square, mark=mark_name(after.size**2)
        )
    if after.outcome is None:
        return
    if after.outcome.winner is None:
        yield _("The game is drawn.")
    elif after.outcome.reason is Reason.LINE:
        yield _("{side} wins with {line}.").format(
            side=after.outcome.winner, line=line_name(after.lines[0].squares)
        )
    else:
        won, lost = after.deciding_lines
        # Translators: {lower} and {higher} are the highest numbers in the two lines.
        yield _("Both get a line, and {side} wins, {lower} against {higher}.").format(
            side=won.side, lower=won.highest, higher=lost.highest
        )


def _earlier_line(won: Line, lost: Line) -> str:
    return _(
        "Both sides have a line: {winner} has {winning_line}, whose highest number is {lower}, "
        "and {loser} has {losing_line}, whose highest is {higher}. "
        "The lower number wins it for {winner}."
    ).format(
        winner=won.side,
        winning_line=line_name(won.squares),
        lower=won.highest,
        loser=lost.side,
        losing_line=line_name(lost.squares),
        higher=lost.highest,
    )


def line_name(squares: Sequence[Square]) -> str:
    first, last = squares[0], squares[-1]
    if first.row == last.row:
        # Translators: the three kinds of line are always the object of a sentence.
        return pgettext("line", "row {number}").format(number=first.row + 1)
    if first.column == last.column:
        return pgettext("line", "column {letter}").format(letter=first.letter)
    return pgettext("line", "the diagonal from {first} to {last}").format(first=first, last=last)
