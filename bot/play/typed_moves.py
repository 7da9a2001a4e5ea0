"""Which of a player's games a typed move is meant for."""

from collections.abc import Sequence
from contextlib import suppress

from bot.play.games import require_turn
from bot.play.refusals import Refusal
from bot.rules import Move, MoveError, Pair, Position, Square
from bot.rules.typed import read_places
from bot.store.game import Game


def reading(game: Game, player_id: int, typed: str) -> Move | None:
    """The move, if the player could make it now."""
    with suppress(Refusal, MoveError):
        return _read(game, player_id, typed)
    return None


def objections(games: Sequence[Game], player_id: int, typed: str) -> list[tuple[Game, str]]:
    """Why the games that the text fits best do not take it, the last one played in first."""
    fits = {g.id: (*_fit(g.position, typed), g.turn is g.side_of(player_id)) for g in games}
    best = max(fits.values())
    found = []
    for game in sorted(games, key=lambda game: game.changed_at, reverse=True):
        if fits[game.id] == best:
            try:
                _read(game, player_id, typed)
            except (Refusal, MoveError) as objection:
                found.append((game, str(objection)))
    return found


def _read(game: Game, player_id: int, typed: str) -> Move:
    require_turn(game, player_id)
    return game.position.parse(typed)


def _fit(position: Position, typed: str) -> tuple[bool, bool]:
    """Whether the text stays on this grid, and whether it has as many squares as a move needs."""
    try:
        places = read_places(typed, advice="")
    except MoveError:
        return False, False
    squares = [place for place in places if isinstance(place, Square)]
    is_on_grid = all(0 <= step < position.size for square in squares for step in square)
    is_pair = len(places) > 1 or (isinstance(places[0], int) and places[0] > 9)  # 19 is 1 and 9.
    return is_on_grid, is_pair == isinstance(position.legal_moves[0], Pair)
