"""Defines `ninefold arena`."""

import json
import math
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from time import perf_counter
from typing import Annotated

import typer

from bot.lab.arena.contestants import FORMS, open_contestant
from bot.lab.arena.errors import ArenaError
from bot.lab.arena.match import ArenaSetup, Checkpoint, play_games, points
from bot.lab.arena.result import result_of
from bot.lab.arena.sequential import SequentialTest
from bot.rules import MoveError, start

_WIDEST_ELO = 1000


def arena(
    first: Annotated[str, typer.Argument(help=f"The player to rate: {FORMS}.")],
    second: Annotated[str, typer.Argument(help="Its opponent, written the same way.")],
    game: Annotated[str, typer.Option(help="ultimate, or quantum3 to quantum8.")] = "ultimate",
    games: Annotated[int, typer.Option(min=2, help="An even number.")] = 100,
    opening_moves: Annotated[
        int | None,
        typer.Option(min=0, help="Random moves that start a game: 4 in Ultimate, 1 in Quantum."),
    ] = None,
    seed: Annotated[int, typer.Option(help="Picks the openings and the players' seeds.")] = 0,
    checkpoint: Annotated[
        Path | None, typer.Option(help="Keep the games' records in this file, and resume from it.")
    ] = None,
    stop_after: Annotated[
        float | None, typer.Option(min=0, help="Start no new game after this many seconds.")
    ] = None,
    sequential: Annotated[
        tuple[float, float] | None,
        typer.Option(
            metavar="LOW HIGH",
            help="Stop once the games tell which of these two Elo differences is nearer the truth.",
        ),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Match two players over random openings, each played from both sides."""
    if opening_moves is None:
        opening_moves = 4 if game == "ultimate" else 1
    test = SequentialTest(*sequential) if sequential else None

    def is_finished(earned: list[float]) -> bool:
        return len(earned) == games or bool(test and test.choice(earned) is not None)

    try:
        if games % 2:
            raise ArenaError("Each opening is played twice, so --games must be even.")
        if test and not -_WIDEST_ELO <= test.low < test.high <= _WIDEST_ELO:
            raise ArenaError(f"--sequential takes the lower Elo first, within ±{_WIDEST_ELO}.")
        _require_game(game)
        setup = ArenaSetup(first, second, game, opening_moves, seed)
        earned = _play(setup, games, checkpoint, stop_after, is_finished)
    except (ArenaError, OSError) as error:
        typer.echo(str(error), err=True)
        raise typer.Exit(1) from None

    result = result_of(earned)
    if as_json:
        figures = {key: n if math.isfinite(n) else None for key, n in result._asdict().items()}
        if test:
            figures |= {"evidence": test.evidence(earned), "chosen": test.choice(earned)}
        typer.echo(json.dumps({"games": len(earned), "finished": is_finished(earned), **figures}))
    else:
        typer.echo(f"{first} against {second}, {len(earned)} of {games} games of {game}: {result}")
        if test:
            typer.echo(test.describe(earned))


def _require_game(name: str) -> None:
    try:
        start(name)
    except MoveError:
        raise ArenaError("--game is ultimate, or quantum3 to quantum8.") from None


def _play(
    setup: ArenaSetup,
    games: int,
    path: Path | None,
    stop_after: float | None,
    is_finished: Callable[[list[float]], bool],
) -> list[float]:
    """Return the first player's points in each game."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    began = perf_counter()
    with ExitStack() as cleanup:
        first = open_contestant(setup.first, setup.game, cleanup)
        second = open_contestant(setup.second, setup.game, cleanup)
        checkpoint = Checkpoint(path, setup) if path else None
        played = checkpoint.resume()[:games] if checkpoint else []
        earned = [points(number, finished) for number, finished in enumerate(played)]
        if is_finished(earned):
            return earned

        # Redrawn only between games, so that it takes no time from a player.
        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        progress = Progress(*columns, console=Console(stderr=True), auto_refresh=False)
        task = progress.add_task("Playing", total=games, completed=len(earned))
        cleanup.enter_context(progress)
        for finished in play_games(setup, first, second, range(len(earned), games)):
            if checkpoint:
                checkpoint.add(finished)
            earned.append(points(len(earned), finished))
            so_far = "–".join(str(earned.count(result)) for result in (1, 0.5, 0))
            progress.update(task, advance=1, description=so_far, refresh=True)
            is_late = stop_after is not None and perf_counter() - began >= stop_after
            if is_late or is_finished(earned):
                break
    return earned
