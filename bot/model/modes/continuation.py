"""Practice from a position in a review. It is private, and counts in no statistic."""

from dataclasses import dataclass

from bot.model.modes.practice import Practice


@dataclass(frozen=True, kw_only=True)
class Continuation(Practice):
    mode = "continuation"

    is_private: bool = True

    @property
    def level_earned(self) -> None:
        return None
