"""Lists the buttons of puzzles."""

from bot.chat.taps import BoardTap, GameTap


class NextPuzzle(BoardTap, action="next-puzzle"): ...


class RetryPuzzle(BoardTap, action="retry"): ...


class OpenSolution(BoardTap, action="solution"): ...


class TurnSolution(GameTap, action="solution-step"):
    moves: int
