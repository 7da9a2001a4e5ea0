"""Times drawing a board, against Pillow merely saving the same pixels."""

import json
import random
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from io import BytesIO
from itertools import islice
from statistics import median
from time import perf_counter
from typing import Annotated

import typer
from PIL import Image
from rich.console import Console
from rich.table import Table

from bot.pictures import draw_board
from bot.rules import Position, start
from bot.rules.quantum import SIZES

_GAMES = ("ultimate", *(f"quantum{size}" for size in SIZES))
_SEED = 9


@dataclass(frozen=True, slots=True)
class Timings:
    """These are medians, except for `max_bytes`."""

    ratio: float
    first_tap_ratio: float
    bytes: int
    max_bytes: int
    ms: float
    baseline_ms: float


def pictures(
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    positions: Annotated[
        int, typer.Option(min=1, max=1000, help="How many positions of each game to time.")
    ] = 60,
) -> None:
    """Time new mid-game boards against Pillow's default save of the same pixels as RGB."""
    results = {game: measure(game, positions) for game in _GAMES}
    if as_json:
        typer.echo(json.dumps({game: asdict(figures) for game, figures in results.items()}))
        return
    table = Table("Game")
    for column in (
        "Ratio",
        "First tap",
        "Draw, ms",
        "Pillow's save, ms",
        "Median KB",
        "Largest KB",
    ):
        table.add_column(column, justify="right")
    for game, figures in results.items():
        ratios = f"{figures.ratio:.2f}", f"{figures.first_tap_ratio:.2f}"
        times = f"{figures.ms:.1f}", f"{figures.baseline_ms:.1f}"
        sizes = f"{figures.bytes / 1000:.0f}", f"{figures.max_bytes / 1000:.0f}"
        table.add_row(game, *ratios, *times, *sizes)
    Console().print(table)


def measure(game: str, count: int) -> Timings:
    """Other positions warm the tiles first, as in a running bot. Each timed one is drawn once."""
    unseen = mid_game_positions(game)
    for position in islice(unseen, count // 2 + 1):
        draw_board(position)
    drawing, tapping, saving, sizes = [], [], [], []
    positions, chance = list(islice(unseen, count)), random.Random(_SEED)
    for position in positions:
        began = perf_counter()
        data = draw_board(position).data
        drawing.append(perf_counter() - began)
        sizes.append(len(data))
        pixels = Image.open(BytesIO(data)).convert("RGB")
        began = perf_counter()
        pixels.save(BytesIO(), "PNG")
        saving.append(perf_counter() - began)
    for position in positions:  # Other games' pictures come between a board and its first tap.
        square = chance.choice(chance.choice(position.legal_moves).squares)
        began = perf_counter()
        draw_board(position, selected=square)
        tapping.append(perf_counter() - began)
    return Timings(
        first_tap_ratio=round(median(tapping) / median(saving), 3),
        ratio=round(median(drawing) / median(saving), 3),
        bytes=round(median(sizes)),
        max_bytes=max(sizes),
        ms=round(1000 * median(drawing), 2),
        baseline_ms=round(1000 * median(saving), 2),
    )


def mid_game_positions(game: str) -> Iterator[Position]:
    """Yield endless different positions, each from the middle third of its own random game."""
    chance = random.Random(_SEED)
    seen = set()
    while True:
        played = [start(game)]
        while played[-1].outcome is None:
            played.append(played[-1].play(chance.choice(played[-1].legal_moves)))
        position = chance.choice(played[len(played) // 3 : 2 * len(played) // 3])
        if position.record not in seen:
            seen.add(position.record)
            yield position
