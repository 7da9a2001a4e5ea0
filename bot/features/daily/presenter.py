"""Gives a Daily its words and its buttons."""

from bot.chat.board.presenter import Presenter
from bot.chat.post import Button
from bot.chat.words import names
from bot.features.daily import taps
from bot.features.daily.model import Daily, DailyReport
from bot.features.daily.play import attempts
from bot.features.daily.play.mode import closing_in
from bot.features.daily.wording import SHARE
from bot.features.league.wording.leaderboards import daily_title, days
from bot.game.model.game import Ending
from bot.game.model.seat import Player
from bot.game.services import Services
from bot.language import _, counted, number, series
from bot.language.families import guide_to, wording
from bot.language.markup import clock_time, countdown, facts, lines, small


class DailyPresenter(Presenter[Daily]):
    names_opponent = False

    def title(self) -> str:
        return daily_title(self.game.family, self.game.day)

    def opening(self) -> str:
        return _(
            "Everyone starts from {moves}, and gets the same replies to the same moves."
        ).format(moves=series(self.game.position.moves))

    def your_turn(self, player: Player) -> str:
        return _("**Your turn.**")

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
        return [self.way_on(SHARE(), taps.Share)]

    def _result(self, found: DailyReport) -> str:
        command = guide_to(self.game.family).daily_command
        opens = _("A new Daily is open: `{command}` starts it.").format(command=command)
        if moment := found.next_opens:
            opens = _("The next Daily opens {when}, at {time}.").format(
                when=countdown(moment), time=clock_time(moment)
            )
        return lines(_standing(found, _("Unranked: a manager has disqualified you here")), opens)

    def shared(self, player: Player, report: DailyReport) -> str:
        """Return the result for the channel. It gives away no move."""
        return lines(
            f"**{self.title()}**",
            self._deed(names.name(player)),
            _standing(report, _("Unranked")),
        )

    def _deed(self, name: str) -> str:
        game, points = self.game, self.game.score or 0
        if game.winner is game.persons_side:
            return wording(game.position).won(name, game.persons_side, points)
        if game.winner is None:
            deed = _("{name} drew: **{score}**")
        elif game.ending is Ending.PLAYED_OUT:
            deed = _("{name} lost: **{score}**")
        elif game.ending is Ending.RESIGNED:
            deed = _("{name} resigned: **{score}**")
        else:
            deed = _("{name} ran out of time: **{score}**")
        score = counted("{count} point", "{count} points", points)
        return deed.format(name=name, score=score)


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
