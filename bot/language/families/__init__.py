"""Finds each game's wording. `base.Wording` lists what a game has to say."""

from typing import Any

from bot.language.families.base import Guide, Wording
from bot.language.families.quantum.wording import QuantumWording
from bot.language.families.ultimate.wording import UltimateWording
from bot.rules import Position

_WORDINGS: dict[str, type[Wording[Any]]] = {
    "ultimate": UltimateWording,
    "quantum": QuantumWording,
}


def wording(position: Position) -> Wording[Any]:
    return _WORDINGS[position.family](position)


def guide_to(family: str) -> Guide:
    return _WORDINGS[family].guide


def family_name(family: str) -> str:
    """Name a family, as in "Ultimate"."""
    return _WORDINGS[family].guide.name()
