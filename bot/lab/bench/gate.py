"""Measures what the engine's gate costs, and how often it is wrong."""

import asyncio
import json
import random
import statistics
import tempfile
import time
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import chain, islice
from pathlib import Path
from typing import Annotated

import typer

from bot import features
from bot.features.matches.model.match import Match
from bot.game.gate import require_fair
from bot.game.model.clock import Pace
from bot.game.model.location import Board, Location
from bot.game.model.refusals import Refusal
from bot.game.model.seat import Player
from bot.game.round import begin
from bot.game.services import Services, new_id
from bot.rules import FAMILIES, Position, start, variants_of
from bot.storage.database import Database

_NOW = datetime(2026, 5, 31, 12, tzinfo=UTC)
_VARIANTS = [variant for family in FAMILIES for variant in variants_of(family).values()]
_FEW = 100
_MOST_REFUSED, _MOST_GROWTH = 1 / 200, 1.5


def gate(
    matches: Annotated[int, typer.Option(min=_FEW, help="Open, to compare with 100.")] = 100_000,
    games: Annotated[int, typer.Option(min=1, help="To check, of each size.")] = 4000,
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON.")] = False,
) -> None:
    """Check random games for members who each have a match of that size open.

    Exits with 1 if 1 in 200 is refused, or if the cost grows by half.
    """
    features.load()
    with tempfile.TemporaryDirectory() as folder:
        rows = asyncio.run(_measure(Path(folder), matches, games))
    if as_json:
        typer.echo(json.dumps({"matches": matches, "games": games, "sizes": rows}))
    else:
        typer.echo(f"{games:,} games of each size, with {_FEW} and then {matches:,} matches open")
        for variant, row in rows.items():
            (few_ms, many_ms), (few, many) = row["ms"], row["refused"]
            typer.echo(f"{variant:9} {few_ms:5.2f} {many_ms:5.2f} ms, {few:.2%} {many:.2%} refused")
    for row in rows.values():
        if max(row["refused"]) >= _MOST_REFUSED or row["ms"][1] > row["ms"][0] * _MOST_GROWTH:
            raise typer.Exit(1)


async def _measure(folder: Path, matches: int, games: int) -> dict[str, dict[str, list[float]]]:
    bots = [Services(Database(folder / name), lambda: _NOW) for name in ("few.db", "many.db")]
    chance, rows = random.Random(1), {}
    try:
        shares = [count // len(_VARIANTS) for count in (_FEW, matches)]
        for services, share in zip(bots, shares, strict=True):
            await services.open()
            for variant in _VARIANTS:
                await _open_matches(services, variant, share, chance)
        for variant in _VARIANTS:
            checks: list[list[tuple[float, bool]]] = [[], []]
            for _ in range(games):
                *_, finished = _random_game(variant, chance)
                # Turn about, so that a busy moment on the machine costs both the same.
                for services, share, made in zip(bots, shares, checks, strict=True):
                    made.append(await _check(services, finished, chance.randint(1, share)))
            rows[variant] = {
                "ms": [round(statistics.median(ms for ms, _ in made), 2) for made in checks],
                "refused": [statistics.fmean(no for _, no in made) for made in checks],
            }
        return rows
    finally:
        for services in bots:
            await services.close()


async def _check(services: Services, position: Position, asker_id: int) -> tuple[float, bool]:
    """Return the milliseconds that a review's check takes, and whether it refuses."""
    started, is_refused = time.perf_counter(), False
    try:
        await require_fair(services, position, asker_id, whole_game=True)
    except Refusal:
        is_refused = True
    return 1000 * (time.perf_counter() - started), is_refused


async def _open_matches(
    services: Services, variant: str, count: int, chance: random.Random
) -> None:
    """Give members 1 to `count` a match each, at every stage of the game."""
    played = (_random_game(variant, chance) for _ in range(count))
    unfinished = [
        each for each in islice(chain.from_iterable(played), 2 * count + 200) if each.turn
    ]
    async with services.db.transaction() as sql:
        for member_id, position in enumerate(chance.sample(unfinished, count), 1):
            match = Match(
                id=new_id(),
                server_id=1,
                seats=(Player(member_id), Player(-member_id)),
                position=position,
                boards=(Board.at(Location(1, 1)),),
                started_at=_NOW,
                changed_at=_NOW,
                pace=Pace.DAY,
            )
            await begin(sql, match.with_fresh_clock(_NOW))


def _random_game(variant: str, chance: random.Random) -> Iterator[Position]:
    position = start(variant)
    while position.turn:
        position = position.play(chance.choice(position.legal_moves))
        yield position
