"""Proves each of the solver's turns, and moves their rating at the end."""

from contextlib import suppress
from dataclasses import replace

from bot.ai import proofs
from bot.ai.puzzles import problem_id, shipped_problems
from bot.features.practice.play.hints import UntimedPlay
from bot.features.puzzles.model import NEW_SOLVER, Puzzle, untried_puzzle
from bot.features.puzzles.play.proving import Unproved, prove
from bot.features.puzzles.store import shipped as store
from bot.game.model.game import Ending, Game
from bot.game.model.location import NO_SERVER
from bot.game.model.ratings import after_game, for_puzzles
from bot.game.model.seat import Player
from bot.game.services import Services
from bot.game.store import games as stored_games
from bot.game.store import members, ratings
from bot.rules import Move, Side
from bot.storage.database import Transaction

_USUAL_PROOF_MS = 2


class PuzzlePlay(UntimedPlay[Puzzle]):
    @property
    def search_ms(self) -> int:
        return _USUAL_PROOF_MS

    async def judged(self) -> Puzzle:
        """A collapse has no reply to answer it."""
        game = self.game
        with suppress(Unproved):
            is_collapse = game.turn is game.persons_side
            if not is_collapse or await prove(self.services, game, proofs.is_won):
                return game
        return game.ended(Ending.SPOILED, None, self.services.now())

    async def after_reply(self) -> Puzzle:
        game, position, is_still_won = self.game, self.game.position, False
        with suppress(Unproved):  # A move that cannot be proved to win gets no reply.
            position, is_still_won = await prove(self.services, game, proofs.best_defence)
        if is_still_won or position.outcome:
            return game.at_position(position, self.services.now())
        return replace(game, position=position).ended(Ending.SPOILED, None, self.services.now())

    async def hint(self) -> Move:
        return await prove(self.services, self.game, proofs.best_move)

    async def record_hint(self, sql: Transaction) -> None:
        """It is a miss, or a hint would be a way out of any puzzle that looks hard."""
        if self.game.is_rated:
            await _rate(sql, self.game)

    async def enter(self, sql: Transaction, server_id: int, player: Player) -> None:
        await members.remember(sql, server_id, player)


async def record_ending(services: Services, sql: Transaction, game: Game) -> None:
    """Rate a first try. One that expires stays owed, and is given again."""
    if isinstance(game, Puzzle) and game.ending and game.ending.has_result:
        stored = await stored_games.get(sql, game.id)  # A hint does not change the revision.
        if isinstance(stored, Puzzle) and stored.is_rated:
            await _rate(sql, game)


async def _rate(sql: Transaction, game: Puzzle) -> None:
    family, player_id = game.position.family, game.person.id
    pool, problem = for_puzzles(family), problem_id(game.start_record)
    await store.set_seen(sql, player_id, family, problem, owed=False)
    before = await ratings.get(sql, NO_SERVER, pool, player_id) or NEW_SOLVER
    difficulty = await store.difficulty(sql, family, problem)
    if difficulty is None:
        shipped = shipped_problems(family).get(problem)  # An upgrade may have dropped it.
        difficulty = untried_puzzle(shipped.difficulty if shipped else before.mu)
    after, difficulty = after_game(before, difficulty, Side.X if game.is_solved else Side.O)
    await store.set_difficulty(sql, family, problem, difficulty)
    await ratings.add_change(sql, game, player_id, before, after)
    # Each server has a copy, so that its leaderboard reads only its own rows.
    for server_id in {NO_SERVER, *await members.servers_of(sql, player_id)}:
        await ratings.put(sql, server_id, pool, player_id, after)
