"""Reads the shipped puzzles.

A line of each family's file is: difficulty, turns, solution, record.
"""

from functools import cache
from hashlib import blake2b
from importlib.resources import files
from typing import NamedTuple

PUZZLES_FILE = "puzzles.txt"


class Problem(NamedTuple):
    difficulty: int
    """This is its rating before any member has tried it."""
    turns: int
    solution: str
    record: str

    @staticmethod
    def read(line: str) -> "Problem":
        difficulty, turns, solution, record = line.split(" ", 3)
        return Problem(int(difficulty), int(turns), solution, record)

    def __str__(self) -> str:
        return " ".join(map(str, self))


def problem_id(record: str) -> int:
    """Derive the id from the position, so that stored results outlive a rebuilt list."""
    return int.from_bytes(blake2b(record.encode(), digest_size=6).digest())


@cache
def shipped_problems(family: str) -> dict[int, Problem]:
    lines = files(f"{__package__}.{family}").joinpath(PUZZLES_FILE).read_text("ascii").splitlines()
    return {problem_id(problem.record): problem for problem in map(Problem.read, lines)}
