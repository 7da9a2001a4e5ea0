"""Lists the buttons of matches and challenges."""

from bot.chat.taps import BoardMarker, BoardTap, Tap
from bot.game.model.clock import Pace


class OfferDraw(BoardTap, action="draw"): ...


class AcceptDraw(BoardTap, action="agree"): ...


class Rematch(BoardMarker, action="rematch"): ...


class AskToTakeBack(BoardTap, action="take-back"): ...


class AllowTakingBack(BoardTap, action="taken-back"): ...


class GoOn(BoardMarker, action="go-on"):
    """Both players tap it, for the next game of a series or a rematch with a stranger."""


class ChallengeTap(Tap):
    challenge_id: str


class Accept(ChallengeTap, action="accept"): ...


class Decline(ChallengeTap, action="decline"): ...


class Withdraw(ChallengeTap, action="withdraw"): ...


class SayReady(ChallengeTap, action="ready"):
    seen_at: int
    """This only tells one question from another."""


class LookAnywhere(Tap, action="anywhere"):
    variant: str
    pace: Pace
    games: int


class ChooseOpponent(Tap, action="friend"): ...


class ChallengeChosen(Tap, action="challenge"):
    """It challenges the member who was picked from its menu or, as a button, anyone."""

    source: str
    """This only tells the menu's id from the button's."""
