"""Lays out the buttons under a board.

They keep their places for a whole game, so that a second tap on one never lands on another.
"""

from dataclasses import replace

from discord import ButtonStyle

from bot.chat import taps
from bot.chat.board.draft import Draft
from bot.chat.board.pads import pad_for
from bot.chat.board.pads.pad import Pad, PadTaps
from bot.chat.board.presenter import presenter_of
from bot.chat.buttons import confirm_or_cancel
from bot.chat.post import Button, Menu, Row
from bot.chat.words import labels
from bot.game.model.game import Game
from bot.game.showing import BoardView
from bot.rules import Move

_FIT_IN_A_ROW = 4
"""More would wrap on a phone."""


def pad_of(view: BoardView, draft: Draft) -> Pad:
    game, pad_taps = view.game, presenter_of(view.game).pad_taps()
    pad = pad_for(game.position, pad_taps, draft.selected, is_in_words=view.is_in_words)
    rows = _with_hint(pad.rows, pad_taps, draft.hint) if draft.hint else pad.rows
    # Elsewhere, after a restart, only a tap can bring the reply to the board.
    is_waiting = game.computer_to_move or game.stranger_to_move
    if is_waiting and not (game.is_private or view.board.is_token_only):
        rows = [*map(_disabled, rows)]
    return replace(pad, rows=rows)


def playing(view: BoardView, draft: Draft, pad: Pad) -> list[Row]:
    """Where there is room, the harmless buttons lie between the pad and the costly ones."""
    game, mode = view.game, presenter_of(view.game)
    back = mode.button(labels.BACK(), taps.Deselect, disabled=draft.selected is None)
    harmless = [back] if pad.has_back else []
    harmless.append(Button(labels.RULES(), taps.ShowGamesRules(game.id)))
    harmless += [mode.button(label(), tap) for label, tap in pad.extras]
    if view.is_for_newcomer and mode.offers_lesson:
        harmless.append(mode.lesson_button())
    costly = [*mode.buttons(), mode.button(mode.resign_label(), taps.Resign)]
    return [*pad.rows, *_rows(harmless, costly, in_one=pad.leaves_one_row)]


def asking(game: Game, confirm: taps.Tap) -> list[Row]:
    """Cancel is alone in the last row, where the button that asked was."""
    cancel = presenter_of(game).pad_taps().deselect
    return [[each] for each in confirm_or_cancel(confirm, cancel)]


def finished(game: Game) -> list[Row]:
    mode, studies = presenter_of(game), []
    if game.position.moves and mode.offers_review:
        studies.append(mode.button(labels.REVIEW(), taps.OpenReview))
        studies.append(mode.button(labels.REPLAY(), taps.Replay))
    return _rows(mode.last_buttons(), studies)


def _rows(first: list[Button], second: list[Button], *, in_one: bool = False) -> list[Row]:
    return [first + second] if in_one or len(first + second) <= _FIT_IN_A_ROW else [first, second]


def _with_hint(rows: list[Row], pad_taps: PadTaps, hint: Move) -> list[Row]:
    wanted = {pad_taps.play(str(hint)), *(pad_taps.select(str(each)) for each in hint.squares)}
    return [
        row
        if isinstance(row, Menu)
        else [replace(b, style=ButtonStyle.success) if b.tap in wanted else b for b in row]
        for row in rows
    ]


def _disabled(row: Row) -> Row:
    if isinstance(row, Menu):
        return replace(row, disabled=True)
    return [replace(button, disabled=True) for button in row]
