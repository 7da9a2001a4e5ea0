"""Lists the games. A family is a game, and a variant is one size of it: `quantum4`."""

from bot.rules import quantum, ultimate
from bot.rules.core import Position
from bot.rules.errors import CommonFault, UnreadableError

_EMPTY_GRIDS: tuple[Position, ...] = (
    *ultimate.EMPTY_GRIDS,
    *quantum.EMPTY_GRIDS,
)
_STARTS = {position.variant: position for position in _EMPTY_GRIDS}

FAMILIES = tuple(dict.fromkeys(position.family for position in _EMPTY_GRIDS))


def start(variant: str) -> Position:
    """Return the empty position. Raises UnreadableError."""
    if variant not in _STARTS:
        raise UnreadableError(CommonFault.UNKNOWN_VARIANT, variants=", ".join(_STARTS))
    return _STARTS[variant]


def family_of(variant: str) -> str:
    """Raise UnreadableError."""
    return start(variant).family


def variants_of(family: str) -> dict[int, str]:
    """Return its variants by size, with the default first."""
    return {each.size: each.variant for each in _EMPTY_GRIDS if each.family == family}
