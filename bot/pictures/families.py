"""Finds each game's artist."""

from collections.abc import Callable
from typing import Any

from bot.pictures.artist import Artist
from bot.pictures.quantum.artist import QuantumArtist
from bot.pictures.ultimate import UltimateArtist
from bot.rules import Position

_ARTISTS: dict[str, Callable[[Any], Artist]] = {
    "ultimate": UltimateArtist,
    "quantum": QuantumArtist,
}


def artist(position: Position) -> Artist:
    return _ARTISTS[position.family](position)
