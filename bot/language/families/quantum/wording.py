"""Gives the sentences about a position of Quantum."""

from collections.abc import Callable, Iterable, Iterator

from bot.language import N_, NP_, _, clauses, listed, pgettext, series
from bot.language.families.base import Detail, Speed, Who, Wording
from bot.language.families.quantum import faults
from bot.language.families.quantum.chains import describe_chain
from bot.language.families.quantum.guide import GUIDE
from bot.language.families.quantum.outcomes import (
    describe_collapse,
    describe_outcome,
    line_name,
    placed_mark,
)
from bot.language.pictures import MARK, Caption
from bot.rules import Move, MoveError, Pair, Quantum, Side, Square, mark_name
from bot.rules.daily import POINTS_FOR_A_SPARE_MARK, marks_used, most_marks
from bot.rules.quantum import grid, grid_lines

_PUT = (
    N_("You put {mark} in {first} and {second}."),
    N_("{name} put {mark} in {first} and {second}."),
)
_CLOSED = (
    N_("You put {mark} in {first} and {second}, closing a cycle."),
    N_("{name} put {mark} in {first} and {second}, closing a cycle."),
)
_COLLAPSED = N_("You collapsed {mark} into {square}."), N_("{name} collapsed {mark} into {square}.")
TAP_AGAIN = N_("Tap {square} again to take it back.")
BOTH_SQUARES = NP_("menu", "Pick two squares")
_MARK_TIP = NP_("banner", "A mark goes in two squares, and ends up in only one.")
_CYCLE_TIP = NP_("banner", "When links form a cycle, its marks collapse into one square each.")
_COLLAPSE_TIP = NP_("banner", "A cycle! You choose the square that {mark} collapses into.")
_CLASSICAL_TIP = NP_("banner", "Large marks are classical, and stay. A line of them wins.")


def square_menu(first_row: int, last_row: int, selected: Square | None) -> str:
    """Name a menu of the squares in those rows, which count from 0."""
    rows = pgettext("menu", "row {first}")
    if first_row != last_row:
        rows = pgettext("menu", "rows {first}–{last}")
    rows = rows.format(first=first_row + 1, last=last_row + 1)
    if selected:
        return pgettext("menu", "Second square: {rows}").format(rows=rows)
    return pgettext("menu", "First square: {rows}").format(rows=rows)


