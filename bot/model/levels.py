"""How well the computer plays."""

from enum import StrEnum


class Level(StrEnum):
    """The weakest first."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    MASTER = "master"
