"""Holds the words of Quantum's lesson."""

from bot.features.lessons.model import Step
from bot.features.lessons.model.quantum import QuantumMistake
from bot.features.lessons.wording.step import StepWording
from bot.language import N_, NP_, _
from bot.language.families.quantum.outcomes import describe_outcome
from bot.rules import Move, Quantum

STEPS = {
    "superposition": StepWording(
        N_("Superposition"),
        N_(
            "A quantum mark goes in **two squares at once**. It's in *superposition*: it will end "
            "up in just one of them, but nobody knows which yet."
        ),
        NP_("banner", "You are X. Tap any two squares."),
        N_("X₁ is now in both squares. The link joins the twins, and the 1 is the move's number."),
    ),
    "entanglement": StepWording(
        N_("Entanglement"),
        N_("Quantum marks can share a square, but only one of them can end up there."),
        NP_("banner", "Place X₃ so that it shares one square with O₂."),
        N_(
            "They are *entangled*: if one ends up in the shared square, the other is pushed out "
            "to its twin square."
        ),
    ),
    "cycle": StepWording(
        N_("Closing a cycle"),
        N_("Each mark links its two squares. When the links form a loop, that's a *cycle*."),
        NP_("banner", "Place X₃ to close a cycle."),
        N_(
            "A cycle can settle in only two ways, shown below the grid. That forces a "
            "*measurement*, and **your opponent** chooses which way."
        ),
    ),
    "collapse": StepWording(
        N_("Choosing a collapse"),
        N_(
            "This time O closed the cycle, so you choose where O₆ goes. The marks *collapse*: each "
            "pushes the others out of its square and becomes **classical**. Three classical marks "
            "in a line win. The small grids show what each choice leaves."
        ),
        NP_("banner", "Choose the collapse that doesn't lose."),
        N_(
            "The large marks are classical, and never move again. After choosing a collapse, "
            "you also make the next move."
        ),
    ),
    "both-lines": StepWording(
        N_("When both have a line"),
        N_(
            "One collapse can give both sides a line. Then look at the highest number in each "
            "line: **the lower one wins**, because that line was complete first."
        ),
        NP_("banner", "Now you are O. Choose the collapse that wins for you."),
        N_("O's line was complete at move 6, and X's at move 7, so O wins. That's the whole game!"),
    ),
}


def correct(step: Step[Quantum], move: Move) -> str:
    mistake = step.judge(move)
    if mistake is QuantumMistake.LOSES:
        # Translators: {outcome} is whole sentences on how the game would end.
        return _("Choosing {square} loses. {outcome} Try the other square.").format(
            square=move, outcome=describe_outcome(step.position.play(move))
        )
    if mistake is QuantumMistake.CLOSES_NO_CYCLE:
        return _(
            "{first} and {second} weren't connected before, so that makes no loop. "
            "Follow the links: a1 to b1, and b1 to b2. Now join the two ends."
        ).format(first=move.squares[0], second=move.squares[1])
    first, second = step.position.quantum_marks[-1].pair
    if mistake is QuantumMistake.SHARES_BOTH_SQUARES:
        return _(
            "That shares both squares, which we'll come to next. Use just {first} or {second}."
        ).format(first=first, second=second)
    return _(
        "X₃ in {move} shares no square with O₂. Make {first} or {second} one of yours."
    ).format(move=move, first=first, second=second)
