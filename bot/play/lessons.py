"""Short lessons, played on real positions. A lesson keeps no state: its step is in its buttons."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from bot.pictures import describe_outcome
from bot.rules import Move, Pair, Position, Quantum, Side, Square, Ultimate, read_record
from bot.rules.ultimate import BOARD_NAMES, board_of, cell_of

P = TypeVar("P", bound=Position)

_CENTRE = 4


@dataclass(frozen=True)
class Step(Generic[P]):
    title: str
    record: str
    task: str
    fault_in: Callable[[P], str | None]
    """Given the position after an answer, says what is wrong with it, if anything."""
    moral: str

    @property
    def position(self) -> Position:
        return read_record(self.record)

    def judge(self, move: Move) -> str | None:
        after: Any = self.position.play(move)
        return self.fault_in(after)


def _sent_to(after: Ultimate) -> str:
    square = after.moves[-1]
    place = BOARD_NAMES[cell_of(square)]
    return f"{square} is the {place} square of its board, so it sends O to the {place} board"


def _misses_the_centre(after: Ultimate) -> str | None:
    if after.lit_boards == (_CENTRE,):
        return None
    return f"{_sent_to(after)}. To send O to the centre board, play in a centre square."


def _takes_no_board(clue: str) -> Callable[[Ultimate], str | None]:
    def fault_in(after: Ultimate) -> str | None:
        square = after.moves[-1]
        if after.owner_of(board_of(square)):
            return None
        return f"{square} doesn't make three X's in a line inside its board. {clue}"

    return fault_in


def _gives_a_board_away(after: Ultimate) -> str | None:
    for reply in after.legal_moves:
        if after.play(reply).owner_of(board_of(reply)):
            return f"{_sent_to(after)}, which O then takes with {reply}. Send O somewhere safer."
    return None


def _is_not_entangled(after: Quantum) -> str | None:
    *_, earlier, latest = after.quantum_marks
    shared = set(earlier.pair) & set(latest.pair)
    if len(shared) == 1:
        return None
    one, another = earlier.pair
    if shared:
        return f"That shares both squares, which we'll come to next. Use just {one} or {another}."
    return f"X₃ in {latest.pair} shares no square with O₂. Make {one} or {another} one of yours."


def _closes_no_cycle(after: Quantum) -> str | None:
    if after.cycle:
        return None
    pair = after.moves[-1]
    assert isinstance(pair, Pair)
    return (
        f"{pair.first} and {pair.second} weren't connected before, so that makes no loop. "
        "Follow the links: a1 to b1, and b1 to b2. Now join the two ends."
    )


def _loses_for(side: Side) -> Callable[[Quantum], str | None]:
    def fault_in(after: Quantum) -> str | None:
        if after.outcome is None or after.outcome.winner is not side.other:
            return None
        square = after.moves[-1]
        assert isinstance(square, Square)
        return f"Choosing {square} loses. {describe_outcome(after)} Try the other square."

    return fault_in


LESSONS: dict[str, list[Step[Any]]] = {
    "ultimate": [
        Step(
            "Sending",
            "ultimate e5 d4",
            "The grid is nine small boards, and you must play in the **lit** one. O played in the "
            "*top left* square of a board, which sent you to the *top left* board.\n"
            "**You are X. Send O to the centre board.**",
            _misses_the_centre,
            "A centre square sends O to the centre board. Every move picks where the reply goes.",
        ),
        Step(
            "Taking a board",
            "ultimate g4 c2 i6 i8",
            "Three in a row inside a small board takes it, as in ordinary tic-tac-toe.\n"
            "**Take the lit board.**",
            _takes_no_board("You have g4 and i6: what lies between them?"),
            "That board is yours, and closed: nobody plays there again.",
        ),
        Step(
            "Looking ahead",
            "ultimate i3 g7 b2 f4 h2 d4 b3 d9 c9 g9 b9 d8",
            "O has two in a row in some boards, and would love to be sent there.\n"
            "**Find a move after which O can't take a board.**",
            _gives_a_board_away,
            "Safe. Before each move, look at the board that it sends your opponent to.",
        ),
        Step(
            "The free move",
            "ultimate d4 c1 g1 b1 f3 h7 d1 a1",
            "O's last move sent you to the top left board, but that one is closed. So you have a "
            "**free move**, in any open board: tap a board, then a square.\n"
            "**Use it to take a board.**",
            _takes_no_board("Look at your two marks in the top board, d1–f3."),
            "Free moves are strong, so think twice before you give one away.",
        ),
        Step(
            "Winning",
            "ultimate c4 g2 b4 d2 a4 c2 h4 e2 f4 i2 g4 b2 d4 a2 i4 h2",
            "Three *boards* in a row win the game. You have the left and the right.\n"
            "**Win the game.**",
            _takes_no_board("You have d4 and f4, and the centre board would finish your row."),
            "Three boards in a row. That's the whole game!",
        ),
    ],
    "quantum": [
        Step(
            "Superposition",
            "quantum3",
            "A quantum mark goes in **two squares at once**. It's in *superposition*: it will end "
            "up in just one of them, but nobody knows which yet.\n"
            "**You are X. Tap any two squares.**",
            lambda after: None,
            "X₁ is now in both squares. The link joins the twins, and the 1 is the move's number.",
        ),
        Step(
            "Entanglement",
            "quantum3 a1-a2 b2-c3",
            "Quantum marks can share a square, but only one of them can end up there.\n"
            "**Place X₃ so that it shares one square with O₂.**",
            _is_not_entangled,
            "They are *entangled*: if one ends up in the shared square, the other is pushed out "
            "to its twin square.",
        ),
        Step(
            "Closing a cycle",
            "quantum3 a1-b1 b1-b2",
            "Each mark links its two squares. When the links form a loop, that's a *cycle*.\n"
            "**Place X₃ to close a cycle.**",
            _closes_no_cycle,
            "A cycle can settle in only two ways, shown below the grid. That forces a "
            "*measurement*, and **your opponent** chooses which way.",
        ),
        Step(
            "Choosing a collapse",
            "quantum3 a1-b1 b1-b2 b2-c3 b3-c3 c2-c3 a1-b2",
            "This time O closed the cycle, so you choose where O₆ goes. The marks *collapse*: each "
            "pushes the others out of its square and becomes **classical**. Three classical marks "
            "in a line win. The small grids show what each choice leaves.\n"
            "**Choose the collapse that doesn't lose.**",
            _loses_for(Side.X),
            "The large marks are classical, and never move again. After choosing a collapse, "
            "you also make the next move.",
        ),
        Step(
            "When both have a line",
            "quantum3 a1-b2 c1-b2 a2-b2 b2-c2 b2-a3 b2-c3 a1-b2",
            "One collapse can give both sides a line. Then look at the highest number in each "
            "line: **the lower one wins**, because that line was complete first.\n"
            "**Now you are O. Choose the collapse that wins for you.**",
            _loses_for(Side.O),
            "O's line was complete at move 6, and X's at move 7, so O wins. That's the whole game!",
        ),
    ],
}
