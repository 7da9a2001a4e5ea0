"""Gives a Daily its words and its buttons."""

from bot.chat.board.presenter import Presenter
from bot.chat.post import Button
from bot.chat.words import names
from bot.features.daily import taps
from bot.features.daily.model import FEWEST_TO_COMPARE, Daily, DailyReport
from bot.features.daily.play import attempts
from bot.features.daily.play.mode import closing_in
from bot.features.daily.wording import GRID_KEY, SHARE, grid, points
from bot.features.league.wording.leaderboards import daily_title, days
from bot.features.practice.taps import NewGame
from bot.features.practice.wording import PLAY_EASY
from bot.game.model.game import Ending
from bot.game.model.seat import Player
from bot.game.services import Services
from bot.language import _, number, percentage, pgettext, series
from bot.language.families import guide_to, wording
from bot.language.markup import clock_time, countdown, facts, lines, small
from bot.rules.levels import Level


class DailyPresenter(Presenter[Daily]):
    names_opponent = False
    offers_lesson = True

    def title(self) -> str:
        return daily_title(self.game.family, self.game.day)

    def opening(self) -> str:
        return _(
            "Everyone starts from {moves}, and gets the same replies to the same moves."
        ).format(moves=series(self.game.position.moves))

    def your_turn(self) -> str:
        return _("**Your turn.**")

    def for_newcomer(self) -> str:
        return pgettext("banner", "One attempt, no hurry.")

    def status(self) -> str:
        deadline = self.deadline()
        assert deadline
        return small(_("Your attempt closes {when}.").format(when=countdown(deadline)))

    def cost_of_resigning(self) -> str:
        return _("It scores 0 and ends your streak, and there is no second attempt.")

    async def footnote(self, services: Services, server_id: int) -> str:
        if self.game.ending:
            return self._result(await attempts.report(services, self.game, server_id))
        moment = await closing_in(services, self.game, server_id)
        closes = _("This server's Daily closes {when}, and a later result won't count here.")
        return small(closes.format(when=countdown(moment))) if moment else ""

    def last_buttons(self) -> list[Button]:
        share = self.way_on(SHARE(), taps.Share)
        if self.game.winner is not self.game.persons_side.other:
            return [share]
        easy = Button(PLAY_EASY(), NewGame(self.game.position.variant, Level.EASY))
        return [share, self.lesson_button(), easy]

    def _result(self, found: DailyReport) -> str:
        command = guide_to(self.game.family).daily_command
        opens = _("A new Daily is open: `{command}` starts it.").format(command=command)
        if moment := found.next_opens:
            opens = _("The next Daily opens {when}, at {time}.").format(
                when=countdown(moment), time=clock_time(moment)
            )
        standing = _standing(found, _("Unranked: a manager has disqualified you here"))
        return lines(_comparison(found), standing, opens)

    def shared(self, player: Player, report: DailyReport) -> str:
        """Return the result for the channel. It gives away no move, and copies as plain text."""
        return lines(
            facts("Ninefold", self.title()),
            self._deed(names.name(player)),
            grid(self.game),
            GRID_KEY(),
            _comparison(report),
            _standing(report, _("Unranked")),
        ).replace("**", "")

    def _deed(self, name: str) -> str:
        game, score = self.game, self.game.score or 0
        if game.winner is game.persons_side:
            return wording(game.position).won(name, game.persons_side, score)
        if game.winner is None:
            deed = _("{name} drew: **{score}**")
        elif game.ending is Ending.PLAYED_OUT:
            deed = _("{name} lost: **{score}**")
        elif game.ending is Ending.RESIGNED:
            deed = _("{name} resigned: **{score}**")
        else:
            deed = _("{name} ran out of time: **{score}**")
        return deed.format(name=name, score=points(score))


def _comparison(report: DailyReport) -> str:
    par = _("Par, which is master's score: **{points}**").format(points=report.par)
    share = None
    if report.beaten and report.results >= FEWEST_TO_COMPARE:
        # Rounding up could claim to have beaten everyone.
        beaten = percentage(100 * report.beaten // report.results / 100)
        share = _("Better than **{share}** of all results").format(share=beaten)
    return facts(None if report.par is None else par, share)


def _standing(report: DailyReport, if_disqualified: str) -> str:
    rank = None
    if report.disqualified:
        rank = if_disqualified
    elif report.page and report.page.own:
        rank = _("Rank **{rank}** of {players}").format(
            rank=report.page.own.rank, players=number(report.page.players)
        )
    elif report.page:
        rank = _("Unranked: it wasn't played within this server's date")
    return facts(rank, _("Streak: **{days}**").format(days=days(report.streak)))
