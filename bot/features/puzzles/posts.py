"""Shows a puzzle's solution, a move at a time."""

from functools import partial

from bot.chat.post import Button, Sketch
from bot.chat.taps import OpenAnalysis
from bot.chat.words import labels
from bot.features.puzzles import taps, wording
from bot.features.puzzles.model import WinningLine
from bot.features.puzzles.wording import solution_step
from bot.pictures import draw_board
from bot.rules import history


def step(solution: WinningLine, moves: int) -> Sketch:
    """Show the solution after that many moves."""
    game, line = solution.game, [*history(solution.finished)][solution.given_moves :]
    moves = max(0, min(moves, len(line) - 1))
    buttons = [
        Button(label(), taps.TurnSolution(game.id, to), disabled=not 0 <= to < len(line))
        for label, to in ((wording.SOLUTION_BACK, moves - 1), (wording.SOLUTION_FORWARD, moves + 1))
    ]
    here = game.id, game.revision
    onward = [
        Button(wording.TRY_AGAIN(), taps.RetryPuzzle(*here)),
        Button(wording.NEXT_PUZZLE(), taps.NextPuzzle(*here)),
        Button(labels.ANALYSE(), OpenAnalysis(game.id, solution.given_moves)),
    ]
    return Sketch(
        solution_step(solution, line[moves]), partial(draw_board, line[moves]), [buttons, onward]
    )
