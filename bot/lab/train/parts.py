"""Builds each shipped file in the training folder, showing progress."""

from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from time import perf_counter
from typing import NamedTuple
from zipfile import BadZipFile

from rich.progress import Progress

from bot.ai import quantum, ultimate
from bot.ai.openings import OPENINGS_FILE
from bot.ai.puzzles import PUZZLES_FILE
from bot.ai.quantum.perfect import TABLE_FILE, Solution, Solver, write_table
from bot.ai.ultimate.weights import WEIGHTS_FILE, prepare, read_weights, shipped, write_weights
from bot.lab.train import generations, puzzles, tables
from bot.rules import Position, family_of

VETTING_ITERATIONS = 60_000
PROVING_BUDGET = 15_000_000
"""One of Quantum's openings may take this many positions. One that needs more is passed over."""
_PACKAGES = {"ultimate": ultimate, "quantum": quantum}
_UNREADABLE = (ValueError, KeyError, EOFError, BadZipFile)


class TrainingError(Exception):
    """Says why training cannot go on, as a sentence."""


class BuiltFile(NamedTuple):
    file: Path
    home: str
    """This package folder ships it."""


def net(
    folder: Path, progress: Progress, total: int, games: int, threads: int, stop_after: float | None
) -> BuiltFile | None:
    """Train the net, or return None if it is stopped early."""
    task = progress.add_task("Net", total=total)
    began = perf_counter()
    try:
        for step, latest in enumerate(generations.run(folder, total, games, threads)):
            progress.update(task, completed=latest.number)
            if latest.positions:
                progress.console.print(
                    f"Generation {latest.number}: mean squared error {latest.error:.4f} "
                    f"on {latest.positions:,} positions"
                )
            late = stop_after is not None and perf_counter() - began >= stop_after
            if late and step and latest.number < total:
                return None
    except _UNREADABLE as error:
        raise TrainingError(
            f"{folder} holds a damaged checkpoint. Use another --folder."
        ) from error
    with (folder / WEIGHTS_FILE).open("wb") as file:
        write_weights(latest.weights, file)
    return BuiltFile(folder / WEIGHTS_FILE, ultimate.__path__[0])


def quantum_table(folder: Path, progress: Progress) -> BuiltFile:
    table: dict[int, Solution] = {}
    solver = Solver(table)
    positions = tables.early_quantum_positions()
    for key, position in progress.track(positions.items(), description="Quantum"):
        table[key] = solver.solve(position)
    with (folder / TABLE_FILE).open("wb") as file:
        write_table(table, file)
    return BuiltFile(folder / TABLE_FILE, quantum.__path__[0])


def openings(folder: Path, progress: Progress, wanted: int) -> BuiltFile:
    """Choose them, vetted by the folder's net if it has one, and otherwise by the shipped net."""
    weights = folder / WEIGHTS_FILE
    if weights.exists():
        try:
            with weights.open("rb") as file:
                judge = prepare(read_weights(file))
        except _UNREADABLE as error:
            raise TrainingError(f"{weights} is damaged. Remove it.") from error
    else:
        judge = shipped()
    fair = islice(tables.fair_openings(judge, VETTING_ITERATIONS), wanted)
    found = list(progress.track(fair, total=wanted, description="Openings"))
    if len(found) < wanted:
        raise TrainingError(f"Only {len(found)} openings are fair by this net, not {wanted}.")
    return _listed(folder / OPENINGS_FILE, "ultimate", map(_moves, found))


def quantum_openings(folder: Path, progress: Progress, wanted: int) -> BuiltFile:
    unlost = islice(tables.unlost_openings(PROVING_BUDGET), wanted)
    found = progress.track(unlost, total=wanted, description="Quantum openings")
    return _listed(folder / "quantum" / OPENINGS_FILE, "quantum", map(_moves, found))


def puzzle_lists(folder: Path, progress: Progress, total: int) -> list[BuiltFile]:
    by_family: dict[str, list[object]] = {}
    for variant, source in puzzles.SOURCES.items():
        wanted = round(source.share * total)
        found = progress.track(puzzles.find(variant, wanted), total=wanted, description=variant)
        by_family.setdefault(family_of(variant), []).extend(found)
    return [
        _listed(folder / family / PUZZLES_FILE, family, problems)
        for family, problems in by_family.items()
    ]


def _moves(opening: Position) -> str:
    return " ".join(map(str, opening.moves))


def _listed(file: Path, family: str, items: Iterable[object]) -> BuiltFile:
    file.parent.mkdir(exist_ok=True)
    file.write_text("".join(f"{item}\n" for item in items), "ascii")
    return BuiltFile(file, _PACKAGES[family].__path__[0])
