"""A puzzle's solution, a move at a time."""

from bot.chat import taps
from bot.chat.post import Button, Post
from bot.model.views import WinningLine
from bot.pictures import draw_board
from bot.rules import history
from bot.text import labels
from bot.text.modes.puzzle import solution_step


def step(solution: WinningLine, moves: int) -> Post:
    """Show the solution after that many moves. This takes long enough to need a thread."""
    game, line = solution.game, [*history(solution.finished)][solution.given_moves :]
    moves = max(0, min(moves, len(line) - 1))
    buttons = [
        Button(label(), taps.TurnSolution(game.id, to), disabled=not 0 <= to < len(line))
        for label, to in ((labels.SOLUTION_BACK, moves - 1), (labels.SOLUTION_FORWARD, moves + 1))
    ]
    here = game.id, game.revision
    onward = [
        Button(labels.TRY_AGAIN(), taps.RetryPuzzle(*here)),
        Button(labels.NEXT_PUZZLE(), taps.NextPuzzle(*here)),
    ]
    return Post(solution_step(solution, line[moves]), draw_board(line[moves]), [buttons, onward])
