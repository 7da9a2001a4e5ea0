"""Gives a match its words and its buttons."""

from discord import ButtonStyle

from bot.chat.board.presenter import Presenter
from bot.chat.post import Button
from bot.chat.words import names
from bot.chat.words.ratings import about_provisional, rating
from bot.features.blocks import posts as blocks
from bot.features.matches import taps
from bot.features.matches.model.match import Match
from bot.features.matches.play import results
from bot.features.matches.wording import terms as wording
from bot.game import games
from bot.game.model.seat import Player, Stranger
from bot.game.services import Services
from bot.language import NP_, _
from bot.language.markup import countdown, facts, lines, small

_ACCEPT_DRAW, _OFFER_DRAW = NP_("button", "Accept draw"), NP_("button", "Offer draw")
_REMATCH, _NEXT_GAME = NP_("button", "Rematch"), NP_("button", "Next game")
# Translators: asks one's opponent to undo one's last move.
_TAKE_BACK = NP_("button", "Take back")
# Translators: lets one's opponent undo their last move.
_ALLOW = NP_("button", "Allow take back")


class MatchPresenter(Presenter[Match]):
    def terms(self) -> str:
        return wording.conditions(self.game.terms, rated=self.game.rated)

    def status(self) -> str:
        game, deadline = self.game, self.deadline()
        assert deadline
        draw = _("**{name} offers a draw.** {opponent} can accept it, or decline by moving.")
        undo = _("**{name} asks to take back their last move.** The next move declines that.")
        offers = (
            sentence.format(
                name=names.subject(game, side), opponent=names.subject(game, side.other)
            )
            for sentence, side in ((draw, game.draw_offered_by), (undo, game.take_back_asked_by))
            if side
        )
        return lines(
            wording.banks(game),
            _("Time runs out {when}.").format(when=countdown(deadline)),
            *offers,
            self._why_unrated() if game.is_first_turn else None,
        )

    def cost_of_resigning(self) -> str:
        if self.game.would_abort:
            return _("One side hasn't moved yet, so it will be aborted and count for nothing.")
        return super().cost_of_resigning()

    def buttons(self) -> list[Button]:
        game, agreeing = self.game, ButtonStyle.success
        draw = self.button(_OFFER_DRAW(), taps.OfferDraw, disabled=not game.both_have_moved)
        undo = self.button(_TAKE_BACK(), taps.AskToTakeBack, disabled=game.is_unplayed)
        if game.draw_offered_by:
            draw = self.button(_ACCEPT_DRAW(), taps.AcceptDraw, style=agreeing)
        if game.take_back_asked_by:
            undo = self.button(_ALLOW(), taps.AllowTakingBack, style=agreeing)
        return [draw, undo] if game.allows_taking_back else [draw]

    def last_buttons(self) -> list[Button]:
        if self.game.series_goes_on:
            return [self.way_on(_NEXT_GAME(), taps.GoOn)]
        return [self.way_on(_REMATCH(), taps.GoOn if self.game.has_strangers else taps.Rematch)]

    async def footnote(self, services: Services, server_id: int) -> str:
        game = self.game
        ratings = await self._rating_changes(services) if game.ending else None
        return lines(ratings, wording.running_score(game), wording.going_on(game))

    async def _rating_changes(self, services: Services) -> str:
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
        can_be_rated = game.has_strangers or not game.board.is_token_only
        is_over_limit = game.random_sides and can_be_rated and not game.rated
        return small(wording.too_many_to_rate()) if is_over_limit else ""

    def _address(self, player: Player) -> str:
        return names.mention(player)


class StrangerPresenter(MatchPresenter):
    def last_buttons(self) -> list[Button]:
        return [*super().last_buttons(), blocks.button(self.game.id)]

    async def footnote(self, services: Services, server_id: int) -> str:
        game, theirs = self.game, None
        opponent = next((each for each in game.people if isinstance(each, Stranger)), None)
        if opponent and not game.ending:
            held = await results.rating_of(services, game, opponent.id)
            theirs = _("Your opponent's rating: **{rating}**").format(
                rating=rating(held.mu, held.sigma)
            )
        return lines(theirs, await super().footnote(services, server_id))
