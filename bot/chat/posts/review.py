"""A review: its chart, its deciding moments, and stepping through the game."""

from bot.chat.post import Button, Post, Row, tap
from bot.chat.posts import results, words
from bot.model.game import Game
from bot.pictures import (
    describe_last_move,
    draw_advantage,
    draw_board,
    draw_moment,
    just_collapsed,
    move_number,
)
from bot.play.study import Moment, Review
from bot.rules import Position, Quantum, Side

_EXACT_RESULTS = {1: "win", 0: "draw", -1: "loss"}
_CLEARLY = 0.7
_SOMEWHAT = 0.25


def overview(game: Game, review: Review) -> Post:
    verdicts = [
        f"`{rank}` {_verdict(game, moment, exact=review.exact)}"
        for rank, moment in enumerate(review.moments, 1)
    ]
    quiet = "No move changed the result." if review.exact else "I found no single big mistake."
    text = words.lines(
        f"**Review** · {results.heading(game, public=True)}",
        results.verdict(game, public=True),
        *(verdicts or [quiet]),
        words.small(
            "This game is solved, so these verdicts are exact."
            if review.exact
            else "These are the computer's estimates, not certainties."
        ),
        words.small("I was short of time for this one. Open it again later for a closer look.")
        if review.hurried
        else None,
    )
    moments = [moment.number for moment in review.moments]
    numbers = [move_number(position) for position in review.positions]
    chart = draw_advantage(review.values, moments, exact=review.exact, numbers=numbers)
    return Post(text, chart, _controls(game, review, None))


def moment(game: Game, review: Review, rank: int) -> Post:
    shown = review.moments[rank - 1]
    text = f"**Moment {rank}.** {_verdict(game, shown, exact=review.exact)}"
    picture = draw_moment(shown.position, shown.played, shown.better)
    return Post(text, picture, _controls(game, review, shown.number, at_moment=True))


def step(game: Game, review: Review, number: int) -> Post:
    position = review.positions[number]
    mover = review.positions[number - 1].turn if number else None
    played = describe_last_move(position, _who(game, mover)) if mover else "The empty grid."
    is_last = number == len(review.positions) - 1
    text = words.lines(
        f"**{_when(position)} of {move_number(game.position)}.** {played}",
        results.verdict(game, public=True)
        if is_last
        else _standing(review.values[number], review.exact),
    )
    picture = draw_board(position, ending=results.caption(game) if is_last else None)
    return Post(text, picture, _controls(game, review, number))


def _when(after: Position) -> str:
    return f"{'After move' if just_collapsed(after) else 'Move'} {move_number(after)}"


def _who(game: Game, side: Side) -> str:
    return words.subject(game, side, public=True)


def _verdict(game: Game, moment: Moment, *, exact: bool) -> str:
    assert moment.position.turn
    who = _who(game, moment.position.turn)
    verb = "chose" if isinstance(moment.position, Quantum) and moment.position.cycle else "played"
    played = f"{_when(moment.position.play(moment.played))}: {who} {verb} **{moment.played}**"
    before, after = moment.value_before, moment.value_after
    if exact:
        kept, left = _EXACT_RESULTS[round(before)], _EXACT_RESULTS[round(after)]
        return (
            f"{played}. This turned a {kept} into a {left}. **{moment.better}** keeps the {kept}."
        )
    return (
        f"{played}, which probably went from {_outlook(before)} to {_outlook(after)} "
        f"(about {_share(before)} to {_share(after)}). **{moment.better}** looks better."
    )


def _standing(value: float, exact: bool) -> str:
    leader = Side.X if value > 0 else Side.O
    if exact:
        return f"With best play, {f'{leader} wins' if value else 'it is a draw'}."
    if abs(value) < _SOMEWHAT:
        return "The game looks about level."
    return f"{leader} looks {_outlook(abs(value))}: about {_share(abs(value))}."


def _outlook(value: float) -> str:
    if abs(value) < _SOMEWHAT:
        return "level"
    if abs(value) < _CLEARLY:
        return "better" if value > 0 else "worse"
    return "winning" if value > 0 else "losing"


def _share(value: float) -> str:
    """The expected result, with a draw as half, to the nearest 5%."""
    return f"{round((value + 1) * 10) * 5}%"


def _controls(
    game: Game, review: Review, number: int | None, *, at_moment: bool = False
) -> list[Row]:
    """`number` is the move on show, or None on the chart."""

    def turn_to(page: str, to: int) -> str:
        return tap("review-page", game.id, review.edition, page, to)

    last = len(review.positions) - 1
    pages = [Button("Chart", turn_to("chart", 0), disabled=number is None)]
    for rank, each in enumerate(review.moments, 1):
        is_shown = at_moment and each.number == number
        pages.append(Button(f"Moment {rank}", turn_to("moment", rank), disabled=is_shown))
    pages.append(Button("Replay", tap("replay", game.id, game.revision)))
    # A moment shows the board before its move, so Next plays that move.
    at = 0 if number is None else number - at_moment
    targets = {"Start": 0, "Previous": at - 1, "Next": at + 1, "End": last}
    steps = [
        Button(
            label,
            turn_to(label.lower(), to),
            disabled=not 0 <= to <= last or (to == number and not at_moment),
        )
        for label, to in targets.items()
    ]
    return [pages, steps]
