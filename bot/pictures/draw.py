"""Makes finished pictures, each with its bytes, its alt text and a file name."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.language.charts import (
    CrossRow,
    DatedRating,
    DayScore,
    advantage_alt_text,
    crosstable_alt_text,
    rating_alt_text,
    scores_alt_text,
)
from bot.language.families import wording
from bot.language.markup import sentences
from bot.language.pictures import ending_lead, moment_lead, replay_lead
from bot.pictures import charts
from bot.pictures.banner import Banner
from bot.pictures.crosstable import crosstable_scene
from bot.pictures.families import artist
from bot.pictures.figures import Figures
from bot.pictures.moment import Badge, Choices, legend
from bot.pictures.picture import Picture
from bot.pictures.style import Heading, state_heading
from bot.rules import Move, Position, Square, history, start
from render import Scene, to_gif, to_png

LARGEST_REPLAY = 2_000_000
_MOVE_MS = 800
_LINGERING_MS = 1600
_END_MS = 4000


def draw_board(
    position: Position,
    *,
    selected: Square | None = None,
    ending: str | None = None,
    banner: Banner | None = None,
    marked: Choices | None = None,
    figures: Figures | None = None,
) -> Picture:
    """Return a position, as its players see it.

    `selected` is a half-made choice: a pair's first square, or any square of a picked board. One
    that could not begin a move is ignored. `ending` is a few words on why a game stopped with moves
    still to play, such as "O resigned"; the picture then invites no move. A `banner` takes the
    heading's place, and can speak of the moves that are `marked`.
    """
    drawn, is_stopped = artist(position), bool(ending) and not position.outcome
    if selected and (is_stopped or not position.can_select(selected)):
        selected = None
    lead = banner.text if banner else ""
    if ending and is_stopped:
        scene = drawn.frame(Heading(None, "" if banner else ending), stopped=True)
        lead = lead or ending_lead(ending)
    else:
        scene = drawn.moment(marked) if marked else drawn.board(selected, headed=not banner)
    if figures:
        scene = replace(scene, shapes=(*scene.shapes, *drawn.figured(figures)))
        lead = sentences(lead, figures.in_words)
    if banner:
        turn = None if is_stopped else position.turn
        scene = replace(scene, shapes=(*scene.shapes, *banner.shapes(turn)))
    alt = wording(position).alt_text(selected, lead, stopped=is_stopped)
    return Picture.of(position, scene, alt, "board.png")


def draw_moment(position: Position, played: Move, better: Move) -> Picture:
    """Return the position before a move, with that move and a better one. Raises IllegalError."""
    for move in (played, better):
        position.play(move)
    scene = artist(position).moment({Badge.PLAYED: played, Badge.BETTER: better})
    scene = replace(scene, shapes=(*scene.shapes, *legend(position, played, better)))
    alt = wording(position).alt_text(lead=moment_lead(position, played, better))
    return Picture.of(position, scene, alt, "moment.png")


def draw_replay(position: Position, *, ending: str | None = None) -> Picture:
    """Return the whole game as a looping GIF that pauses at its end. `ending` is as for a board."""
    ending = None if position.outcome else ending
    positions = list(history(position))
    # A game whose every move redraws most of a large grid shows fewer of its positions.
    stride = 1
    while len(data := to_gif(_frames(positions, stride, ending), position.record)) > LARGEST_REPLAY:
        stride += 1
    alt = wording(position).alt_text(lead=replay_lead(position, ending), stopped=bool(ending))
    return Picture(data, alt, "replay.gif")


def draw_advantage(
    values: Sequence[float],
    moments: Sequence[int],
    *,
    exact: bool,
    numbers: Sequence[int] | None = None,
) -> Picture:
    """`values` run from -1 to 1 for X, in each position. `moments` are indexes into them.

    `numbers` has each position's move number, which a collapse does not advance.
    """
    numbers = numbers or range(len(values))
    if not values or not all(0 <= moment < len(values) for moment in moments):
        raise ValueError("A chart needs at least one value, and a value for every moment.")
    scene = charts.advantage_scene(values, numbers, moments, exact)
    alt = advantage_alt_text(values, numbers, moments, exact)
    return Picture(to_png(scene), alt, "advantage.png")


def draw_scores(family: str, days: Sequence[DayScore]) -> Picture:
    """Chart about a fortnight of consecutive dates, with None for a day not played."""
    if not days:
        raise ValueError("A chart needs at least one day.")
    scene = charts.scores_scene(family, days)
    return Picture(to_png(scene), scores_alt_text(family, days), "scores.png")


def draw_rating(title: str, ratings: Sequence[DatedRating]) -> Picture:
    """Chart at least two, from the earliest."""
    scene = charts.rating_scene(title, ratings)
    return Picture(to_png(scene), rating_alt_text(title, ratings), "rating.png")


def draw_crosstable(title: str, rows: Sequence[CrossRow]) -> Picture:
    return Picture(to_png(crosstable_scene(title, rows)), crosstable_alt_text(rows), "table.png")


def _frames(
    positions: Sequence[Position], stride: int, ending: str | None
) -> Iterator[tuple[Scene, int]]:
    *earlier, last = positions
    total = last.move_number
    # An ending takes the last move's heading, so that move gets a frame of its own first.
    for position in (positions if ending else earlier)[::stride]:
        drawn = artist(position)
        pause = _LINGERING_MS if drawn.lingers else _MOVE_MS
        yield drawn.frame(_replay_heading(position, total)), pause
    if ending:
        yield artist(last).frame(Heading(None, ending), stopped=True), _END_MS
    else:
        yield artist(last).frame(None if last.outcome else _replay_heading(last, total)), _END_MS


def _replay_heading(position: Position, total: int) -> Heading:
    if not position.moves:
        return state_heading(position, "")
    return Heading(position.movers[-1], *wording(position).replay_caption(total))


def warm_up() -> None:
    """Load the fonts, so that a first move need not wait for that."""
    draw_board(start("ultimate"))
