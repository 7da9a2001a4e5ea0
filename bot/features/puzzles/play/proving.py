"""Runs a proof for a puzzle's solver, within its budget."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from bot.ai.answers import TooHardError
from bot.features.puzzles import refusals
from bot.features.puzzles.model import Puzzle
from bot.game.model.refusals import Refusal
from bot.game.services import Services
from bot.rules import Position, Side

T = TypeVar("T")


class Unproved(Refusal):
    """The proof ran out of its budget. No other refusal may count against the solver."""


async def prove(
    services: Services,
    game: Puzzle,
    question: Callable[[Position, Side, int | None], T],
    position: Position | None = None,
) -> T:
    """Ask about its present position, unless given another. Refuse if that takes too long."""
    work = partial(question, position or game.position, game.persons_side, game.budget)
    try:
        return await services.workers.prove(work)
    except TooHardError:
        raise Unproved(refusals.UNPROVED) from None
