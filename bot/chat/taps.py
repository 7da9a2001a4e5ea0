"""What each button asks for. Its id is its format, its action and its fields: `1:undo:6110e5:4`.

Buttons stay in Discord for ever, so never remove or reshape one. An id that comes back is a claim
to check, not a fact.
"""

from dataclasses import dataclass, fields
from typing import Any, ClassVar, dataclass_transform

from bot.model.levels import Level
from bot.model.standings import Ranking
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
    """Belongs to one revision of a game's board."""

    revision: int


class BoardMarker(BoardTap):
    """Each public board has one of these at least, and no other message does."""


class PlayMove(BoardTap, action="move"):
    move: str


class SelectSquare(BoardTap, action="select"):
    square: str


class Deselect(BoardTap, action="back"): ...


class Hint(BoardTap, action="hint"): ...


class ConfirmHint(BoardTap, action="hinted"): ...


class Undo(BoardTap, action="undo"): ...


class OfferDraw(BoardTap, action="draw"): ...


class AcceptDraw(BoardTap, action="agree"): ...


class ShowGraph(BoardTap, action="graph"): ...


class Resign(BoardMarker, action="resign"): ...


class PlayAgain(BoardMarker, action="again"): ...


class NextLevel(BoardTap, action="level-up"): ...


class Rematch(BoardMarker, action="rematch"): ...


class ShowGamesTournament(BoardMarker, action="arena"): ...


class LeaveGamesTournament(BoardTap, action="leave-arena"): ...


class NextPuzzle(BoardTap, action="next-puzzle"): ...


class RetryPuzzle(BoardTap, action="retry"): ...


class OpenSolution(BoardTap, action="solution"): ...


class TurnSolution(GameTap, action="solution-step"):
    moves: int


class Share(BoardTap, action="share"): ...


class OpenReview(BoardTap, action="review"): ...


class Replay(BoardTap, action="replay"): ...


class TurnReview(GameTap, action="review-page"):
    edition: int
    page: str
    number: int


class TurnFirstEdition(GameTap, action="study"):
    """The first release's, which names no edition."""

    page: str
    number: int


class PlayFromHere(GameTap, action="from-here"):
    moves: int
    """How many of the record's have been played."""


class TurnHistory(Tap, action="history"):
    player_id: int
    number: int


class MoveInChosenGame(BoardTap, action="typed"):
    move: str


class ShowChosenGame(GameTap, action="board"):
    form: str
    """`words` or `picture`."""


class ResignChosenGame(GameTap, action="quit"): ...


class ConfirmResignation(GameTap, action="resigned"): ...


class ConfirmAbort(GameTap, action="abort"): ...


class ShowFromOldPing(GameTap, action="reminded"):
    """The first release put this button on its pings."""

    marker: str


class Resume(GameTap, action="resume"): ...


class NewGame(Tap, action="new"):
    variant: str
    level: Level


class PlayDaily(Tap, action="daily"):
    marker: str = ""
    """Tells an announcement from the others."""


class PlayChosenDaily(Tap, action="daily-of"):
    family: Family


class PlayRemindedDaily(Tap, action="daily-for"):
    family: Family
    server_id: int
    """Whose reminder it is on."""


class ChallengeTap(Tap):
    challenge_id: str


class Accept(ChallengeTap, action="accept"): ...


class Decline(ChallengeTap, action="decline"): ...


class Withdraw(ChallengeTap, action="withdraw"): ...


class TurnLeaderboard(Tap, action="rank"):
    ranking: Ranking
    number: int
    owner_id: int


class TurnPastLeaderboard(Tap, action="rank-on"):
    ranking: Ranking
    day: str
    number: int
    owner_id: int


class TurnTable(Tap, action="table"):
    """The two above are from when there was one Daily."""

    family: Family
    ranking: Ranking
    day: str
    """It is empty for whichever period is current."""
    number: int
    owner_id: int


class TournamentTap(Tap):
    tournament_id: str


class Join(TournamentTap, action="join"): ...


class Leave(TournamentTap, action="leave"): ...


class TurnStandings(TournamentTap, action="standings"):
    number: int


class ShowFromPodium(TournamentTap, action="podium"): ...


class ShowFromCancellation(TournamentTap, action="cancelled"):
    part: int
    """Tells apart the messages that it takes to ping every entrant."""


class StopReminders(Tap, action="no-reminders"):
    marker: str
    """Tells a reminder from the others."""


class ShowRules(Tap, action="rules"):
    family: str


class LessonTap(Tap):
    family: str
    number: int


class ShowStep(LessonTap, action="lesson"): ...


class SelectInLesson(LessonTap, action="lesson-select"):
    square: str


class MoveInLesson(LessonTap, action="lesson-move"):
    move: str


class TurnAudit(Tap, action="audit"):
    day: str
    number: int


class TurnChosenAudit(Tap, action="audit-of"):
    family: Family
    day: str
    number: int


class TurnExclusions(Tap, action="out"):
    number: int


class AskForZone(Tap, action="zone"): ...


class SubmitZone(Tap, action="zone-typed"): ...


class AnnounceHere(Tap, action="announce"): ...


class ChooseLanguage(Tap, action="language"):
    locale: str


class ConfirmErasure(Tap, action="forget"): ...


class Cancel(Tap, action="cancel"): ...


class MenuRow(Tap, action="menu"):
    """This only names a menu. What was chosen comes as the option's own tap."""

    row: int
