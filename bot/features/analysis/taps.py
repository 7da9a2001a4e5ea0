"""Lists the buttons of an analysis board."""

from bot.chat.taps import Family, Tap
from bot.rules import Side
from bot.rules.levels import Level


class NewAnalysis(Tap, action="analysis"):
    family: Family


class AnalysisTap(Tap):
    analysis_id: str
    at: int
    """This many of its line's moves have been played."""


class GoToMove(AnalysisTap, action="study-go"):
    button: str
    """Two buttons that lead to the same move must still have different ids."""


class TryMove(AnalysisTap, action="study-move"):
    move: str


class TrySquare(AnalysisTap, action="study-select"):
    square: str


class ThinkLonger(TrySquare, action="study-think"):
    """Its square is empty if none is selected."""


class BackToMainLine(AnalysisTap, action="study-main"): ...


class ShowValues(AnalysisTap, action="study-values"):
    is_shown: int


class ListMoves(AnalysisTap, action="study-moves"): ...


class ChooseComputer(AnalysisTap, action="study-levels"): ...


class PlayOn(AnalysisTap, action="study-play"):
    checksum: int
    side: Side
    level: Level
