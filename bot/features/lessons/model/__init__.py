"""Holds short lessons, played on real positions.

A lesson keeps no state: its step is in its buttons.
"""

from collections.abc import Sequence
from typing import Any

from bot.features.lessons.model import quantum, ultimate
from bot.features.lessons.model.step import Step

__all__ = ["LESSONS", "Step"]

LESSONS: dict[str, Sequence[Step[Any]]] = {
    "ultimate": ultimate.STEPS,
    "quantum": quantum.STEPS,
}
