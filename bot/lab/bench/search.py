"""Measures our searches' speed, beside OpenSpiel's in the same run."""

import json
from collections.abc import Callable
from statistics import median
from time import perf_counter
from typing import Annotated

import typer

from bot.ai import Level, choose, warm_up
from bot.lab.arena.errors import ArenaError
from bot.lab.arena.spiel import OpenSpiel
from bot.rules import Ultimate

_MASTER_MS = 100


def search(
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
    rounds: Annotated[int, typer.Option(min=1, help="The median round counts.")] = 9,
) -> None:
    """Measure iterations a second from Ultimate's empty grid, on one thread."""
    from bot.ai.ultimate.hard import ITERATIONS

    try:
        baseline = OpenSpiel(ITERATIONS)
    except ArenaError as error:
        typer.echo(str(error), err=True)
        raise typer.Exit(1) from None
    warm_up()
    empty = Ultimate.start()
    searches: dict[str, Callable[[int], int]] = {
        "hard": lambda seed: choose(empty, Level.HARD, seed).nodes,
        "master": lambda seed: choose(empty, Level.MASTER, seed, ms=_MASTER_MS).nodes,
        "openspiel": baseline.search_empty_board,
    }
    # Taking turns spreads any change in the machine's load over all three.
    timings = [{name: _rate(run, seed) for name, run in searches.items()} for seed in range(rounds)]
    rates = {name: round(median(timing[name] for timing in timings)) for name in searches}
    ratio = round(rates["hard"] / rates["openspiel"], 2)
    if as_json:
        typer.echo(json.dumps({"ratio": ratio, **rates}))
        return
    for name, rate in rates.items():
        typer.echo(f"{name:<10}{rate:>12,} iterations a second")
    typer.echo(f"Hard runs {ratio} times as many as OpenSpiel.")


def _rate(run: Callable[[int], int], seed: int) -> float:
    began = perf_counter()
    iterations = run(seed)
    return iterations / (perf_counter() - began)
