"""The wording of a puzzle, and of its solution."""

from bot.model.game import Ending
from bot.model.modes import Puzzle
from bot.model.ratings import RatingChange
from bot.model.seat import Player
from bot.model.views import WinningLine
from bot.rules import Position
from bot.text import names
from bot.text.families import guide_to, wording
from bot.text.language import _, ngettext
from bot.text.leaderboards import about_provisional, rating
from bot.text.markup import facts, lines, sentences, small
from bot.text.modes.mode_wording import ModeWording


class PuzzleWording(ModeWording[Puzzle]):
    names_opponent = False

    def title(self) -> str:
        return guide_to(self.game.position.family).puzzle_name()

    def opening(self) -> str:
        if self.game.ending:
            return ""
        return ngettext(
            "You can force a win in {count} turn, and only one move begins it.",
            "You can force a win in {count} turns, and only one move begins it.",
            self.game.par,
        ).format(count=self.game.par)

    def your_turn(self, player: Player) -> str:
        if len(self.game.position.moves) > self.game.given_moves:
            return _("✅ **Right! Keep going.**")
        return _("**Find the win.**")

    def deadline(self) -> None:
        return None

    def status(self) -> str:
        if self.game.is_first_try and self.game.assisted:
            return small(_("After a hint, the rest of this try is unrated."))
        return "" if self.game.is_rated else small(_("This try is unrated."))

    def ask_to_resign(self, name: str) -> str:
        return _("Give up this **{puzzle}**?").format(puzzle=name)

    def cost_of_resigning(self) -> str:
        if self.game.is_rated:
            return _("It counts as a miss, and you can then see the solution.")
        return _("You can then see the solution.")

    def verdict(self) -> str:
        game = self.game
        if game.ending is Ending.EXPIRED:
            return _("**This puzzle expired** after seven days. `/puzzle` gives you one.")
        if game.ending is Ending.RESIGNED:
            return _("**You gave up.**")
        if game.is_solved:
            return sentences(_("✅ **Solved!**"), wording(game.position).outcome())
        why = _("After that reply, you can't force a win.")
        if game.position.movers[-1] is game.persons_side:
            why = _("After that collapse, none of your moves forces a win.")
        return sentences(_("❌ **That doesn't win.**"), wording(game.position).result() or why)

    def aftermath(self, found: RatingChange | None) -> str:
        if found is None:
            return small(_("This try was unrated."))
        changed = _("Puzzle rating: **{rating}** ({change})").format(
            rating=rating(found.mu, found.sigma),
            change=f"{round(found.mu) - round(found.mu_before):+}",
        )
        hinted = _("The hint counted as a miss.") if self.game.assisted else None
        return lines(changed, small(sentences(hinted, about_provisional([found.sigma]))))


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
