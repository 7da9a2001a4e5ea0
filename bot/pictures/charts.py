"""Draws who stood better during a game, and a player's recent Daily scores."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from bot.language import charts as words
from bot.language import short_weekday
from bot.pictures.style import INKS, MARGIN, WIDTH, Heading, disc, even, mark, worded
from bot.rules import Side
from bot.rules.ultimate import DRAW_POINTS, PAR_MARKS, WIN_POINTS
from render import Align, Area, Box, Colour, Point, Scene, Shape, Stroke, Text

_HEIGHT = 480
_LEFT, _RIGHT = 76, WIDTH - 34
_LEVEL, _SWING = 270, 132
_BADGE = 44
_BADGE_Y = 98
_BASELINE = 396
_TALLEST_BAR = 284


def advantage_scene(
    values: Sequence[float], numbers: Sequence[int], moments: Sequence[int], exact: bool
) -> Scene:
    step = (_RIGHT - _LEFT) / max(1, len(values) - 1)
    points = [
        (_LEFT + index * step, _LEVEL - _SWING * max(-1, min(1, value)))
        for index, value in enumerate(values)
    ]
    if len(points) == 1:
        points.append((_RIGHT, points[0][1]))
    middle, width = (_LEFT + _RIGHT) / 2, _RIGHT - _LEFT
    shapes: list[Shape] = [Box(middle, _LEVEL, width + 28, 2 * _SWING + 28, Colour.DUSK, 14)]
    crossed = list(_with_crossings(points))
    for side, keep in ((Side.X, min), (Side.O, max)):
        half = [(x, keep(y, _LEVEL)) for x, y in crossed]
        shapes.append(Area(((_LEFT, _LEVEL), *half, (_RIGHT, _LEVEL)), INKS[side].ghost))
        y = _LEVEL + _SWING * (-0.86 if side is Side.X else 0.86)
        shapes.append(mark(side, MARGIN + 16, y, 32, INKS[side].bright))
    shapes.append(Box(middle, _LEVEL, width, 2, Colour.MUTED))
    shapes.append(Text(MARGIN + 16, _LEVEL, "=", 40, Colour.MUTED))
    shapes.append(Stroke(tuple(points), 5, Colour.WHITE))
    shapes += _move_axis(numbers, step)
    shapes += _moment_badges([points[index] for index in moments])
    heading = Heading(None, *words.advantage_caption(exact))
    return Scene(WIDTH, _HEIGHT, (*shapes, *heading.shapes()))


def _with_crossings(points: Sequence[Point]) -> Iterator[Point]:
    """Return the same line, with a point added wherever the lead changes hands."""
    yield points[0]
    for (x1, y1), (x2, y2) in pairwise(points):
        if (y1 - _LEVEL) * (y2 - _LEVEL) < 0:
            yield x1 + (x2 - x1) * (_LEVEL - y1) / (y2 - y1), _LEVEL
        yield x2, y2


def _move_axis(numbers: Sequence[int], step: float) -> Iterator[Shape]:
    every = next((gap for gap in (1, 2, 5, 10) if gap * step >= 50), 20)
    y = _LEVEL + _SWING + 44
    yield worded(MARGIN, y, words.move_axis(), 26, Colour.MUTED, Align.LEFT)
    for move in range(every, numbers[-1] + 1, every):
        yield Text(_LEFT + numbers.index(move) * step, y, str(move), 28, Colour.MUTED)


def _moment_badges(points: Sequence[Point]) -> Iterator[Shape]:
    """Number them in the order given, above the chart, and move apart any that would touch."""
    order = sorted(range(len(points)), key=lambda index: points[index][0])
    xs = [points[index][0] for index in order]
    for rank in range(1, len(xs)):
        xs[rank] = max(xs[rank], xs[rank - 1] + _BADGE + 6)
    for rank, index in enumerate(order):
        x = min(xs[rank], _RIGHT - (len(xs) - 1 - rank) * (_BADGE + 6))
        point = points[index]
        yield Stroke(((x, _BADGE_Y), (point[0], _LEVEL - _SWING - 4), point), 3, Colour.GOLD)
        yield disc(*point, 24, Colour.NIGHT)
        yield disc(*point, 18, Colour.GOLD)
        yield disc(x, _BADGE_Y, _BADGE, Colour.GOLD)
        yield Text(x, _BADGE_Y, str(index + 1), 34, Colour.NIGHT)


def scores_scene(family: str, days: Sequence[words.DayScore]) -> Scene:
    pitch = (WIDTH - 2 * MARGIN) / len(days)
    width = even(min(pitch - 8, 64))
    played = [score for _, score in days if score is not None]
    shapes: list[Shape] = []
    for column, (date, score) in enumerate(days):
        x = MARGIN + (column + 0.5) * pitch
        shapes += _bar(x, width, score, best=score == max(played, default=0))
        ink = Colour.MUTED if score is None else Colour.WHITE
        shapes.append(Text(x, _BASELINE + 26, str(date.day), 26, ink))
        shapes.append(worded(x, _BASELINE + 56, short_weekday(date), 22, Colour.MUTED))
    heading = Heading(None, *words.scores_caption(family, days[0][0], days[-1][0]))
    return Scene(WIDTH, _HEIGHT, (*shapes, *heading.shapes()))


def _bar(x: float, width: int, score: int | None, best: bool) -> Iterator[Shape]:
    """A day not played is an empty track, and a loss is a stub with its 0."""
    yield Box(x, _BASELINE - _TALLEST_BAR / 2 - 14, width, _TALLEST_BAR + 28, Colour.DUSK, 8)
    if score is None:
        return
    height = even(max(6, _TALLEST_BAR * min(1, score / (WIN_POINTS + PAR_MARKS))))
    colour = Colour.MUTED if score >= DRAW_POINTS else Colour.ORANGE
    if score >= WIN_POINTS:
        colour = Colour.GOLD if best else Colour.BLUE
    yield Box(x, _BASELINE - height / 2, width, height, colour, 8)
    yield Text(x, _BASELINE - height - 18, str(score), 26, Colour.WHITE)


def rating_scene(title: str, ratings: Sequence[words.DatedRating]) -> Scene:
    """Games are evenly spaced, so that an evening of them is not one upright line."""
    values = [rating for _, rating in ratings]
    spread = max(values) - min(values)
    step = next((each for each in (25, 50, 100, 200) if spread <= 3 * each), 500)
    low, high = min(values) // step * step, (max(values) // step + 1) * step
    left, top, bottom = _LEFT + 24, _LEVEL - _SWING - 30, _LEVEL + _SWING

    def height(rating: int) -> float:
        return bottom - (bottom - top) * (rating - low) / (high - low)

    middle, width = (left + _RIGHT) / 2, _RIGHT - left
    shapes: list[Shape] = []
    for level in range(low, high + 1, step):
        shapes.append(Box(middle, height(level), width, 2, Colour.RULE))
        shapes.append(Text(left - 14, height(level), str(level), 28, Colour.MUTED, Align.RIGHT))
    pitch = width / (len(values) - 1)
    points = tuple((left + index * pitch, height(value)) for index, value in enumerate(values))
    shapes += [Stroke(points, 5, Colour.BLUE), disc(*points[-1], 18, Colour.GOLD)]
    for x, (day, _), align in ((left, ratings[0], Align.LEFT), (_RIGHT, ratings[-1], Align.RIGHT)):
        shapes.append(worded(x, bottom + 44, words.axis_date(day), 26, Colour.MUTED, align))
    return Scene(WIDTH, _HEIGHT, (*shapes, *Heading(None, title, str(values[-1])).shapes()))
