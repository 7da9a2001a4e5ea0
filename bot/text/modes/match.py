"""The wording of a match."""

from collections.abc import Mapping

from bot.model.modes import Match
from bot.model.ratings import RatingChange
from bot.model.seat import Player
from bot.text import challenges, names
from bot.text.language import _
from bot.text.leaderboards import about_provisional, rating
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
            return lines(time_left, self._why_unrated() if self.game.is_first_turn else None)
        offer = _("**{name} offers a draw.** {opponent} can accept it, or decline by moving.")
        offering, answering = (names.subject(self.game, each) for each in (side, side.other))
        return lines(time_left, offer.format(name=offering, opponent=answering))

    def cost_of_resigning(self) -> str:
        if self.game.would_abort:
            return _("One side hasn't moved yet, so it will be aborted and count for nothing.")
        return super().cost_of_resigning()

    def aftermath(self, found: Mapping[int, RatingChange]) -> str:
        if not found:
            return self._why_unrated()
        changes = (
            f"{names.name(player)} **{rating(change.mu, change.sigma)}** "
            f"({round(change.mu) - round(change.mu_before):+})"
            for player in self.game.people
            if (change := found.get(player.id))
        )
        return lines(
            _("Ratings: {ratings}").format(ratings=facts(*changes)),
            small(about_provisional(change.sigma for change in found.values())),
        )

    def _why_unrated(self) -> str:
        """An open challenge cannot know who will accept it, so it may have said otherwise."""
        game = self.game
        is_over_limit = game.random_sides and not (game.rated or game.board.is_token_only)
        return small(challenges.too_many_to_rate()) if is_over_limit else ""

    def _address(self, player: Player) -> str:
        return names.mention(player)
