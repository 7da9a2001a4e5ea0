"""Defines `ninefold train`."""

import shutil
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer


class TrainingPart(StrEnum):
    NET = "net"
    QUANTUM = "quantum"
    OPENINGS = "openings"
    QUANTUM_OPENINGS = "quantum-openings"
    PUZZLES = "puzzles"


def train(
    only: Annotated[TrainingPart | None, typer.Option(help="Build just this part.")] = None,
    folder: Annotated[
        Path, typer.Option(help="For the checkpoints and the results.", file_okay=False)
    ] = Path("training"),
    generations: Annotated[int, typer.Option(min=2, help="Of self-play and learning.")] = 80,
    games: Annotated[int, typer.Option(min=1, max=100_000, help="In each generation.")] = 3000,
    threads: Annotated[int, typer.Option(min=1, max=256, help="For the net.")] = 2,
    openings: Annotated[int, typer.Option(min=1, help="How many Daily openings.")] = 512,
    quantum_openings: Annotated[int, typer.Option(min=1, help="And for Quantum's.")] = 144,
    puzzles: Annotated[int, typer.Option(min=10, help="How many, for both games.")] = 7500,
    stop_after: Annotated[
        float | None, typer.Option(min=0, help="Start no new generation after this many seconds.")
    ] = None,
    install: Annotated[
        bool, typer.Option("--install", help="Replace this installation's files with the results.")
    ] = False,
) -> None:
    """Rebuild master's net, its Quantum 3×3 table, Quantum's Daily openings and the puzzles.

    Run it again with the same folder to go on from the net's last checkpoint. Ultimate's Daily
    openings are built only with `--only openings`.
    """
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from bot.lab.train import parts

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    built = []
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with Progress(*columns, console=Console(stderr=True)) as progress:
            if only in (None, TrainingPart.NET):
                net = parts.net(folder, progress, generations, games, threads, stop_after)
                if net is None:
                    typer.echo("Stopped at a checkpoint. Run the same command to go on.")
                    return
                built.append(net)
            if only in (None, TrainingPart.QUANTUM):
                built.append(parts.quantum_table(folder, progress))
            # Another net finds other openings fair, and the Daily's must stay as they are.
            if only is TrainingPart.OPENINGS:
                built.append(parts.openings(folder, progress, openings))
            if only in (None, TrainingPart.QUANTUM_OPENINGS):
                built.append(parts.quantum_openings(folder, progress, quantum_openings))
            if only in (None, TrainingPart.PUZZLES):
                built += parts.puzzle_lists(folder, progress, puzzles)
        for file, home in built:
            typer.echo(f"Wrote {shutil.copy(file, home) if install else file}")
    except (OSError, parts.TrainingError) as error:
        typer.echo(f"Training stopped: {error}", err=True)
        raise typer.Exit(1) from None
