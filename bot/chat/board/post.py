"""Makes a board's message, and the summary that its thread hangs from."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from discord import ButtonStyle

from bot.chat import taps
from bot.chat.board import results
from bot.chat.board import words as board_words
from bot.chat.board.draft import Draft
from bot.chat.board.pads import pad_for
from bot.chat.board.pads.pad import Pad, PadTaps
from bot.chat.board.presenter import presenter_of
from bot.chat.board.titles import heading
from bot.chat.buttons import confirm_or_cancel
from bot.chat.post import Button, Menu, Post, Row, Sketch
from bot.chat.words import labels, names
from bot.game.model.game import Game
from bot.game.showing import BoardView
from bot.language import N_
from bot.language.markup import lines, small
from bot.pictures import draw_board
from bot.rules import Move

MOVED = N_("-# This game has moved. `/games` finds it.")


def board(view: BoardView, draft: Draft, footnote: str = "") -> Sketch:
    return _finished(view, draft, footnote) if view.game.ending else _playing(view, draft, footnote)


def pinging_players(post: Post, view: BoardView, actor_id: int | None) -> Post:
    """Add pings for whoever the board must tell, but never for the one who acted."""
    pinged = [player for player in view.game.to_ping_on(view.board) if player.id != actor_id]
    unnamed = (player for player in pinged if player != view.game.player_to_move)
    text = lines(post.text, " ".join(map(names.mention, unnamed)))
    return replace(post, text=text, pings=[player.id for player in pinged])


def summary(games: Sequence[Game]) -> Post:
    """Return one line for each game that has used a thread."""
    return Post(lines(*map(results.summary_line, games)))


def _finished(view: BoardView, draft: Draft, footnote: str = "") -> Sketch:
    game = view.game
    mode = presenter_of(game)
    buttons = mode.last_buttons()
    if game.position.moves and mode.offers_review:
        buttons.append(mode.button(labels.REVIEW(), taps.OpenReview))
        buttons.append(mode.button(labels.REPLAY(), taps.Replay))
    picture = partial(draw_board, game.position, ending=results.caption(game))
    return Sketch(board_words.finished(view, draft, footnote), picture, [buttons])


def _playing(view: BoardView, draft: Draft, footnote: str = "") -> Sketch:
    game = view.game
    here = game.id, game.revision
    pad_taps = PadTaps(
        partial(taps.PlayMove, *here), partial(taps.SelectSquare, *here), taps.Deselect(*here)
    )
    pad = pad_for(game.position, pad_taps, draft.selected)
    rows = _with_hint(pad.rows, pad_taps, draft.hint) if draft.hint else pad.rows
    # Elsewhere, after a restart, only a tap can bring the computer's reply to the board.
    if game.computer_to_move and game.is_always_within_reach:
        rows = [*map(_disabled, rows)]
    picture = partial(draw_board, game.position, selected=draft.selected)
    if draft.question:
        question, confirm = draft.question
        # Cancel takes the first button's place, so that a double tap costs nothing.
        answers = confirm_or_cancel(confirm, pad_taps.deselect)[::-1]
        return Sketch(lines(heading(game), question()), picture, [answers])
    words = lines(board_words.playing(view, draft, footnote), small(pad.tip))
    return Sketch(words, picture, [*rows, _other_buttons(game, pad)])


def _other_buttons(game: Game, pad: Pad) -> list[Button]:
    mode = presenter_of(game)
    buttons = [mode.button(labels.BACK(), taps.Deselect)] if pad.needs_back else []
    buttons += [*mode.buttons(), *(mode.button(label(), tap) for label, tap in pad.extras)]
    if game.is_first_turn:
        buttons.append(Button(labels.RULES(), taps.ShowRules(game.position.family)))
    return [*buttons, mode.button(mode.resign_label(), taps.Resign)]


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
