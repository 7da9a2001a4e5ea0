"""Describes a finished picture."""

from __future__ import annotations

from dataclasses import dataclass

from bot.rules import Position
from render import Scene, to_png


@dataclass(frozen=True, slots=True)
class Picture:
    data: bytes
    alt: str
    filename: str

    @staticmethod
    def of(position: Position, scene: Scene, alt: str, filename: str) -> Picture:
        """Return a PNG that holds the position's record."""
        return Picture(to_png(scene, {"record": position.record}), alt, filename)
