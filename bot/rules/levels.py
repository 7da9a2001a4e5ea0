"""Says how well the computer plays."""

from enum import StrEnum


class Level(StrEnum):
    """The weakest comes first."""

    EASY = "easy"
    CASUAL = "casual"
    MEDIUM = "medium"
    SHARP = "sharp"
    STRONG = "strong"
    HARD = "hard"
    EXPERT = "expert"
    MASTER = "master"

    def is_above(self, other: "Level") -> bool:
        return list(Level).index(self) > list(Level).index(other)


LADDERS: dict[str, tuple[Level, ...]] = {
    "ultimate": tuple(Level),
    "quantum": (Level.EASY, Level.MEDIUM, Level.HARD, Level.MASTER),
}
"""Each family has these levels, the weakest first."""


def level_above(family: str, level: Level) -> Level | None:
    """Return the next of the family's levels, or None at the top."""
    return next((each for each in LADDERS[family] if each.is_above(level)), None)


def level_below(family: str, level: Level) -> Level | None:
    return next((each for each in reversed(LADDERS[family]) if level.is_above(each)), None)
