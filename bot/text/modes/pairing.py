"""The wording of a tournament's match."""

from bot.model.modes import Pairing
from bot.text import names
from bot.text.language import _, pgettext
from bot.text.markup import facts, lines
from bot.text.modes.match import MatchWording


class PairingWording(MatchWording):
    game: Pairing

    def terms(self) -> str:
        return facts(super().terms(), pgettext("a match", "tournament"))

    def aftermath(self, found: object) -> str:
        paused = _("{name} is paused, and can join again from **Standings**.")
        return lines(*(paused.format(name=names.name(player)) for player in self.game.absent))
