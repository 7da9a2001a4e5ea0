"""Plays a match: each opening twice, with the sides swapped."""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

from bot.ai.dice import Dice
from bot.lab.arena.contestants import Contestant
from bot.lab.arena.errors import ArenaError
from bot.language.moves import explain
from bot.rules import MoveError, Position, Side, read_record, start

_OPENING_ATTEMPTS = 100


@dataclass(frozen=True)
class ArenaSetup:
    """These must stay the same for a match to be resumed."""

    first: str
    second: str
    game: str
    opening_moves: int
    seed: int


def first_side(number: int) -> Side:
    """Return the first player's side in a game, counting games from 0."""
    return Side.O if number % 2 else Side.X


def points(number: int, finished: Position) -> float:
    """Return the first player's points from a game."""
    assert finished.outcome
    winner = finished.outcome.winner
    return 0.5 if winner is None else float(winner is first_side(number))


def play_games(
    setup: ArenaSetup, first: Contestant, second: Contestant, numbers: range
) -> Iterator[Position]:
    for number in numbers:
        position = opening(setup, number // 2)
        dice = Dice(setup.seed, f"game {number}")
        while position.outcome is None:
            player = first if position.turn is first_side(number) else second
            position = position.play(player.move(position, dice.below(1 << 31)))
        yield position


def opening(setup: ArenaSetup, pair: int) -> Position:
    dice = Dice(setup.seed, f"opening {pair}")
    for _ in range(_OPENING_ATTEMPTS):
        position = start(setup.game)
        while position.outcome is None:
            if len(position.moves) == setup.opening_moves:
                return position
            position = position.play(dice.pick(position.legal_moves))
    raise ArenaError(f"Games of {setup.game} are over within {setup.opening_moves} opening moves.")


class Checkpoint:
    """This is a text file, with the setup as JSON and then the record of each finished game."""

    def __init__(self, path: Path, setup: ArenaSetup) -> None:
        self._path = path
        self._heading = json.dumps(asdict(setup))

    def resume(self) -> list[Position]:
        """Return the games already played. Starts the file if there is none."""
        if not self._path.exists() or not self._path.stat().st_size:
            self._path.write_bytes(f"{self._heading}\n".encode())
        # A last line with no end was cut short by a kill.
        whole, _, torn = self._path.read_bytes().rpartition(b"\n")
        heading, *records = whole.decode(errors="replace").split("\n")
        if heading != self._heading:
            raise ArenaError(f"{self._path} is not a checkpoint of this match. Name another file.")
        try:
            games = [read_record(record) for record in records]
        except MoveError as error:
            raise ArenaError(f"{self._path} is damaged. {explain(error)}") from None
        if not all(game.outcome for game in games):
            raise ArenaError(f"{self._path} is damaged. It holds an unfinished game.")
        if torn:
            self._path.write_bytes(whole + b"\n")
        return games

    def add(self, finished: Position) -> None:
        with self._path.open("ab") as file:
            file.write(f"{finished.record}\n".encode())
