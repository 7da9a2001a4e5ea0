"""Writes out a game's moves with their numbers."""

from collections.abc import Mapping

from bot.language import NP_
from bot.rules import Position, history

RANGE = NP_("menu", "Go to a move: {first} to {last}")


def numbered(position: Position) -> list[str]:
    """Return each move as in "3. e5". A collapse has no number, and follows an arrow."""
    positions = [*history(position)]
    return [
        f"{after.move_number}. {move}" if after.move_number > before.move_number else f"→ {move}"
        for before, after, move in zip(positions, positions[1:], position.moves, strict=False)
    ]


def written_out(position: Position, signs: Mapping[int, str]) -> str:
    """Those with a sign, by their place in the record, stand out. Each keeps to one line."""
    moves = (move.replace(" ", "\N{NO-BREAK SPACE}") for move in numbered(position))
    return " ".join(
        f"**{move}{signs[place]}**" if signs.get(place) else move
        for place, move in enumerate(moves, 1)
    )
