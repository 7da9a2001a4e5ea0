"""Gives a tournament's match its words and its buttons."""

from bot.chat.post import Button
from bot.chat.words import names
from bot.features.matches.presenter import MatchPresenter
from bot.features.tournaments import taps
from bot.features.tournaments.model.pairing import Pairing
from bot.features.tournaments.model.tournament import Stage
from bot.features.tournaments.play import results
from bot.features.tournaments.wording import labels
from bot.game.services import Services
from bot.language import N_, _, pgettext
from bot.language.markup import facts, lines, sentences, small

_EARLY_DRAW = N_("A draw agreed this early in a game scores nothing in the tournament.")
_REPEATED_EARLY_WIN = N_(
    "A win this early in a game scores only once against each opponent, so this one adds no points."
)


class PairingPresenter(MatchPresenter):
    game: Pairing

    def terms(self) -> str:
        return facts(super().terms(), pgettext("a match", "tournament"))

    def status(self) -> str:
        is_futile = self.game.draw_offered_by and self.game.is_early
        return lines(super().status(), small(_EARLY_DRAW()) if is_futile else None)

    def cost_of_resigning(self) -> str:
        pauses = _("This early in the game, it also pauses you until you join again.")
        return sentences(super().cost_of_resigning(), pauses if self.game.is_early else None)

    def buttons(self) -> list[Button]:
        return [*super().buttons(), self.button(labels.STANDINGS(), taps.ShowGamesTournament)]

    def last_buttons(self) -> list[Button]:
        standings = self.way_on(labels.STANDINGS(), taps.ShowGamesTournament)
        return [standings, self.button(labels.LEAVE(), taps.LeaveGamesTournament)]

    async def footnote(self, services: Services, server_id: int) -> str:
        if not self.game.ending:
            return ""
        tournament, scores = await results.report(services, self.game)
        if tournament.stage is Stage.CANCELLED:
            return _("The tournament was cancelled, so this game counts for nothing in it.")
        unscored = _REPEATED_EARLY_WIN if self.game.winner else _EARLY_DRAW
        goes_on = tournament.takes_entrants(services.now())
        return lines(None if scores else unscored(), self._what_next() if goes_on else None)

    def _what_next(self) -> str:
        paused = _("{name} is paused, and can join again from **Standings**.")
        return lines(
            *(paused.format(name=names.name(player)) for player in self.game.to_be_paused),
            small(_("Pairing goes on in ten seconds. Tap **Leave** to stop.")),
        )


class LeagueGamePresenter(PairingPresenter):
    def last_buttons(self) -> list[Button]:
        return [self.way_on(labels.STANDINGS(), taps.ShowGamesTournament)]

    async def footnote(self, services: Services, server_id: int) -> str:
        if not self.game.ending:
            return ""
        league, counts = await results.report(services, self.game)
        if counts and league.stage is not Stage.CANCELLED:
            return ""
        return small(_("This game does not change the league's table."))
