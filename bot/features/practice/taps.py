"""Lists the buttons of practice games."""

from bot.chat.taps import BoardMarker, BoardTap, Tap
from bot.rules.levels import Level


class NewGame(Tap, action="new"):
    variant: str
    level: Level


class NewGameAtOwnLevel(Tap, action="own-level"):
    variant: str


class PlayAgain(BoardMarker, action="again"): ...


class NextLevel(BoardTap, action="level-up"):
    """After a loss, it leads to the level below."""


class Hint(BoardTap, action="hint"): ...


class ConfirmHint(BoardTap, action="hinted"): ...


class Undo(BoardTap, action="undo"): ...


class ConfirmUndo(BoardTap, action="undone"): ...
