"""The buttons that each mode adds to a board."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from discord import ButtonStyle

from bot.chat import taps
from bot.chat.post import Button
from bot.model.game import Game
from bot.model.modes import Continuation, Daily, Match, Pairing, Practice, Puzzle
from bot.text import labels, names
from bot.text.language import Phrase

Onward = list[tuple[str, type[taps.BoardTap]]]


class ModeButtons(NamedTuple):
    while_playing: Callable[[Any], list[Button]]
    onward: Callable[[Any], Onward]
    """The first buttons once the game is over. In public, one must be a `BoardMarker`."""
    resign_label: Phrase = labels.RESIGN
    offers_review: bool = True
    also_at_the_end: Sequence[tuple[Phrase, type[taps.BoardTap]]] = ()


def _hint(game: Game) -> list[Button]:
    return [
        Button(labels.HINT(), taps.Hint(game.id, game.revision), disabled=game.computer_to_move)
    ]


def _practice(game: Practice) -> list[Button]:
    undo = Button(labels.UNDO(), taps.Undo(game.id, game.revision), disabled=game.computer_to_move)
    return _hint(game) if game.is_first_turn else [*_hint(game), undo]


def _after_puzzle(game: Puzzle) -> Onward:
    another: Onward = [(labels.NEXT_PUZZLE(), taps.NextPuzzle)]
    if game.is_solved or not (game.ending and game.ending.has_result):
        return another
    return [
        (labels.TRY_AGAIN(), taps.RetryPuzzle),
        (labels.SOLUTION(), taps.OpenSolution),
        *another,
    ]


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
    Pairing: ModeButtons(
        _pairing,
        lambda _: [(labels.STANDINGS(), taps.ShowGamesTournament)],
        also_at_the_end=[(labels.LEAVE, taps.LeaveGamesTournament)],
    ),
    Daily: ModeButtons(lambda _: [], lambda _: [(labels.SHARE(), taps.Share)]),
    Puzzle: ModeButtons(_hint, _after_puzzle, labels.GIVE_UP, offers_review=False),
}
