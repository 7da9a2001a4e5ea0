"""Draws who played whom in a league's group, and with what result."""

from collections.abc import Iterator, Sequence

from bot.language.charts import UNDER_WAY, CrossRow, crosstable_caption
from bot.pictures.style import INKS, MARGIN, WIDTH, Heading, disc, even, mark
from bot.rules import Side
from render import Box, Colour, Hatch, Scene, Shape, Text

_TOP, _ROW = 132, 68
_NUMBERS, _TOTALS = 44, 64
_LEGEND = 56


def crosstable_scene(title: str, rows: Sequence[CrossRow]) -> Scene:
    left = MARGIN + _NUMBERS
    pitch = (WIDTH - MARGIN - _TOTALS - left) / len(rows)
    width, totals_x = even(pitch - 6), WIDTH - MARGIN - _TOTALS / 2 + 4
    shapes: list[Shape] = [*Heading(None, *crosstable_caption(title)).shapes()]
    shapes.append(Text(totals_x, _TOP - 28, "=", 34, Colour.MUTED))
    for index, row in enumerate(rows):
        y = _TOP + (index + 0.5) * _ROW
        ink = Colour.FAINT if row.points is None else Colour.WHITE
        shapes.append(Text(left + (index + 0.5) * pitch, _TOP - 28, str(index + 1), 34, ink))
        shapes.append(Text(MARGIN + 16, y, str(index + 1), 34, ink))
        if row.points is not None:
            shapes.append(Text(totals_x, y, str(row.points), 38, Colour.GOLD))
        for column, results in enumerate(row.results):
            x = left + (column + 0.5) * pitch
            if results:
                shapes += _cell(x, y, width, results)
            else:
                shapes.append(Hatch(x, y, width, _ROW - 6, Colour.PANEL, 8))
    bottom = _TOP + len(rows) * _ROW
    return Scene(WIDTH, bottom + _LEGEND, (*shapes, *_legend(bottom + _LEGEND / 2)))


def _cell(x: float, y: float, width: int, results: tuple[str, str]) -> Iterator[Shape]:
    yield Box(x, y, width, _ROW - 6, Colour.PANEL, 8)
    for side, result, offset in zip(Side, results, (-1, 1), strict=True):
        centre = x + offset * min(width / 4, 24)
        if result == UNDER_WAY:
            yield disc(centre, y, 12, INKS[side].bright)
        elif result:
            yield Text(centre, y, result, 38, INKS[side].bright)


def _legend(y: float) -> Iterator[Shape]:
    """Show a cell with its two halves, so that the colours need no words."""
    x = MARGIN + _NUMBERS + 36
    yield Box(x, y, 68, 40, Colour.PANEL, 8)
    for side, offset in zip(Side, (-16, 16), strict=True):
        yield mark(side, x + offset, y, 24, INKS[side].bright)
