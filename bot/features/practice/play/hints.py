"""Gives hints, in the modes that have them."""

from abc import ABC, abstractmethod
from typing import TypeVar

from bot.features.practice import refusals
from bot.features.practice.model import UntimedGame
from bot.game import games, gate, round
from bot.game.games import require_mode
from bot.game.model.game import Game
from bot.game.model.refusals import GAME_CHANGED, OutOfDate
from bot.game.modes import ModePlay, mode_of
from bot.game.services import Services
from bot.rules import Move
from bot.storage.database import Transaction

U = TypeVar("U", bound=UntimedGame)


class UntimedPlay(ModePlay[U], ABC):
    @abstractmethod
    async def hint(self) -> Move: ...

    async def record_hint(self, sql: Transaction) -> None:
        """This runs in the transaction that marks the game as assisted."""


def require_allowed(game: Game, player_id: int, revision: int) -> UntimedGame:
    game = require_mode(game, UntimedGame, refusals.NO_HELP_IN_THIS_MODE)
    game.require_turn(player_id, revision)
    return game


async def give(services: Services, game: Game, player_id: int, revision: int) -> Move:
    with services.one_at_a_time(player_id):
        game = require_allowed(game, player_id, revision)
        await gate.require_fair(services, game, player_id)
        await _mark_assisted(services, game)
        return await _play_of(services, game).hint()


async def _mark_assisted(services: Services, game: UntimedGame) -> None:
    async with services.db.transaction() as sql:
        stored = await games.latest(services, game, sql)  # Another tap may have had a hint since.
        if stored.revision != game.revision:
            raise OutOfDate(GAME_CHANGED)
        await _play_of(services, stored).record_hint(sql)
        await round.amend(sql, stored, assisted=True)


def _play_of(services: Services, game: U) -> UntimedPlay[U]:
    play = mode_of(services, game)
    assert isinstance(play, UntimedPlay)
    return play
