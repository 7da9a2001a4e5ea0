"""Lists the buttons that choose, resume and give up a game."""

from bot.chat.taps import BoardTap, GameTap


class MoveInChosenGame(BoardTap, action="typed"):
    move: str


class ShowChosenGame(GameTap, action="board"):
    form: str
    """It is `words` or `picture`."""


class ResignChosenGame(GameTap, action="quit"): ...


class ConfirmResignation(GameTap, action="resigned"): ...


class ConfirmAbort(GameTap, action="abort"): ...


class ShowFromOldPing(GameTap, action="reminded"):
    """The first release put this button on its pings."""

    marker: str


class Resume(GameTap, action="resume"): ...
