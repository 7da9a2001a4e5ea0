"""Which of a player's games a typed move is meant for."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

from bot.model.game import Game
from bot.model.refusals import Refusal
from bot.rules import Move, MoveError
from bot.rules.typed import fit


def reading(game: Game, player_id: int, typed: str) -> Move | None:
    """The move, if the player could make it now."""
    with suppress(Refusal, MoveError):
        return _read(game, player_id, typed)
    return None


def in_question(games: Sequence[Game], player_id: int, typed: str, now: datetime) -> list[Game]:
    """Leaving out those that have been set aside, unless the move could be theirs."""
    return [
        game for game in games if not game.is_set_aside(now) or reading(game, player_id, typed)
    ] or list(games)


def objections(
    games: Sequence[Game], player_id: int, typed: str
) -> list[tuple[Game, Refusal | MoveError]]:
    """Why the games that the text fits best do not take it, the last one played in first."""
    fits = {g.id: (*fit(g.position, typed), g.turn is g.side_of(player_id)) for g in games}
    best = max(fits.values())
    found = []
    for game in sorted(games, key=lambda game: game.changed_at, reverse=True):
        if fits[game.id] == best:
            try:
                _read(game, player_id, typed)
            except (Refusal, MoveError) as objection:
                found.append((game, objection))
    return found


def _read(game: Game, player_id: int, typed: str) -> Move:
    game.require_turn(player_id)
    return game.position.parse(typed)
