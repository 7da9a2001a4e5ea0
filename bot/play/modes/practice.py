"""Practice: the chosen level replies, and nothing is recorded but the game."""

from bot import ai
from bot.model.modes import Practice
from bot.play.modes.mode_play import ModePlay
from bot.rules import Move

_HINT_MS = 300


class PracticePlay(ModePlay[Practice]):
    @property
    def search_ms(self) -> int:
        position, level = self.game.position, self.game.level
        return 0 if ai.is_quick(position, level) else ai.usual_ms(position, level)

    async def computer_move(self) -> Move:
        game = self.game
        return await self.services.workers.choose(game.position, game.level, seed=int(game.id, 16))

    async def hint(self) -> Move:
        appraisal, _ = await self.services.workers.appraise(self.game.position, _HINT_MS)
        assert appraisal.best
        return appraisal.best
