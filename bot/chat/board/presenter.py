"""A presenter gives one mode's games their own words and buttons."""

from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Any, ClassVar, Generic, TypeVar

from discord import ButtonStyle

from bot.chat.board.pads.pad import PadTaps
from bot.chat.post import Button
from bot.chat.taps import BoardTap, Deselect, LearnGame, PlayMove, SelectSquare
from bot.chat.words import labels, names
from bot.game.model.game import Game
from bot.game.model.seat import Player
from bot.game.services import Services
from bot.language import NP_, Phrase, _
from bot.language.families import wording
from bot.pictures import Banner, Figures

ASSISTED = NP_("a game with a hint or an undo", "assisted")
G = TypeVar("G", bound=Game)


@dataclass(frozen=True)
class Presenter(Generic[G]):
    names_opponent: ClassVar[bool] = True
    """This is False if the title says whom its player is against."""
    offers_review: ClassVar[bool] = True
    gives_example: ClassVar[bool] = False
    """An example of a move gets typed, so there is none where it can cost a rating or a score."""
    offers_lesson: ClassVar[bool] = False
    """A newcomer's board has a button for the lesson."""
    resign_label: ClassVar[Phrase] = labels.RESIGN

    game: G

    def title(self) -> str:
        return wording(self.game.position).title()

    def terms(self) -> str:
        """Return what follows the players' names."""
        return ""

    def opening(self) -> str:
        """Return what takes the place of the latest moves until one has been played."""
        return ""

    def your_turn(self) -> str:
        player = self.game.player_to_move
        assert player
        return _("**Your turn, {name} ({side}).**").format(
            name=self._address(player), side=self.game.turn
        )

    def deadline(self) -> datetime | None:
        """Return the deadline, or None if it is not worth a player's attention."""
        return self.game.clock.deadline if self.game.clock else None

    def status(self) -> str:
        """Return the lines under the turn, such as the time left."""
        return ""

    def ask_to_resign(self, name: str) -> str:
        return _("Resign **{game}**?").format(game=name)

    def cost_of_resigning(self) -> str:
        return _("It counts as a loss.")

    def verdict(self) -> str:
        """Return what takes the place of who won, and why."""
        return ""

    async def footnote(self, services: Services, server_id: int) -> str:
        """Look up the board's last lines, such as a rank, for a reader in that server."""
        return ""

    def banner(self) -> Banner | None:
        """Return what its player must see even when the text is off the screen."""
        return None

    def figures(self) -> Figures | None:
        """Return what to write on the squares of an open game."""
        return None

    def pad_taps(self) -> PadTaps:
        here = self.game.id, self.game.revision
        return PadTaps(partial(PlayMove, *here), partial(SelectSquare, *here), Deselect(*here))

    def for_newcomer(self) -> str:
        """Return what to tell a newcomer on their first turn, before the goal of the game."""
        return ""

    def buttons(self) -> list[Button]:
        """Return those that stand beside Resign. Disable one rather than leave it out."""
        return []

    def last_buttons(self) -> list[Button]:
        """Return the first ones of a finished game. In public, one must be a `BoardMarker`."""
        return []

    def button(self, label: str, tap: type[BoardTap], **look: Any) -> Button:
        return Button(label, tap(self.game.id, self.game.revision), **look)

    def lesson_button(self) -> Button:
        return Button(labels.LEARN(), LearnGame(self.game.id), ButtonStyle.primary)

    def way_on(self, label: str, tap: type[BoardTap]) -> Button:
        """Return a button that leads on from a finished game, until another has followed it."""
        return self.button(
            label, tap, style=ButtonStyle.success, disabled=bool(self.game.next_game_id)
        )

    def _address(self, player: Player) -> str:
        return names.name(player)


PRESENTERS: dict[type[Game], type[Presenter[Any]]] = {}
"""The features fill this in."""


def presenter_of(game: G) -> Presenter[G]:
    return PRESENTERS[type(game)](game)
