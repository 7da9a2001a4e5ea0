"""Holds the words of Ultimate's lesson."""

from bot.features.lessons.model import Step
from bot.features.lessons.model.ultimate import UltimateMistake, move_that_takes_a_board
from bot.features.lessons.wording.step import StepWording
from bot.language import N_, NP_, _
from bot.language.families.ultimate.boards import board_name
from bot.language.markup import sentences
from bot.rules import Move, Ultimate
from bot.rules.ultimate import cell_of

STEPS = {
    "sending": StepWording(
        N_("Sending"),
        N_(
            "The grid is nine small boards, and you must play in the **lit** one. O played in the "
            "*top left* square of a board, which sent you to the *top left* board."
        ),
        NP_("banner", "You are X. Send O to the centre board."),
        N_("A centre square sends O to the centre board. Every move picks where the reply goes."),
    ),
    "taking": StepWording(
        N_("Taking a board"),
        N_("Three in a row inside a small board takes it, as in ordinary tic-tac-toe."),
        NP_("banner", "Take the lit board."),
        N_("That board is yours, and closed: nobody plays there again."),
    ),
    "looking-ahead": StepWording(
        N_("Looking ahead"),
        N_("O has two in a row in some boards, and would love to be sent there."),
        NP_("banner", "Find a move after which O can't take a board."),
        N_("Safe. Before each move, look at the board that it sends your opponent to."),
    ),
    "free-move": StepWording(
        N_("The free move"),
        N_(
            "O's last move sent you to the top left board, but that one is closed. So you have a "
            "**free move**, in any open board: tap a board, then a square."
        ),
        NP_("banner", "Use it to take a board."),
        N_("Free moves are strong, so think twice before you give one away."),
    ),
    "winning": StepWording(
        N_("Winning"),
        N_("Three *boards* in a row win the game. You have the left and the right."),
        NP_("banner", "Win the game."),
        N_("Three boards in a row. That's the whole game!"),
    ),
}
_CLUES = {
    "taking": N_("You have g4 and i6: what lies between them?"),
    "free-move": N_("Look at your two marks in the top board, d1–f3."),
    "winning": N_("You have d4 and f4, and the centre board would finish your row."),
}


def correct(step: Step[Ultimate], move: Move) -> str:
    after, mistake = step.position.play(move), step.judge(move)
    square = after.moves[-1]
    if mistake is UltimateMistake.TAKES_NO_BOARD:
        no_line = _("{square} doesn't make three X's in a line inside its board.")
        return sentences(no_line.format(square=square), _CLUES[step.topic]())
    board = board_name(cell_of(square))
    if mistake is UltimateMistake.MISSES_THE_CENTRE:
        # Translators: a square is named within its board as a board is within the grid.
        return _(
            "{square} is the {board} square of its board, so it sends O to the {board} board. "
            "To send O to the centre board, play in a centre square."
        ).format(square=square, board=board)
    return _(
        "{square} is the {board} square of its board, so it sends O to the {board} board, "
        "which O then takes with {reply}. Send O somewhere safer."
    ).format(square=square, board=board, reply=move_that_takes_a_board(after))
