"""Gives a puzzle its words and its buttons."""

from bot.chat.post import Button
from bot.chat.taps import OpenAnalysis
from bot.chat.words import labels
from bot.chat.words.ratings import about_provisional, rating
from bot.features.practice.presenter import UntimedPresenter
from bot.features.puzzles import taps
from bot.features.puzzles.model import Puzzle
from bot.features.puzzles.refusals import UNPROVED
from bot.features.puzzles.wording import GIVE_UP, NEXT_PUZZLE, SOLUTION, TRY_AGAIN
from bot.game import games
from bot.game.model.game import Ending
from bot.game.services import Services
from bot.language import NP_, _, counted, npgettext, pgettext
from bot.language.families import guide_to, wording
from bot.language.markup import lines, sentences, small
from bot.pictures import Banner, Tone


class PuzzlePresenter(UntimedPresenter[Puzzle]):
    names_opponent = offers_review = False
    resign_label = GIVE_UP
    ask_about_hint = NP_("banner", "Take a hint? It counts as a miss in your puzzle rating.")

    def title(self) -> str:
        return guide_to(self.game.position.family).puzzle_name()

    def opening(self) -> str:
        if self.game.ending:
            return ""
        return counted(
            "You can force a win in {count} turn, and only one move begins it.",
            "You can force a win in {count} turns, and only one move begins it.",
            self.game.par,
        )

    def your_turn(self) -> str:
        if len(self.game.position.moves) > self.game.given_moves:
            return _("✅ **Right! Keep going.**")
        return _("**Find the win.**")

    def banner(self) -> Banner | None:
        game = self.game
        if game.is_solved:
            return Banner(pgettext("banner", "Solved!"), Tone.RIGHT)
        if game.ending in (Ending.SPOILED, Ending.PLAYED_OUT):
            return Banner(pgettext("banner", "Not quite. That doesn't win."), Tone.WRONG)
        if game.ending or game.computer_to_move:
            return None
        if not game.is_unplayed:
            return Banner(pgettext("banner", "Right! Keep going."), Tone.RIGHT)
        task = npgettext(
            "banner", "Find the win in {count} turn.", "Find the win in {count} turns.", game.par
        )
        return Banner(task.format(count=game.par))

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
        why = wording(game.position).result() or self._why_not()
        return sentences(_("❌ **That doesn't win.**"), why)

    def _why_not(self) -> str:
        if self.game.position.movers[-1] is self.game.persons_side:
            return _("After that collapse, none of your moves forces a win.")
        return _("After that reply, you can't force a win.")

    def last_buttons(self) -> list[Button]:
        another = self.way_on(NEXT_PUZZLE(), taps.NextPuzzle)
        if self.game.ending is Ending.EXPIRED:
            return [another]
        analyse = Button(labels.ANALYSE(), OpenAnalysis(self.game.id, self.game.given_moves))
        if self.game.is_solved:
            return [another, analyse]
        again = self.way_on(TRY_AGAIN(), taps.RetryPuzzle)
        return [again, self.way_on(SOLUTION(), taps.OpenSolution), another, analyse]

    async def footnote(self, services: Services, server_id: int) -> str:
        if not self.game.ending:
            return ""
        found = (await games.rating_changes(services, self.game)).get(self.game.person.id)
        if found is None:
            return small(_("This try was unrated."))
        changed = _("Puzzle rating: **{rating}** ({change})").format(
            rating=rating(found.mu, found.sigma),
            change=f"{round(found.mu) - round(found.mu_before):+}",
        )
        hinted = _("The hint counted as a miss.") if self.game.assisted else None
        return lines(changed, small(sentences(hinted, about_provisional([found.sigma]))))


class OwnPuzzlePresenter(PuzzlePresenter):
    def opening(self) -> str:
        if self.game.ending:
            return ""
        return counted(
            "This is from one of your games. You could have forced a win in {count} turn.",
            "This is from one of your games. You could have forced a win in {count} turns.",
            self.game.par,
        )

    def _why_not(self) -> str:
        has_reply = self.game.position.movers[-1] is not self.game.persons_side
        return super()._why_not() if has_reply else UNPROVED()
