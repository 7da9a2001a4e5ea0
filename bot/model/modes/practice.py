"""An ordinary game against the computer, with hints and undo."""

from dataclasses import dataclass

from bot.model.levels import Level, level_above
from bot.model.modes.solo import UntimedGame


@dataclass(frozen=True, kw_only=True)
class Practice(UntimedGame):
    mode = "computer"

    @property
    def level_earned(self) -> Level | None:
        """Return the next one up, for a player who has won."""
        has_won = self.winner is self.persons_side
        return level_above(self.position.family, self.level) if has_won else None
