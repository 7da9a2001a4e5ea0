"""Describes one member's block of another."""

from datetime import datetime
from typing import NamedTuple

from bot.game.model.seat import Player

MOST_BLOCKS = 200


class Block(NamedTuple):
    id: int
    blocked: Player
    """Only their name is known, and not even that for a stranger."""
    since: datetime
