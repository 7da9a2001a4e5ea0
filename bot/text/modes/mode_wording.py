"""What a mode may word in its own way."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, ClassVar, Generic, TypeVar

from bot.model.game import Game
from bot.model.seat import Player
from bot.text import names
from bot.text.families import wording
from bot.text.language import _

G = TypeVar("G", bound=Game)


@dataclass(frozen=True)
class ModeWording(Generic[G]):
    names_opponent: ClassVar[bool] = True
    """This is False if the title says whom its player is against."""

    game: G

    def title(self) -> str:
        return wording(self.game.position).title()

    def terms(self) -> str:
        """Follows the players' names."""
        return ""

    def opening(self) -> str:
        """Takes the place of the latest moves until one has been played."""
        return ""

    def your_turn(self, player: Player) -> str:
        return _("**Your turn, {name} ({side}).**").format(
            name=self._address(player), side=self.game.turn
        )

    def deadline(self) -> datetime | None:
        """Return the deadline, or None if it is not worth a player's attention."""
        return self.game.clock.deadline if self.game.clock else None

    def status(self) -> str:
        """Lines under the turn, such as the time left."""
        return ""

    def ask_to_resign(self, name: str) -> str:
        return _("Resign **{game}**?").format(game=name)

    def cost_of_resigning(self) -> str:
        return _("It counts as a loss.")

    def verdict(self) -> str:
        """Takes the place of who won, and why."""
        return ""

    def aftermath(self, found: Any) -> str:
        """Lines under the result, from what the mode's `aftermath` in `play` found."""
        return ""

    def _address(self, player: Player) -> str:
        return names.name(player)
