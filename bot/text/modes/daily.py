"""The wording of a Daily."""

from bot.model.game import Ending
from bot.model.league import DailyReport
from bot.model.modes import Daily
from bot.model.seat import Player
from bot.text import names
from bot.text.families import guide_to, wording
from bot.text.language import _, ngettext, number, series
from bot.text.leaderboards import daily_title, days
from bot.text.markup import clock_time, countdown, facts, lines, small
from bot.text.modes.mode_wording import ModeWording


class DailyWording(ModeWording[Daily]):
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

    def aftermath(self, found: DailyReport) -> str:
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
        score = ngettext("{count} point", "{count} points", points).format(count=points)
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
