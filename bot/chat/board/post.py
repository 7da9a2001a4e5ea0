"""Makes a board's message, and the summary that its thread hangs from."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.chat.board import controls, results
from bot.chat.board import words as board_words
from bot.chat.board.draft import Draft
from bot.chat.board.presenter import presenter_of
from bot.chat.board.titles import heading
from bot.chat.post import Post, Sketch
from bot.game.model.game import Game
from bot.game.showing import BoardView
from bot.language import N_
from bot.language.families import wording
from bot.language.markup import lines, small
from bot.pictures import Badge, draw_board

MOVED = N_("-# This game has moved. `/games` finds it.")


def board(view: BoardView, draft: Draft, footnote: str = "") -> Sketch:
    game = view.game
    sketch = (_finished if game.ending else _playing)(view, draft, footnote)
    if not view.is_in_words:
        return sketch
    grid = "" if draft.question else wording(game.position).grid_in_words(stopped=not game.turn)
    return Sketch(lines(sketch.text, grid), None, sketch.rows)


def pinging_players(post: Post, view: BoardView, actor_id: int | None) -> Post:
    """Add pings for whoever the board must tell, but never for the one who acted."""
    pinged = (player.id for player in view.game.to_ping_on(view.board))
    return replace(post, pings=[each for each in pinged if each != actor_id])


def summary(games: Sequence[Game]) -> Post:
    """Return one line for each game that has used a thread."""
    return Post(lines(*map(results.summary_line, games)))


def _finished(view: BoardView, draft: Draft, footnote: str) -> Sketch:
    game, banner = view.game, presenter_of(view.game).banner()
    picture = partial(draw_board, game.position, ending=results.caption(game), banner=banner)
    return Sketch(board_words.finished(view, draft, footnote), picture, controls.finished(game))


def _playing(view: BoardView, draft: Draft, footnote: str) -> Sketch:
    game = view.game
    picture = partial(
        draw_board,
        game.position,
        selected=draft.selected,
        banner=board_words.banner(view, draft),
        marked={Badge.BETTER: draft.hint} if draft.hint else None,
        figures=presenter_of(game).figures(),
    )
    if draft.question:
        question, confirm = draft.question
        words = lines(heading(game), f"**{question()}**")
        return Sketch(words, picture, controls.asking(game, confirm))
    pad = controls.pad_of(view, draft)
    words = lines(board_words.playing(view, draft, footnote), small(pad.tip))
    return Sketch(words, picture, controls.playing(view, draft, pad))
