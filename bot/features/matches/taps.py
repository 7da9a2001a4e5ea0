"""Lists the buttons of matches and challenges."""

from bot.chat.taps import BoardMarker, BoardTap, Tap


class OfferDraw(BoardTap, action="draw"): ...


class AcceptDraw(BoardTap, action="agree"): ...


class Rematch(BoardMarker, action="rematch"): ...


class ChallengeTap(Tap):
    challenge_id: str


class Accept(ChallengeTap, action="accept"): ...


class Decline(ChallengeTap, action="decline"): ...


class Withdraw(ChallengeTap, action="withdraw"): ...


class ChooseOpponent(Tap, action="friend"): ...


class ChallengeChosen(Tap, action="challenge"):
    """It challenges the member who was picked from its menu or, as a button, anyone."""

    source: str
    """This only tells the menu's id from the button's."""
