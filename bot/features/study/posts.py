"""Makes a review's pages, a replay, and a page of finished games."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from bot.chat.buttons import paging
from bot.chat.options import MOST_CHOICES
from bot.chat.post import Button, Download, Menu, Option, Post, Row, Sketch, in_rows
from bot.chat.taps import OpenAnalysis, OpenReview, Replay, Tap
from bot.chat.words import labels
from bot.features.study import taps
from bot.features.study.model.history import HistoryPage
from bot.features.study.model.review import Review
from bot.features.study.model.studied import Studied
from bot.features.study.wording import grades, history, moves
from bot.features.study.wording import review as text
from bot.pictures import draw_advantage, draw_board, draw_moment, draw_replay
from bot.rules import Position

_BUTTONS_IN_A_ROW = 3
"""More would wrap on a phone."""


def page(game: Studied, review: Review, name: str = "chart", number: int = 0) -> Sketch:
    """Any `name` but these three is a step, named after the button that leads to it."""
    if name == "moment" and 1 <= number <= len(review.moments):
        return _moment(game, review, number)
    if name == "moves":
        return _every_move(game, review)
    if name not in ("chart", "moment") and 0 <= number < len(review.positions):
        return _step(game, review, number)
    return _overview(game, review)


def replay(game: Studied) -> Sketch:
    return Sketch(text.replay(game), partial(draw_replay, game.position, ending=text.caption(game)))


def history_page(shown: HistoryPage, viewer_id: int) -> Post:
    reviews = [
        Button(history.REVIEW_NUMBER(number=number), OpenReview(game.id, game.revision))
        for number, game in shown.numbered
    ]
    turns = paging(shown.number, shown.count, partial(taps.TurnHistory, shown.player.id))
    rows = [*in_rows(reviews, _BUTTONS_IN_A_ROW), *turns]
    return Post(history.page(shown, viewer_id), rows=rows)


def move_menus(
    position: Position, go_to: Callable[[int], Tap], notes: Mapping[int, str]
) -> list[Row]:
    """Offer every move, with any note for its place in the record. They take four rows at most."""
    written = moves.numbered(position)
    options = [Option(move, go_to(n), notes.get(n)) for n, move in enumerate(written, 1)]
    parts = (options[at : at + MOST_CHOICES] for at in range(0, len(options), MOST_CHOICES))
    return [Menu(moves.RANGE(first=each[0].label, last=each[-1].label), each) for each in parts]


def export(games: Sequence[str]) -> Post:
    file = Download("".join(f"{line}\n" for line in games).encode(), "ninefold-games.txt")
    return Post(history.exported(len(games)), files=[file])


def _overview(game: Studied, review: Review) -> Sketch:
    moments = [moment.number for moment in review.moments]
    numbers = [position.move_number for position in review.positions]
    values = [each.value for each in review.verdicts]
    chart = partial(draw_advantage, values, moments, exact=review.exact, numbers=numbers)
    return Sketch(text.overview(game, review), chart, _controls(game, review, None))


def _every_move(game: Studied, review: Review) -> Sketch:
    turn_to = partial(taps.TurnReview, game.id, review.edition)
    verdicts = {number: grades.NAMES[move.grade]() for number, move in review.moves.items()}
    menus = move_menus(game.position, partial(turn_to, "jump"), verdicts)
    ways = [
        Button(text.CHART(), turn_to("chart", 0)),
        Button(labels.ANALYSE(), OpenAnalysis(game.id, 0)),
    ]
    return Sketch(text.every_move(game, review), None, [*menus, ways])


def _moment(game: Studied, review: Review, rank: int) -> Sketch:
    shown = review.moments[rank - 1]
    picture = partial(draw_moment, shown.position, shown.played, shown.better)
    controls = _controls(game, review, shown.number, at_moment=True)
    return Sketch(text.moment(game, review, rank), picture, controls)


def _step(game: Studied, review: Review, number: int) -> Sketch:
    is_last = number == len(review.positions) - 1
    picture = partial(
        draw_board, review.positions[number], ending=text.caption(game) if is_last else None
    )
    return Sketch(text.step(game, review, number), picture, _controls(game, review, number))


def _controls(
    game: Studied, review: Review, number: int | None, *, at_moment: bool = False
) -> list[Row]:
    """`number` is the move on show, or None on the chart."""
    turn_to = partial(taps.TurnReview, game.id, review.edition)
    last = len(review.positions) - 1
    pages = [Button(text.CHART(), turn_to("chart", 0), disabled=number is None)]
    for rank, each in enumerate(review.moments, 1):
        is_shown = at_moment and each.number == number
        pages.append(Button(text.MOMENT(number=rank), turn_to("moment", rank), disabled=is_shown))
    pages.append(Button(labels.REPLAY(), Replay(game.id, game.revision)))
    # A moment shows the board before its move, so Next plays that move.
    at = 0 if number is None else number - at_moment
    steps = [
        Button(
            label(),
            turn_to(name, to),
            disabled=not 0 <= to <= last or (to == number and not at_moment),
        )
        for label, name, to in (
            (text.START, "start", 0),
            (text.PREVIOUS_MOVE, "previous", at - 1),
            (text.NEXT_MOVE, "next", at + 1),
            (text.END, "end", last),
        )
    ]
    can_play = number is not None and review.positions[at].outcome is None
    play = Button(text.PLAY_FROM_HERE(), taps.PlayFromHere(game.id, at), disabled=not can_play)
    analyse = Button(labels.ANALYSE(), OpenAnalysis(game.id, at))
    return [pages, steps, [Button(text.MOVES(), turn_to("moves", 0)), analyse, play]]
