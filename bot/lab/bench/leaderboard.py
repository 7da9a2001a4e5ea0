"""Times each leaderboard with a long history, and with a tenth of it."""

import asyncio
import json
import random
import statistics
import tempfile
import time
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from typing import Annotated

import typer

from bot.features.league.model.league import Entry, League
from bot.features.league.model.standings import Ranking
from bot.features.league.play import leaderboards
from bot.features.league.store import entries as stored_entries
from bot.features.league.store import standings
from bot.game.model.ratings import Rating, for_puzzles
from bot.game.model.seat import Player
from bot.game.services import Services
from bot.game.store import members, ratings
from bot.rules import FAMILIES
from bot.rules.daily import MAIN_DAILY, TieBreak
from bot.storage.database import Database

_SERVER = 1
_LEAGUE = League(_SERVER, MAIN_DAILY)
_NOW = datetime(2026, 5, 31, 12, tzinfo=UTC)
"""This Sunday ends a month, so the week's and the month's leaderboards are at their fullest.

Last week's and last month's are read on the day after.
"""
_SCORES = (0, 0, 0, 50, *range(108, 126, 3))
_REPEATS = 15


def leaderboard(
    players: Annotated[int, typer.Option(min=1, help="In one server.")] = 10_000,
    days: Annotated[int, typer.Option(min=10, help="Each player plays every one.")] = 100,
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON.")] = False,
) -> None:
    """Time every leaderboard, on its last page and for its last player, the dearest case."""
    with tempfile.TemporaryDirectory() as folder:
        full, tenth = asyncio.run(_measure(Path(folder), players, (days, days // 10)))
    boards = {
        board: {
            "ms": round(full[board], 2),
            "tenth_ms": round(tenth[board], 2),
            "ratio": round(full[board] / tenth[board], 2),
        }
        for board in Ranking
    }
    if as_json:
        typer.echo(json.dumps({"results": players * days, "players": players, "boards": boards}))
        return
    typer.echo(f"{players * days:,} results of {players:,} players")
    for board, row in boards.items():
        typer.echo(
            f"{board:10} {row['ms']:7.2f} ms, {row['ratio']:.2f} times a tenth of the history"
        )


async def _measure(
    folder: Path, players: int, histories: tuple[int, ...]
) -> list[dict[Ranking, float]]:
    bots = [Services(Database(folder / f"{days}.db"), lambda: _NOW) for days in histories]
    try:
        for services, days in zip(bots, histories, strict=True):
            await services.open()
            await _fill(services, players, days)
        medians: list[dict[Ranking, float]] = [{} for _ in bots]
        for board in Ranking:
            # Turn about, so that a busy moment on the machine costs both the same.
            rounds = [
                [await _time(services, board, players) for services in bots]
                for _ in range(_REPEATS)
            ]
            for found, times in zip(medians, zip(*rounds, strict=True), strict=True):
                found[board] = statistics.median(times)
        return medians
    finally:
        for services in bots:
            await services.close()


async def _time(services: Services, board: Ranking, players: int) -> float:
    period = board.period(_NOW.date())
    is_past = period is not None and period.last < _NOW.date()
    services.now = lambda: _NOW + timedelta(days=is_past)
    shown = await leaderboards.read(services, _SERVER, board, players, 1)
    last = shown.page.standings[-1].player.id
    started = time.perf_counter()
    await leaderboards.read(services, _SERVER, board, players, last)
    return 1000 * (time.perf_counter() - started)


async def _fill(services: Services, players: int, days: int) -> None:
    chance = random.Random(days)
    dates: list[date] = [_NOW.date() - timedelta(back) for back in reversed(range(days))]
    async with services.db.transaction() as sql:
        for player_id in range(1, players + 1):
            entries = [_entry(day, chance) for day in dates]
            await members.remember(sql, _SERVER, Player(player_id, f"player {player_id}"))
            await stored_entries.add_entries(sql, _LEAGUE, player_id, entries)
            await standings.save_totals(sql, _LEAGUE, player_id, leaderboards.totals(entries))
            for pool in (*FAMILIES, for_puzzles(MAIN_DAILY)):
                rating = Rating(chance.gauss(1500, 200), 100, days)
                await ratings.put(sql, _SERVER, pool, player_id, rating)


def _entry(day: date, chance: random.Random) -> Entry:
    score = chance.choice(_SCORES)
    held_out = 0 if score else chance.randrange(12, 30)
    tie_break = TieBreak(held_out, chance.randrange(6), chance.randrange(5))
    return Entry(day, score, played_out=True, tie_break=tie_break)
