"""The buttons that each mode adds to a board."""

from collections.abc import Callable
from typing import Any, NamedTuple

from discord import ButtonStyle

from bot.chat import taps
from bot.chat.post import Button
from bot.model.game import Game
from bot.model.modes import Continuation, Daily, Match, Pairing, Practice
from bot.text import labels, names

Onward = list[tuple[str, type[taps.BoardTap]]]


class ModeButtons(NamedTuple):
    while_playing: Callable[[Any], list[Button]]
    onward: Callable[[Any], Onward]
    """The first buttons once the game is over. In public, one must be a `BoardMarker`."""


def _practice(game: Practice) -> list[Button]:
    waiting = game.computer_to_move
    hint = Button(labels.HINT(), taps.Hint(game.id, game.revision), disabled=waiting)
    undo = Button(labels.UNDO(), taps.Undo(game.id, game.revision), disabled=waiting)
    return [hint] if game.is_first_turn else [hint, undo]


def _after_practice(game: Practice) -> Onward:
    again: Onward = [(labels.PLAY_AGAIN(), taps.PlayAgain)]
    if level := game.level_earned:
        return [(labels.NEXT_LEVEL(level=names.LEVELS[level]()), taps.NextLevel), *again]
    return again


def _match(game: Match) -> list[Button]:
    if game.draw_offered_by:
        accept = taps.AcceptDraw(game.id, game.revision)
        return [Button(labels.ACCEPT_DRAW(), accept, ButtonStyle.success)]
    offer = Button(labels.OFFER_DRAW(), taps.OfferDraw(game.id, game.revision))
    return [offer] if game.both_have_moved else []


def _pairing(game: Pairing) -> list[Button]:
    standings = Button(labels.STANDINGS(), taps.ShowGamesTournament(game.id, game.revision))
    return [*_match(game), standings]


BUTTONS: dict[type[Game], ModeButtons] = {
    Practice: ModeButtons(_practice, _after_practice),
    Continuation: ModeButtons(_practice, _after_practice),
    Match: ModeButtons(_match, lambda _: [(labels.REMATCH(), taps.Rematch)]),
    Pairing: ModeButtons(_pairing, lambda _: [(labels.STANDINGS(), taps.ShowGamesTournament)]),
    Daily: ModeButtons(lambda _: [], lambda _: [(labels.SHARE(), taps.Share)]),
}
