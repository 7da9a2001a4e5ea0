"""The wording of a match."""

from collections.abc import Mapping

from bot.model.modes import Match
from bot.model.player import Player
from bot.model.ratings import RatingChange, is_provisional
from bot.text import challenges, names
from bot.text.language import _
from bot.text.leaderboards import rating
from bot.text.markup import countdown, facts, lines, small
from bot.text.modes.mode_wording import ModeWording


class MatchWording(ModeWording[Match]):
    def terms(self) -> str:
        return challenges.terms(self.game.pace, rated=self.game.rated)

    def status(self) -> str:
        deadline = self.deadline()
        assert deadline
        time_left = _("Time runs out {when}.").format(when=countdown(deadline))
        side = self.game.draw_offered_by
        if side is None:
            return time_left
        offer = _("**{name} offers a draw.** {opponent} can accept it, or decline by moving.")
        offering, answering = (names.subject(self.game, each) for each in (side, side.other))
        return lines(time_left, offer.format(name=offering, opponent=answering))

    def cost_of_resigning(self) -> str:
        if self.game.would_abort:
            return _("One side hasn't moved yet, so it will be aborted and count for nothing.")
        return super().cost_of_resigning()

    def aftermath(self, found: Mapping[int, RatingChange]) -> str:
        if not found:
            return ""
        changes = (
            f"{names.name(player)} **{rating(change.mu, change.sigma)}** "
            f"({round(change.mu) - round(change.mu_before):+})"
            for player in self.game.people
            if (change := found.get(player.id))
        )
        is_any_provisional = any(is_provisional(change.sigma) for change in found.values())
        return lines(
            _("Ratings: {ratings}").format(ratings=facts(*changes)),
            small(_("? marks a provisional rating.")) if is_any_provisional else None,
        )

    def _address(self, player: Player) -> str:
        return names.mention(player)
