"""Lists the buttons of reviews and of /history."""

from bot.chat.taps import GameTap, Tap


class TurnReview(GameTap, action="review-page"):
    edition: int
    page: str
    number: int


class TurnFirstEdition(GameTap, action="study"):
    """The first release posted this one, which names no edition."""

    page: str
    number: int


class PlayFromHere(GameTap, action="from-here"):
    moves: int
    """This many of the record's moves have been played."""


class TurnHistory(Tap, action="history"):
    player_id: int
    number: int
