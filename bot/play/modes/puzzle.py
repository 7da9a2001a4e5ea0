"""A puzzle: each of the solver's turns is proved, and the ending moves their rating."""

from dataclasses import replace

from bot import ai
from bot.ai.puzzles import problem_id, shipped_problems
from bot.model.game import Ending
from bot.model.location import NO_SERVER
from bot.model.modes import Puzzle
from bot.model.ratings import NEW_SOLVER, RatingChange, after_game, for_puzzles, untried_puzzle
from bot.model.seat import Player
from bot.play.modes.mode_play import ModePlay
from bot.rules import Move, Position, Side
from bot.store import games, members, puzzles, ratings
from bot.store.database import Transaction

_USUAL_PROOF_MS = 2


class PuzzlePlay(ModePlay[Puzzle]):
    @property
    def search_ms(self) -> int:
        return _USUAL_PROOF_MS

    async def judged(self) -> Puzzle:
        """A collapse has no reply to answer it."""
        game = self.game
        if game.turn is not game.persons_side or await self.services.workers.prove(
            lambda: ai.Proof(game.position, game.persons_side).wins(game.position)
        ):
            return game
        return game.ended(Ending.SPOILED, None, self.services.now())

    async def after_reply(self) -> Puzzle:
        game = self.game

        def defend() -> tuple[Position, bool]:
            proof = ai.Proof(game.position, game.persons_side)
            return proof.after_best_turn(game.position), proof.wins(game.position)

        position, is_still_won = await self.services.workers.prove(defend)
        if is_still_won or position.outcome:
            return game.at_position(position, self.services.now())
        return replace(game, position=position).ended(Ending.SPOILED, None, self.services.now())

    async def hint(self) -> Move:
        position, side = self.game.position, self.game.persons_side
        return await self.services.workers.prove(
            lambda: ai.Proof(position, side).best_move(position)
        )

    async def record_hint(self, sql: Transaction) -> None:
        """It is a miss, or a hint would be a way out of any puzzle that looks hard."""
        if self.game.is_rated:
            await self._rate(sql)

    async def enter(self, sql: Transaction, server_id: int, player: Player) -> None:
        await members.remember(sql, server_id, player)

    async def record_ending(self, sql: Transaction) -> None:
        """One that expires stays owed, and is given again."""
        stored = await games.get(sql, self.game.id)  # A hint does not change the revision.
        assert isinstance(stored, Puzzle)
        if stored.is_rated and stored.ending and stored.ending.has_result:
            await self._rate(sql)

    async def aftermath(self, server_id: int) -> RatingChange | None:
        changes = await ratings.changes_in(self.services.db.reader, self.game.id)
        return changes.get(self.game.person.id)

    async def _rate(self, sql: Transaction) -> None:
        game, family, player_id = self.game, self.game.position.family, self.game.person.id
        pool, problem = for_puzzles(family), problem_id(game.start_record)
        await puzzles.set_seen(sql, player_id, family, problem, owed=False)
        before = await ratings.get(sql, NO_SERVER, pool, player_id) or NEW_SOLVER
        difficulty = await puzzles.difficulty(sql, family, problem)
        if difficulty is None:
            shipped = shipped_problems(family).get(problem)  # An upgrade may have dropped it.
            difficulty = untried_puzzle(shipped.difficulty if shipped else before.mu)
        after, difficulty = after_game(before, difficulty, Side.X if game.is_solved else Side.O)
        await puzzles.set_difficulty(sql, family, problem, difficulty)
        await ratings.add_change(sql, game, player_id, before, after)
        # Each server has a copy, so that its leaderboard reads only its own rows.
        for server_id in {NO_SERVER, *await members.servers_of(sql, player_id)}:
            await ratings.put(sql, server_id, pool, player_id, after)
