"""The buttons that each mode adds to a board."""

from collections.abc import Callable
from typing import Any, NamedTuple

from discord import ButtonStyle

from bot.chat import taps
from bot.chat.post import Button
from bot.model.game import Game
from bot.model.modes import Daily, Match, Practice
from bot.text import labels
from bot.text.language import Phrase


class ModeButtons(NamedTuple):
    while_playing: Callable[[Any], list[Button]]
    onward_label: Phrase
    onward: type[taps.BoardTap]
    """The first button once the game is over. In public, it must be a `BoardMarker`."""


def _practice(game: Practice) -> list[Button]:
    waiting = game.computer_to_move
    hint = Button(labels.HINT(), taps.Hint(game.id, game.revision), disabled=waiting)
    undo = Button(labels.UNDO(), taps.Undo(game.id, game.revision), disabled=waiting)
    return [hint] if game.is_first_turn else [hint, undo]


def _match(game: Match) -> list[Button]:
    if game.draw_offered_by:
        accept = taps.AcceptDraw(game.id, game.revision)
        return [Button(labels.ACCEPT_DRAW(), accept, ButtonStyle.success)]
    offer = Button(labels.OFFER_DRAW(), taps.OfferDraw(game.id, game.revision))
    return [offer] if game.both_have_moved else []


BUTTONS: dict[type[Game], ModeButtons] = {
    Practice: ModeButtons(_practice, labels.PLAY_AGAIN, taps.PlayAgain),
    Match: ModeButtons(_match, labels.REMATCH, taps.Rematch),
    Daily: ModeButtons(lambda _: [], labels.SHARE, taps.Share),
}
