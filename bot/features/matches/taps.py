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
