"""How well the computer plays."""

from enum import StrEnum


class Level(StrEnum):
    """The weakest first."""

    EASY = "easy"
    CASUAL = "casual"
    MEDIUM = "medium"
    SHARP = "sharp"
    STRONG = "strong"
    HARD = "hard"
    EXPERT = "expert"
    MASTER = "master"


LADDERS: dict[str, tuple[Level, ...]] = {
    "ultimate": tuple(Level),
    "quantum": (Level.EASY, Level.MEDIUM, Level.HARD, Level.MASTER),
}
"""The levels that each family has, the weakest first."""


def level_above(family: str, level: Level) -> Level | None:
    """The next of the family's levels, or None at the top."""
    higher = list(Level)[list(Level).index(level) + 1 :]
    return next((above for above in higher if above in LADDERS[family]), None)
