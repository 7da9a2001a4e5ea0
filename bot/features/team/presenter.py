"""Gives a team game its words, its tally and its buttons."""

from collections import Counter
from functools import partial

from bot.chat.board.pads.pad import PadTaps
from bot.chat.board.presenter import Presenter
from bot.chat.post import Button
from bot.chat.words import names
from bot.features.matches.wording.terms import PACES
from bot.features.practice.wording import NEXT_LEVEL, PLAY_AGAIN
from bot.features.team import taps, wording
from bot.features.team.model import TeamGame
from bot.game.model.game import Ending
from bot.game.services import Services
from bot.language import _, pgettext
from bot.language.markup import facts, lines, small
from bot.pictures import Banner, Figures
from bot.rules import Square


class TeamPresenter(Presenter[TeamGame]):
    names_opponent = False
    resign_label = wording.END

    def title(self) -> str:
        return facts(wording.TEAM_GAME(), super().title())

    def terms(self) -> str:
        return PACES[self.game.pace]()

    def your_turn(self) -> str:
        return _("**Vote for {side}'s move.**").format(side=self.game.turn)

    def status(self) -> str:
        game = self.game
        joining = _("Your first vote puts you on that side for the whole game.")
        return lines(
            None if game.computer_to_move else wording.round_status(game),
            None if game.level else small(joining),
        )

    def banner(self) -> Banner | None:
        game = self.game
        if game.ending or game.computer_to_move:
            return None
        if not game.tally:
            return Banner(pgettext("banner", "Anyone can vote: tap a move."))
        leading = pgettext("banner", "Leading: {move}. Votes cast: {number}.")
        cast = sum(each.votes for each in game.tally)
        return Banner(leading.format(move=game.tally[0].move, number=cast))

    def figures(self) -> Figures | None:
        """A vote for a quantum mark is counted on both of its squares."""
        if not (tally := self.game.tally):
            return None
        votes = Counter[Square]()
        for move, count in tally:
            votes.update(dict.fromkeys(move.squares, count))
        written = {square: str(count) for square, count in votes.items()}
        return Figures(written, tally[0].move.squares, wording.tally(tally))

    def pad_taps(self) -> PadTaps:
        here = self.game.id, self.game.revision
        return PadTaps(
            partial(taps.Vote, *here), partial(taps.BeginVote, *here), taps.RestartVote(*here)
        )

    def buttons(self) -> list[Button]:
        ping = Button(wording.PING_ME(), taps.SwitchPings(self.game.id), emoji="🔔")
        return [ping] if self.game.offers_pings else []

    def verdict(self) -> str:
        if self.game.ending is Ending.ABORTED:
            return _("**This game was ended early,** and has no result.")
        return ""

    async def footnote(self, services: Services, server_id: int) -> str:
        game = self.game
        highest = game.level and game.highest_beaten
        beaten = _("The highest level that this server has beaten: **{level}**")
        weakened = _(
            "This became too like a match or a Daily that is under way, so the computer played "
            "at medium. It counts towards no record."
        )
        return lines(
            wording.credits_of(game),
            highest and beaten.format(level=names.LEVELS[highest]()),
            small(weakened) if game.assisted else None,
        )

    def last_buttons(self) -> list[Button]:
        game, label = self.game, PLAY_AGAIN()
        if game.next_level and game.next_level is not game.level:
            label = NEXT_LEVEL(level=names.LEVELS[game.next_level]())
        voters = Button(wording.VOTERS(), taps.TurnVoters(game.id, 0))
        return [self.way_on(label, taps.NextTeamGame), *([voters] if game.is_judged else [])]
