"""Makes an analysis board, its list of moves, and the choice of a computer to play on against."""

from functools import partial

from bot.chat.board.pads import pad_for
from bot.chat.board.pads.pad import Pad, PadTaps
from bot.chat.post import Button, Menu, Option, Post, Row, Sketch
from bot.chat.words import labels, names
from bot.features.analysis import taps, wording
from bot.features.analysis.model import Viewpoint
from bot.features.study.posts import move_menus
from bot.features.study.wording import review
from bot.pictures import draw_board
from bot.rules import Side
from bot.rules.levels import LADDERS


def board(view: Viewpoint, *, is_in_words: bool) -> Sketch:
    pad, last = _pad(view, is_in_words), len(view.analysis.line.moves)
    go_to = partial(taps.GoToMove, view.analysis.id)
    # With half of a move chosen, going back undoes only that.
    back = view.at if view.selected else view.at - 1
    steps = [
        Button(review.PREVIOUS_MOVE(), go_to(back, "previous"), disabled=back < 0),
        Button(review.NEXT_MOVE(), go_to(view.at + 1, "next"), disabled=view.at >= last),
        Button(
            wording.MAIN_LINE(),
            taps.BackToMainLine(view.analysis.id, min(view.at, view.analysis.shared_moves)),
            disabled=not view.analysis.is_in_a_variation,
        ),
        Button(review.MOVES(), taps.ListMoves(view.analysis.id, view.at)),
    ]
    rows: list[Row] = [*pad.rows, steps]
    rows += [] if pad.leaves_one_row else [_tools(view)]
    picture = partial(
        draw_board,
        view.position,
        selected=view.selected,
        banner=wording.banner(view),
        figures=wording.figures(view),
    )
    return Sketch(wording.board(view, pad.tip), picture, rows)


def every_move(view: Viewpoint) -> Post:
    """It has the tools too, for which a board of 4×4 has no room."""
    go_to = partial(taps.GoToMove, view.analysis.id)
    menus = move_menus(view.analysis.line, lambda at: go_to(at, "menu"), {})
    ways = [
        Button(labels.BACK(), go_to(view.at, "back")),
        Button(review.START(), go_to(0, "start")),
    ]
    return Post(wording.every_move(view), rows=[*menus, [*ways, *_tools(view)]])


def choice_of_computer(view: Viewpoint) -> Post:
    def menu(side: Side) -> Menu:
        play = partial(taps.PlayOn, view.analysis.id, view.at, view.checksum, side)
        levels = LADDERS[view.position.family]
        options = [Option(names.LEVELS[level](), play(level)) for level in levels]
        return Menu(wording.PLAY_AS(side=side), options)

    return Post(wording.CHOOSE_A_COMPUTER(), rows=[*map(menu, Side)])


def _pad(view: Viewpoint, is_in_words: bool) -> Pad:
    if view.position.outcome:
        return Pad([])
    here = view.analysis.id, view.at
    pad_taps = PadTaps(
        partial(taps.TryMove, *here),
        partial(taps.TrySquare, *here),
        taps.GoToMove(*here, "deselect"),
        shows_first_half=True,
    )
    return pad_for(view.position, pad_taps, view.selected, is_in_words=is_in_words)


def _tools(view: Viewpoint) -> list[Button]:
    here, is_shown = (view.analysis.id, view.at), view.analysis.shows_values
    is_over, think = bool(view.position.outcome), taps.ThinkLonger(*here, str(view.selected or ""))
    switch = wording.HIDE_VALUES if is_shown else wording.SHOW_VALUES
    return [
        Button(wording.THINK_LONGER(), think, disabled=is_over or not is_shown),
        Button(switch(), taps.ShowValues(*here, int(not is_shown))),
        Button(review.PLAY_FROM_HERE(), taps.ChooseComputer(*here), disabled=is_over),
    ]
