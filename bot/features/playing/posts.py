"""Lists a player's unfinished games, offers a choice among them, and asks about resigning."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from discord import ButtonStyle

from bot.chat.board.presenter import presenter_of
from bot.chat.buttons import confirm_or_cancel
from bot.chat.offers import Offer, Shelf
from bot.chat.post import Button, Post, in_rows
from bot.chat.taps import Tap
from bot.features.playing import taps, wording
from bot.game.model.game import Game
from bot.game.model.location import Board
from bot.language.markup import LONGEST_POST, address, clipped, length, lines, small

_LONGEST_LABEL = 80
_MOST_ROWS = 5
_TURNS_OFFERED = 3


def listing(playing: Sequence[Game], player_id: int) -> Post:
    text = lines(wording.HEADING(), *_lines(playing, player_id, _linked_title))
    if length(text) > LONGEST_POST:
        text = lines(wording.HEADING(), *_lines(playing, player_id, wording.title_and_channel))
    return Post(text, rows=in_rows(_resume_buttons(playing)))


def turns_waiting(waiting: Sequence[Game], player_id: int) -> Offer:
    shown = waiting[:_TURNS_OFFERED]
    text = lines(
        wording.TURNS_WAITING() if shown else None,
        *_lines(shown, player_id, _linked_title),
        small(wording.MORE_TURNS()) if len(waiting) > len(shown) else None,
    )
    buttons = [replace(each, style=ButtonStyle.primary) for each in _resume_buttons(shown)]
    # The empty line ends the list.
    return Offer(Shelf.TURNS, buttons, text and f"{text}\n")


def which(here: Sequence[Game], player_id: int, tap_for: Callable[[Game], Tap | None]) -> Post:
    """A game that has no tap cannot be chosen."""
    buttons = []
    for number, game in enumerate(here, 1):
        label = clipped(f"{number}. {wording.own_open_game(game, player_id)}", _LONGEST_LABEL)
        tap = tap_for(game)
        buttons.append(Button(label, tap or taps.Resume(game.id), disabled=tap is None))
    rows = in_rows(buttons, 1) if len(buttons) <= _MOST_ROWS else in_rows(buttons)
    return Post(wording.which(len(here)), rows=rows)


def confirm_resignation(game: Game, player_id: int) -> Post:
    confirm = taps.ConfirmAbort if game.would_abort else taps.ConfirmResignation
    question = wording.confirm_resignation(game, player_id)
    return Post(question, rows=[confirm_or_cancel(confirm(game.id))])


def link(board: Board) -> str:
    return address(board.host_id or "@me", board.channel_id, board.message_id)


def _resume_buttons(playing: Sequence[Game]) -> list[Button]:
    label = wording.RESUME if len(playing) == 1 else wording.RESUME_NUMBER
    return [Button(label(number=n), taps.Resume(game.id)) for n, game in enumerate(playing, 1)]


def _lines(
    playing: Sequence[Game], player_id: int, title: Callable[[Game, Board], str]
) -> Iterator[str]:
    for number, game in enumerate(playing, 1):
        yield f"{number}. {wording.line(game, player_id, title(game, game.board_of(player_id)))}"


def _linked_title(game: Game, board: Board) -> str:
    """No name goes in here: Discord does not render a masked link that holds an emoji."""
    return f"[{presenter_of(game).title()}](<{link(board)}>)"
