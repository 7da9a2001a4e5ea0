"""Words a puzzle's buttons and its solution."""

from bot.chat.words import names
from bot.features.puzzles.model import WinningLine
from bot.language import NP_, _
from bot.language.families import guide_to, wording
from bot.language.markup import facts, lines
from bot.rules import Position

# Translators: of a puzzle.
GIVE_UP = NP_("button", "Give up")
NEXT_PUZZLE = NP_("button", "Next puzzle")
SOLUTION = NP_("button", "Solution")
SOLUTION_BACK = NP_("button, for the moves of a solution", "Back")
SOLUTION_FORWARD = NP_("button, for the moves of a solution", "Forward")
TRY_AGAIN = NP_("button", "Try again")


def solution_step(solution: WinningLine, shown: Position) -> str:
    game, finished = solution.game, solution.finished
    numbered = [*enumerate(finished.moves, 1)][solution.given_moves :]
    moves = (f"**{move}**" if n == len(shown.moves) else str(move) for n, move in numbered)
    return lines(
        facts(f"**{guide_to(shown.family).puzzle_name()}**", _("the solution")),
        " → ".join(moves),
        wording(shown).last_deed(lambda side: names.subject_unless_reader(game, side)),
        wording(shown).result(),
    )
