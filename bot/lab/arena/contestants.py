"""Reads a player's description from the command line."""

import re
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any, Protocol

from bot.ai import Level, choose, warm_up
from bot.ai.dice import Dice
from bot.lab.arena.errors import ArenaError
from bot.lab.arena.external import ExternalEngine
from bot.lab.arena.spiel import OpenSpiel
from bot.rules import Move, Position, start
from bot.rules.levels import LADDERS

FORMS = "random, LEVEL, LEVEL:MS, LEVEL@COMMAND, LEVEL:MS@COMMAND or openspiel:SIMULATIONS"
_DESCRIPTION = re.compile(r"(?P<name>\w+)(:(?P<effort>[1-9][0-9]{0,7}))?(@(?P<command>.*))?")


class Contestant(Protocol):
    def move(self, position: Any, seed: int) -> Move:
        """Choose a move, given only positions of the game that it was opened for."""


class RandomMover:
    def move(self, position: Position, seed: int) -> Move:
        return Dice(seed, position.record).pick(position.legal_moves)


@dataclass(frozen=True)
class OurLevel:
    level: Level
    ms: int | None

    def move(self, position: Position, seed: int) -> Move:
        return choose(position, self.level, seed, ms=self.ms).move


def open_contestant(description: str, game: str, cleanup: ExitStack) -> Contestant:
    if description == "random":
        return RandomMover()
    ladder = LADDERS[start(game).family]
    if parts := _DESCRIPTION.fullmatch(description):
        name, effort = parts["name"], int(parts["effort"]) if parts["effort"] else None
        if parts["command"] is not None:
            return cleanup.enter_context(ExternalEngine(parts["command"], name, effort))
        if name == "openspiel" and effort:
            if game != "ultimate":
                raise ArenaError("OpenSpiel plays only ultimate.")
            if effort < 2:
                raise ArenaError("OpenSpiel needs at least 2 simulations.")
            return OpenSpiel(effort)
        if name in ladder:
            if effort:
                warm_up()
            return OurLevel(Level(name), effort)
    raise ArenaError(
        f"`{description}` is not a player. Write {FORMS}. "
        f"The levels of {game} are {', '.join(ladder)}."
    )
