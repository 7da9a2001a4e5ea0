"""The wording of a tournament's match."""

from typing import Any

from bot.model.modes import Pairing
from bot.model.tournament import PairingReport, Stage
from bot.text import names
from bot.text.language import N_, _, pgettext
from bot.text.markup import facts, lines, sentences, small
from bot.text.modes.match import MatchWording

_EARLY_DRAW = N_("A draw agreed this early in a game scores nothing in the tournament.")
_REPEATED_EARLY_WIN = N_(
    "A win this early in a game scores only once against each opponent, so this one adds no points."
)


class PairingWording(MatchWording):
    game: Pairing

    def terms(self) -> str:
        return facts(super().terms(), pgettext("a match", "tournament"))

    def status(self) -> str:
        is_futile = self.game.draw_offered_by and self.game.is_early
        return lines(super().status(), small(_EARLY_DRAW()) if is_futile else None)

    def cost_of_resigning(self) -> str:
        pauses = _("This early in the game, it also pauses you until you join again.")
        return sentences(super().cost_of_resigning(), pauses if self.game.is_early else None)

    def aftermath(self, found: Any) -> str:
        report: PairingReport = found
        if report.tournament.stage is Stage.CANCELLED:
            return _("The tournament was cancelled, so this game counts for nothing in it.")
        unscored = _REPEATED_EARLY_WIN if self.game.winner else _EARLY_DRAW
        goes_on = report.tournament.takes_entrants(report.now)
        return lines(None if report.scores else unscored(), self._what_next() if goes_on else None)

    def _what_next(self) -> str:
        paused = _("{name} is paused, and can join again from **Standings**.")
        return lines(
            *(paused.format(name=names.name(player)) for player in self.game.to_be_paused),
            small(_("Pairing goes on in ten seconds. Tap **Leave** to stop.")),
        )
