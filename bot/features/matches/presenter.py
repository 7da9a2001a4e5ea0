"""Gives a match its words and its buttons."""

from discord import ButtonStyle

from bot.chat.board.presenter import Presenter
from bot.chat.post import Button
from bot.chat.words import names
from bot.chat.words.ratings import about_provisional, rating
from bot.features.matches import taps, wording
from bot.features.matches.model import Match
from bot.game import games
from bot.game.model.seat import Player
from bot.game.services import Services
from bot.language import _
from bot.language.markup import countdown, facts, lines, small


class MatchPresenter(Presenter[Match]):
    def terms(self) -> str:
        return wording.terms(self.game.pace, rated=self.game.rated)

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

    def buttons(self) -> list[Button]:
        if self.game.draw_offered_by:
            return [self.button(wording.ACCEPT_DRAW(), taps.AcceptDraw, style=ButtonStyle.success)]
        is_too_soon = not self.game.both_have_moved
        return [self.button(wording.OFFER_DRAW(), taps.OfferDraw, disabled=is_too_soon)]

    def last_buttons(self) -> list[Button]:
        return [self.way_on(wording.REMATCH(), taps.Rematch)]

    async def footnote(self, services: Services, server_id: int) -> str:
        if not self.game.ending:
            return ""
        if not (found := await games.rating_changes(services, self.game)):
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
        return small(wording.too_many_to_rate()) if is_over_limit else ""

    def _address(self, player: Player) -> str:
        return names.mention(player)
