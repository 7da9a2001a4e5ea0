"""Starts a practice game, replies in it, and takes a move back."""

from dataclasses import replace
from datetime import timedelta
from itertools import islice
from typing import NamedTuple

from bot.features.practice import refusals, store
from bot.features.practice.model import Practice
from bot.features.practice.play.hints import UntimedPlay
from bot.game import board_jobs, gate, round
from bot.game.games import latest, require_mode, require_room
from bot.game.model.game import Game
from bot.game.model.jobs import GameJob
from bot.game.model.location import Board
from bot.game.model.refusals import UNKNOWN_TAP, Refusal
from bot.game.model.seat import Computer, Player, seated
from bot.game.round import Update
from bot.game.services import Services, new_id
from bot.game.store import games as stored_games
from bot.rules import Move, Position, Side, history
from bot.rules.levels import LADDERS, Level
from bot.rules.records import position_after

_HINT_MS = 300
_SAME_SITTING = timedelta(hours=1)


class PracticePlay(UntimedPlay[Practice]):
    @property
    def search_ms(self) -> int:
        return self.services.workers.search_ms(self.game.position, self.game.level)

    async def computer_move(self) -> Move:
        game = self.game
        seed, member_id = int(game.id, 16), game.people[0].id
        return await self.services.workers.choose(game.position, game.level, seed, member_id)

    async def hint(self) -> Move:
        position, member_id = self.game.position, self.game.people[0].id
        appraisal, _ = await self.services.workers.appraise(position, _HINT_MS, member_id)
        assert appraisal.best
        return appraisal.best


class Sitting(NamedTuple):
    """Says who plays the computer, and where."""

    board: Board
    player: Player
    side: Side
    is_private: bool = False


async def begin(
    services: Services,
    sitting: Sitting,
    position: Position,
    level: Level,
    *,
    mode: type[Practice] = Practice,
    after: Game | None = None,
    only_one: bool = False,
) -> Update:
    """`after` is a finished game that this one follows. It can be followed only once.

    `only_one` is for a button, which is easily tapped twice.
    """
    board, player, side, is_private = sitting
    now = services.now()
    game = mode(
        id=new_id(),
        server_id=board.server_id,
        seats=seated(side, player, Computer(level)),
        position=position,
        given_moves=len(position.moves),
        is_private=is_private,
        boards=(board,),
        started_at=now,
        changed_at=now,
    )
    if game.needs_engine:
        await gate.require_fair(services, game, player.id)
    game = await round.with_quick_reply(services, game.with_fresh_clock(now))
    async with services.db.transaction() as sql:
        if after and (after := await latest(services, after, sql)).next_game_id:
            raise Refusal(refusals.NEXT_GAME_BEGUN)
        if after:
            await round.amend(sql, after, next_game_id=game.id)
        if only_one and any(
            _is_twin(game, each) for each in await stored_games.open_for(sql, player.id)
        ):
            raise Refusal(refusals.GAME_BEGUN)
        await require_room(sql, player.id)
        await round.begin(sql, game)
        if board.summary_id:
            await board_jobs.enqueue(sql, GameJob.SUMMARY, game, board, now)
    return await round.carry_on(services, game)


async def play_again(
    services: Services, game: Game, sitting: Sitting, *, is_same_level: bool
) -> Update:
    """Start from the same position, against the same computer or the next."""
    game = require_mode(game, Practice)
    level = game.level if is_same_level else game.next_level
    if level is None:
        raise Refusal(UNKNOWN_TAP)
    position = position_after(game.position, game.given_moves)
    return await begin(services, sitting, position, level, mode=type(game), after=game)


async def level_of(services: Services, player_id: int, family: str) -> Level:
    """Return the first level above all that they have beaten unaided, or else the top one."""
    beaten = await store.levels_beaten(services.db.reader, player_id, family)
    ladder = LADDERS[family]
    return next((each for each in ladder if all(map(each.is_above, beaten))), ladder[-1])


def require_undoable(game: Game, player_id: int, revision: int) -> Practice:
    game = require_mode(game, Practice, refusals.NO_HELP_IN_THIS_MODE)
    game.require_turn(player_id, revision)
    if game.is_unplayed:
        raise Refusal(refusals.NOTHING_TO_UNDO)
    return game


async def undo(services: Services, game: Practice) -> Update:
    """Take back the player's last move, and the computer's reply to it."""
    played = islice(history(game.position), game.given_moves, None)
    earlier = [each for each in played if each.turn is game.persons_side][:-1]
    undone = replace(game.at_position(earlier[-1], services.now()), assisted=True)
    return Update(await round.commit(services, game, undone, prompted=game.board))


def _is_twin(game: Practice, other: Game) -> bool:
    return (
        isinstance(other, Practice)
        and _terms(other) == _terms(game)
        and game.started_at - other.started_at < _SAME_SITTING
    )


def _terms(game: Practice) -> tuple[object, ...]:
    given = game.position.moves[: game.given_moves]
    return game.mode, game.position.variant, given, game.seats, game.board.home_id
