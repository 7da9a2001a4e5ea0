"""A member who plays."""

from dataclasses import dataclass

FORGOTTEN = 0
"""Stands in for the id of a player who has erased their data."""


@dataclass(frozen=True, slots=True)
class Player:
    id: int
    name: str = ""
