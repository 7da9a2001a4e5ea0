"""Says what each button asks for.

Its id is its format, its action and its fields: `1:undo:6110e5:4`.

Buttons stay in Discord for ever, so never remove or reshape one. An id that comes back is a claim
to check, not a fact.
"""

from dataclasses import dataclass, fields
from typing import Any, ClassVar, dataclass_transform

from bot.rules import FAMILIES

_FORMAT = "1"
_KINDS: dict[str, Any] = {}


class Family(str):
    def __init__(self, name: str) -> None:
        if name not in FAMILIES:
            raise ValueError(name)


@dataclass_transform(frozen_default=True)
class Tap:
    action: ClassVar[str]

    def __init_subclass__(cls, action: str = "") -> None:
        dataclass(frozen=True)(cls)
        if action:
            cls.action, _KINDS[action] = action, cls

    def __str__(self) -> str:
        return ":".join((_FORMAT, self.action, *map(str, vars(self).values())))

    def joined(self, other: "Tap | None") -> "Tap | None":
        """Return what the two ask for when they are picked together from a menu, if anything."""
        return None


def read(custom_id: str) -> Tap | None:
    """Parse a button's id, or return None if this release does not know it."""
    try:
        version, action, *words = custom_id.split(":")
        kind = _KINDS[action]
        types: list[Any] = [field.type for field in fields(kind)]
        tap: Tap = kind(*(make(word) for make, word in zip(types, words, strict=True)))
    except (KeyError, ValueError):
        return None
    return tap if version == _FORMAT else None


class GameTap(Tap):
    game_id: str
    """In a review, it may be a pasted record's."""


class BoardTap(GameTap):
    """It belongs to one revision of a game's board."""

    revision: int


class BoardMarker(BoardTap):
    """Each public board has one of these at least, and no other message does."""


class PlayMove(BoardTap, action="move"):
    move: str


class SelectSquare(BoardTap, action="select"):
    square: str

    def joined(self, other: Tap | None) -> Tap | None:
        if not isinstance(other, SelectSquare):
            return None
        return PlayMove(self.game_id, self.revision, f"{self.square}-{other.square}")


class Deselect(BoardTap, action="back"): ...


class ShowGraph(BoardTap, action="graph"): ...


class Resign(BoardMarker, action="resign"): ...


class OpenReview(BoardTap, action="review"): ...


class Replay(BoardTap, action="replay"): ...


class OpenAnalysis(GameTap, action="analyse"):
    moves: int
    """It opens after this many of the record's moves."""


class ShowRules(Tap, action="rules"):
    family: str


class ShowGamesRules(GameTap, action="game-rules"): ...


class LearnGame(GameTap, action="game-lesson"): ...


class BackToGame(GameTap, action="back-to-game"):
    """It leads back from whatever was opened from a board."""


class Cancel(Tap, action="cancel"): ...


class MenuRow(Tap, action="menu"):
    """This only names a menu. What was chosen comes as the option's own tap."""

    row: int
