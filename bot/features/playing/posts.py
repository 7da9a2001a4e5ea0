"""Lists a player's unfinished games, offers a choice among them, and asks about resigning."""

from collections.abc import Callable, Sequence

from bot.chat.board.presenter import presenter_of
from bot.chat.buttons import confirm_or_cancel
from bot.chat.post import Button, Post, in_rows
from bot.chat.taps import Tap
from bot.features.playing import taps, wording
from bot.game.model.game import Game
from bot.game.model.location import Board
from bot.language.markup import LONGEST_POST, clipped, length, lines

_LONGEST_LABEL = 80
_MOST_ROWS = 5


def listing(playing: Sequence[Game], player_id: int) -> Post:
    text = _text(playing, player_id, _linked_title)
    if length(text) > LONGEST_POST:
        text = _text(playing, player_id, wording.title_and_channel)
    label = wording.RESUME if len(playing) == 1 else wording.RESUME_NUMBER
    buttons = [Button(label(number=n), taps.Resume(game.id)) for n, game in enumerate(playing, 1)]
    return Post(text, rows=in_rows(buttons))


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
    server = board.guest_of or board.server_id or "@me"
    channel = f"https://discord.com/channels/{server}/{board.channel_id}"
    return f"{channel}/{board.message_id}" if board.message_id else channel


def _text(playing: Sequence[Game], player_id: int, title: Callable[[Game, Board], str]) -> str:
    numbered = (
        f"{number}. {wording.line(game, player_id, title(game, game.board_of(player_id)))}"
        for number, game in enumerate(playing, 1)
    )
    return lines(wording.HEADING(), *numbered)


def _linked_title(game: Game, board: Board) -> str:
    """No name goes in here: Discord does not render a masked link that holds an emoji."""
    return f"[{presenter_of(game).title()}](<{link(board)}>)"
