"""The registry of each game's wording. `base.Wording` lists what a game has to say."""

from typing import Any

from bot.rules import Position
from bot.text.families.base import Guide, Wording
from bot.text.families.quantum.wording import QuantumWording
from bot.text.families.ultimate.wording import UltimateWording

_WORDINGS: dict[str, type[Wording[Any]]] = {
    "ultimate": UltimateWording,
    "quantum": QuantumWording,
}


def wording(position: Position) -> Wording[Any]:
    return _WORDINGS[position.family](position)


def guide_to(family: str) -> Guide:
    return _WORDINGS[family].guide


def family_name(family: str) -> str:
    """Ultimate."""
    return _WORDINGS[family].guide.name()


def rules_of(family: str) -> str:
    return _WORDINGS[family].guide.rules()


def pitch(family: str) -> str:
    """Return the game's paragraph in /help."""
    return _WORDINGS[family].guide.pitch()


def teaser(family: str) -> str:
    """Return the game's line in /learn."""
    return _WORDINGS[family].guide.teaser()


def rules_label(family: str) -> str:
    """Word a button such as "Ultimate rules"."""
    return _WORDINGS[family].guide.rules_label()


def play_label(family: str) -> str:
    """Word a button such as "Play Ultimate"."""
    return _WORDINGS[family].guide.play_label()
