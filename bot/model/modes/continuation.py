"""Practice from a position in a review. It is private, and counts in no statistic."""

from dataclasses import dataclass

from bot.model.modes.practice import Practice


@dataclass(frozen=True, kw_only=True)
class Continuation(Practice):
    mode = "continuation"

    is_private: bool = True

    @property
    def needs_engine(self) -> bool:
        """This holds at any level, as it can begin anywhere and be tried again and again."""
        return self.ending is None

    @property
    def level_earned(self) -> None:
        return None
