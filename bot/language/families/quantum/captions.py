"""Holds the words drawn in Quantum's boards."""

from bot.language import pgettext, pictures
from bot.rules import Quantum, Reason, Square, mark_name


def choosing(position: Quantum) -> pictures.Caption:
    """Caption a cycle that awaits its collapse."""
    number, (first, second) = position.cycle[-1]
    note = pgettext("picture", "cycle: {mark} into {first} or {second}")
    return pictures.Caption(
        pgettext("picture", "{side} to choose").format(side=pictures.MARK),
        note.format(mark=mark_name(number), first=first, second=second),
    )


def choice(position: Quantum, square: Square) -> str:
    """Word what stands above the preview of a collapse."""
    mark = mark_name(position.cycle[-1].number)
    return pgettext("picture", "{mark} in {square}").format(mark=mark, square=square)


def result(after: Quantum) -> str:
    """Say what a previewed collapse leads to."""
    if after.outcome is None:
        return pgettext("picture", "play goes on")
    return pictures.result(after.outcome, mark=str(after.outcome.winner))


def note(position: Quantum, selected: Square | None) -> str:
    """Word the note beside the heading, when there is no cycle."""
    if position.outcome is None:
        note = pgettext("picture", "{mark} goes in two squares")
        if selected:
            note = pgettext("picture", "{mark} in {square} and one more")
        return note.format(mark=mark_name(position.next_number), square=selected)
    if position.outcome.reason is Reason.EARLIER_LINE:
        won, lost = position.deciding_lines
        note = pgettext("picture", "both have a line: {lower} came before {higher}")
        return note.format(lower=won.highest, higher=lost.highest)
    if position.last_square:
        note = pgettext("picture", "the last square became {mark}")
        return note.format(mark=mark_name(position.size**2))
    if position.outcome.winner:
        return pgettext("picture", "a whole line")
    return pgettext("picture", "every line is blocked")
