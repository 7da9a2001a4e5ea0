"""Play from here: practice that could be steered into a match, and so is checked at every move."""

from bot.play import fair_play
from bot.play.modes.practice import PracticePlay

_MOVES_BEHIND = 3
"""The engine's view of a position says much about the few before it."""


class ContinuationPlay(PracticePlay):
    async def require_fair(self, *, in_review: bool = False) -> None:
        position = self.game.position
        from_move = 0 if in_review else position.move_number - _MOVES_BEHIND
        await fair_play.require_unlike_any_contest(
            self.services, position, self.game.person.id, from_move=from_move
        )
