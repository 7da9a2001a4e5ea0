"""Lists the buttons of puzzles."""

from bot.chat.taps import BoardTap, Family, GameTap, Tap


class NewPuzzle(Tap, action="puzzle"):
    family: Family


class NextPuzzle(BoardTap, action="next-puzzle"): ...


class RetryPuzzle(BoardTap, action="retry"): ...


class OpenSolution(BoardTap, action="solution"): ...


class TurnSolution(GameTap, action="solution-step"):
    moves: int
