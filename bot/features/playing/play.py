"""Works out what a typed move means, and which of a player's games it is meant for."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from bot.game.model.game import Game
from bot.game.model.refusals import Refusal
from bot.language.places import as_squares
from bot.rules import Move, MoveError, Square
from bot.rules.typed import fit


@dataclass(frozen=True, slots=True)
class TypedMove:
    text: str
    player_id: int
    half_moves: Mapping[tuple[str, int], Square]
    """This holds what has been tapped so far on each board. The text may finish that move."""

    def read_in(self, game: Game) -> Move:
        """Raise Refusal or MoveError unless the player could make the move now."""
        game.require_turn(self.player_id)
        selected = self.half_moves.get(game.half_move_key(self.player_id))
        return game.position.parse(as_squares(game.position, self.text), selected)

    def meaning_in(self, game: Game) -> Move | None:
        with suppress(Refusal, MoveError):
            return self.read_in(game)
        return None

    def in_question(self, games: Sequence[Game], now: datetime) -> list[Game]:
        """Leave out the games that have been set aside, unless the move could be theirs."""
        likely = [game for game in games if not game.is_set_aside(now) or self.meaning_in(game)]
        return likely or list(games)

    def objections(self, games: Sequence[Game]) -> list[tuple[Game, Refusal | MoveError]]:
        """Return why the games that the text fits best do not take it, the latest first."""
        fits = {
            game.id: (*fit(game.position, self.text), game.is_turn_of(self.player_id))
            for game in games
        }
        best = max(fits.values())
        found = []
        for game in sorted(games, key=lambda game: game.changed_at, reverse=True):
            if fits[game.id] == best:
                try:
                    self.read_in(game)
                except (Refusal, MoveError) as objection:
                    found.append((game, objection))
        return found
