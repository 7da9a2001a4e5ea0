"""The columns of `games` that belong to each mode."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import Any, Generic, TypeVar

from bot.model.clock import Pace
from bot.model.game import Game
from bot.model.modes import Continuation, Daily, Match, Pairing, Practice, Puzzle
from bot.model.modes.match import DrawOffer
from bot.model.modes.solo import UntimedGame
from bot.rules import Side
from bot.store.database import Row, optional

G = TypeVar("G", bound=Game)


@dataclass(frozen=True)
class ModeColumns(Generic[G]):
    game_type: type[G]
    write: Callable[[G], dict[str, object]]
    """This gives the columns of a new game."""
    read: Callable[[Row], dict[str, Any]]


def _write_match(game: Match) -> dict[str, object]:
    return {"pace": game.pace, "random_sides": game.random_sides, "rated": game.rated}


def _read_match(row: Row) -> dict[str, Any]:
    offered_by = optional(Side, row["draw_offer_side"])
    return {
        "pace": Pace(row["pace"]),
        "random_sides": bool(row["random_sides"]),
        "rated": bool(row["rated"]),
        "draw_offer": offered_by and DrawOffer(offered_by, row["draw_offer_move"]),
    }


def _write_untimed(game: UntimedGame) -> dict[str, object]:
    return {
        "assisted": game.assisted,
        "private": game.is_private,
        "given_moves": game.given_moves,
    }


def _read_untimed(row: Row) -> dict[str, Any]:
    return {
        "assisted": bool(row["assisted"]),
        "is_private": bool(row["private"]),
        "given_moves": row["given_moves"],
    }


def _write_puzzle(game: Puzzle) -> dict[str, object]:
    return _write_untimed(game) | {"par": game.par, "rated": game.is_first_try}


def _read_puzzle(row: Row) -> dict[str, Any]:
    return _read_untimed(row) | {"par": row["par"], "is_first_try": bool(row["rated"])}


_PUZZLE = ModeColumns(Puzzle, _write_puzzle, _read_puzzle)
_PRACTICE = ModeColumns(Practice, _write_untimed, _read_untimed)
_CONTINUATION = ModeColumns(Continuation, _write_untimed, _read_untimed)
_MATCH = ModeColumns(Match, _write_match, _read_match)
_PAIRING = ModeColumns(
    Pairing,
    write=lambda game: _write_match(game) | {"tournament_id": game.tournament_id},
    read=lambda row: _read_match(row) | {"tournament_id": row["tournament_id"]},
)
_DAILY = ModeColumns(
    Daily,
    write=lambda game: {"day": str(game.day)},
    read=lambda row: {"day": date.fromisoformat(row["day"])},
)
MODES: dict[str, ModeColumns[Any]] = {
    columns.game_type.mode: columns
    for columns in (_PRACTICE, _CONTINUATION, _MATCH, _PAIRING, _DAILY, _PUZZLE)
}
IS_MATCH = f"kind IN ('{Match.mode}', '{Pairing.mode}')"
IS_PUZZLE = f"kind = '{Puzzle.mode}'"
REQUIRED_COLUMNS = {"random_sides": False, "rated": False, "assisted": False}
"""The table wants a value in these, whatever the mode."""
