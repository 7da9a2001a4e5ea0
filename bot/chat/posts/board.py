"""A game's own messages: its board, its summary and its reminder."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from discord import ButtonStyle

from bot.chat import taps
from bot.chat.post import Button, Menu, Post, Row
from bot.chat.posts.buttons import confirm_or_cancel
from bot.chat.posts.families import pad_for
from bot.chat.posts.families.pad import Pad, PadTaps
from bot.chat.posts.modes import BUTTONS
from bot.model.game import Game
from bot.model.views import BoardView, Draft
from bot.pictures import draw_board
from bot.rules import Move
from bot.text import board as text
from bot.text import labels, names, results
from bot.text.markup import lines, small


def board(view: BoardView, draft: Draft) -> Post:
    """This takes long enough to need a thread."""
    return _finished(view, draft) if view.game.ending else _playing(view, draft)


def pinging_players(post: Post, view: BoardView, actor_id: int | None) -> Post:
    """Add pings for whoever the board must tell, but never for the one who acted."""
    pinged = [player for player in view.game.to_ping_on(view.board) if player.id != actor_id]
    unnamed = (player for player in pinged if player != view.game.player_to_move)
    text = lines(post.text, " ".join(map(names.mention, unnamed)))
    return replace(post, text=text, pings=[player.id for player in pinged])


def summary(games: Sequence[Game]) -> Post:
    """Return one line for each game that has used a thread."""
    return Post(lines(*map(results.summary_line, games)))


def _finished(view: BoardView, draft: Draft) -> Post:
    game = view.game
    mode, here = BUTTONS[type(game)], (game.id, game.revision)
    buttons = [
        Button(label, tap(*here), ButtonStyle.success, disabled=bool(game.next_game_id))
        for label, tap in mode.onward(game)
    ]
    buttons += [Button(label(), tap(*here)) for label, tap in mode.also_at_the_end]
    if game.position.moves and mode.offers_review:
        buttons.append(Button(labels.REVIEW(), taps.OpenReview(*here)))
        buttons.append(Button(labels.REPLAY(), taps.Replay(*here)))
    picture = draw_board(game.position, ending=results.caption(game))
    return Post(text.finished(view, draft), picture, [buttons])


def _playing(view: BoardView, draft: Draft) -> Post:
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
    picture = draw_board(game.position, selected=draft.selected)
    if draft.asks_about_hint:
        answers = confirm_or_cancel(taps.ConfirmHint(*here), pad_taps.deselect)
        # Cancel takes Hint's place, so that a double tap costs nothing.
        return Post(text.asking_about_hint(game), picture, [answers[::-1]])
    words = lines(text.playing(view, draft), small(pad.tip))
    return Post(words, picture, [*rows, _other_buttons(game, pad)])


def _other_buttons(game: Game, pad: Pad) -> list[Button]:
    here = game.id, game.revision
    buttons = [Button(labels.BACK(), taps.Deselect(*here))] if pad.needs_back else []
    buttons += BUTTONS[type(game)].while_playing(game)
    buttons += [Button(label(), tap(*here)) for label, tap in pad.extras]
    if game.is_first_turn:
        buttons.append(Button(labels.RULES(), taps.ShowRules(game.position.family)))
    return [*buttons, Button(BUTTONS[type(game)].resign_label(), taps.Resign(*here))]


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