class QuantumWording(Wording[Quantum]):
    guide = GUIDE

    def title(self) -> str:
        return _("Quantum {size}×{size}").format(size=self.position.size)

    def deeds(self, who: Who) -> Iterator[tuple[Side, str]]:
        number, closed_cycle = self.position.move_number, bool(self.position.cycle)
        for move in reversed(self.position.moves):
            side, mark = Side.of_move(number), mark_name(number)
            if isinstance(move, Pair):
                (yours, theirs), squares = _CLOSED if closed_cycle else _PUT, move._asdict()
                number -= 1
            else:
                (yours, theirs), squares = _COLLAPSED, {"square": move}
                side = side.other
            closed_cycle = isinstance(move, Square)
            name = who(side)
            deed = yours if name is None else theirs
            yield side, deed(name=name, mark=mark, **squares)

    def outcome(self) -> str:
        return describe_outcome(self.position)

    def instruction(self, selected: Square | None = None) -> str:
        position = self.position
        if position.cycle:
            number, pair = position.cycle[-1]
            choose = _("Choose where {mark} collapses.").format(mark=mark_name(number))
            choices = (f"> **{square}**: {describe_collapse(position, square)}" for square in pair)
            return "\n".join((choose, *choices))
        mark = mark_name(position.next_number)
        if selected and position.can_select(selected):
            pick = _("{mark} goes in {square}. Pick its second square.")
            return pick.format(mark=mark, square=selected)
        return _("Pick two squares for {mark}.").format(mark=mark)

    def tip(self, turns_taken: int, selected: Square | None) -> str:
        position = self.position
        if position.cycle:
            return _COLLAPSE_TIP(mark=mark_name(position.cycle[-1].number))
        if any(isinstance(move, Square) for move in position.moves[-2:]):
            return _CLASSICAL_TIP()
        if turns_taken == 0:
            return _MARK_TIP() if selected else GUIDE.goal()
        return {1: _MARK_TIP, 2: _CYCLE_TIP}[turns_taken]() if turns_taken <= 2 else ""

    def how_to_type(self) -> str:
        return faults.how_to_type(self.position)

    def explain(self, error: MoveError) -> str:
        return faults.explain(self.position, error)

    def step_heading(self, total: int) -> str:
        if not self.position.just_collapsed:
            return super().step_heading(total)
        return _("**After move {number} of {total}.**").format(
            number=self.position.move_number, total=total
        )

    def review_move(self, move: Move, name: str) -> str:
        if not self.position.cycle:
            return super().review_move(move, name)
        # Translators: {square} is where the player chose to collapse a cycle.
        return _("After move {number}: {name} chose **{square}**.").format(
            number=self.position.move_number, name=name, square=move
        )

    def flaw(self, played: Move, better: Move, reply: Move | None) -> str:
        position, side = self.position, Side.of_move(self.position.next_number)
        after, other = position.play(played), side.other
        if _is_won(position.play(better), side):
            return _("**{move}** would have won at once.").format(move=better)
        choices = after.legal_moves if after.cycle else ()
        if fatal := [square for square in choices if _is_won(after.play(square), other)]:
            closes = _("It closes a cycle, and {other} wins by choosing {square}.")
            return closes.format(other=other, square=fatal[0])
        if after.turn is other and isinstance(reply, Pair) and _is_won(after.play(reply), other):
            allows = _("It lets {other} play {move}, which wins however it collapses.")
            return allows.format(other=other, move=reply)
        if after.cycle and not position.play(better).cycle:
            return _("It closes a cycle, so {other} chooses how it collapses.").format(other=other)
        return describe_outcome(after)

    def workings(self, move: Move) -> str:
        return describe_chain(self.position, move) if isinstance(move, Square) else ""

    def replay_caption(self, total: int) -> Caption:
        if not (square := self.position.just_collapsed):
            return super().replay_caption(total)
        note = pgettext("picture", "after move {number} of {total}")
        return Caption(
            pgettext("picture", "{side} chose {square}").format(side=MARK, square=square),
            note.format(number=self.position.move_number, total=total),
        )

    def _speed(self, side: Side) -> Speed:
        position = self.position
        return Speed(marks_used(position, side), most_marks(position), POINTS_FOR_A_SPARE_MARK)

    def _introduction(self) -> str:
        corner = grid(self.position.size)[-1]
        return _("Quantum Tic-Tac-Toe, a1 top left to {corner} bottom right.").format(corner=corner)

    def _selection(self, selected: Square) -> str:
        return _("{square} is picked as the first square.").format(square=selected)

    def _choices(self, detail: Detail) -> Iterator[str]:
        position, mark = self.position, mark_name(self.position.next_number)
        if position.cycle:
            yield from self._collapses(detail)
        elif detail < Detail.FULL or not any(position.classical):
            yield _("Put {mark} in any two squares with no classical mark.").format(mark=mark)
        else:
            squares = series(position.open_squares)
            yield _("Put {mark} in any two of {squares}.").format(mark=mark, squares=squares)

    def _threats(self, detail: Detail) -> Iterator[str]:
        position = self.position
        if detail is Detail.BARE or not any(position.classical):
            return
        for line in grid_lines(position.size):
            numbers = [*map(position.classical_at, line)]
            if numbers.count(0) == 1 and len({number % 2 for number in numbers if number}) == 1:
                yield _("{side} needs only {square} to complete {line}.").format(
                    side=Side.of_move(max(numbers)),
                    square=line[numbers.index(0)],
                    line=line_name(line),
                )

    def _collapses(self, detail: Detail) -> Iterator[str]:
        position = self.position
        if detail >= Detail.SHORT:
            marks = listed(mark_name(mark.number) for mark in position.cycle)
            yield _("The cycle is {marks}.").format(marks=marks)
        pair = position.cycle[-1].pair
        yield self.how_to_type()
        most_named = {Detail.FULL: position.size**2, Detail.SHORT: 8}.get(detail, 0)
        yield from (describe_collapse(position, square, most_named) for square in pair)

    def _marks(self, detail: Detail) -> Iterator[str]:
        yield self._classical_marks(detail)
        yield self._quantum_marks(detail)

    def _classical_marks(self, detail: Detail) -> str:
        squares = zip(self.position.classical, grid(self.position.size), strict=True)
        held = [(number, square) for number, square in squares if number]
        if not held:
            return _("No classical marks.")
        if detail >= Detail.SHORT:
            marks = series(placed_mark(number, square) for number, square in held)
        else:
            marks = " ".join(f"{mark_name(number)} {square}" for number, square in held)
        return _("Classical marks: {marks}.").format(marks=marks)

    def _quantum_marks(self, detail: Detail) -> str:
        if not self.position.quantum_marks:
            return _("No quantum marks.")
        forms: dict[Detail, tuple[str, Callable[[Iterable[str]], str]]] = {
            Detail.FULL: (pgettext("list item", "{mark} in {first} and {second}"), clauses),
            Detail.SHORT: ("{mark} {first} {second}", series),
            Detail.TERSE: ("{mark} {first} {second}", " ".join),
            Detail.BARE: ("{mark} {first}{second}", " ".join),
        }
        item, joined = forms[detail]
        marks = joined(
            item.format(mark=mark_name(number), first=first, second=second)
            for number, (first, second) in self.position.quantum_marks
        )
        return _("Quantum marks: {marks}.").format(marks=marks)


def _is_won(position: Quantum, side: Side) -> bool:
    """Tell whether that side has won, or will whichever way the cycle collapses."""
    if position.cycle:
        return all(_is_won(position.play(square), side) for square in position.legal_moves)
    return position.outcome is not None and position.outcome.winner is side
