"""Says why a move in Quantum was not accepted, and what would work."""

from bot.language import N_, Phrase, _
from bot.language.markup import sentences
from bot.rules import MoveError, Quantum, mark_name
from bot.rules.errors import Fault
from bot.rules.quantum import QuantumFault

_FAULTS: dict[Fault, Phrase] = {
    QuantumFault.TOO_MANY_SQUARES: N_("That is more than two squares."),
    QuantumFault.DOUBTFUL_DIGITS: N_("{number} can be read in more than one way."),
    QuantumFault.NO_SUCH_NUMBER: N_("The squares are numbered 1 to {last}."),
    QuantumFault.ONE_SQUARE: N_("A quantum mark needs a second square as well as {square}."),
    QuantumFault.SAME_SQUARE: N_("A quantum mark needs two different squares."),
    QuantumFault.CLASSICAL_SQUARE: N_("{square} already holds the classical mark {mark}."),
    QuantumFault.COLLAPSE_FIRST: N_("The cycle must collapse before the next move."),
    QuantumFault.NOT_A_CANDIDATE: N_("{mark} isn't in {square}."),
}


def explain(position: Quantum, error: MoveError) -> str:
    return sentences(_FAULTS[error.fault](**error.facts), how_to_type(position))


def how_to_type(position: Quantum) -> str:
    if position.cycle:
        number, (first, second) = position.cycle[-1]
        return _("Choose where {mark} collapses: {first} or {second}.").format(
            mark=mark_name(number), first=first, second=second
        )
    return _("Name two squares, each by its column letter and row number.")
