"""Chooses a member's next puzzle, lets them try one again, and finds its solution."""

import secrets
from dataclasses import replace
from heapq import nsmallest

from bot.ai import proofs
from bot.ai.puzzles import Problem, problem_id, shipped_problems
from bot.features.puzzles import refusals
from bot.features.puzzles.model import NEW_SOLVER, OwnPuzzle, Puzzle, WinningLine, most_turns
from bot.features.puzzles.play.proving import prove
from bot.features.puzzles.store import shipped as store
from bot.game import gate, round
from bot.game.games import require_mode
from bot.game.gate import Guarded, Question
from bot.game.model.game import Game
from bot.game.model.location import NO_SERVER, Board, Location
from bot.game.model.ratings import for_puzzles
from bot.game.model.refusals import STILL_PLAYING, Refusal
from bot.game.model.seat import Computer, Player, seated
from bot.game.round import Update
from bot.game.services import Services, new_id
from bot.game.showing import resume_privately
from bot.game.store import games as stored_games
from bot.game.store import ratings
from bot.rules import Side, likeness, read_record
from bot.rules.levels import Level
from bot.storage.database import Reader

_NEAREST = 30
"""A puzzle is drawn from this many, so that two members' runs differ."""


async def begin(services: Services, here: Location, player: Player, family: str) -> Update:
    """Return the puzzle that is under way, so that none can be dodged, or else a new one."""
    async with services.db.transaction() as sql:
        if not (game := await under_way(sql, player.id, family, Puzzle)):
            problem, is_first_try = await _choose(sql, player.id, family)
            game = posed(services, here, player, problem.record, problem.turns)
            game = replace(game, is_first_try=is_first_try)
            await round.begin(sql, game)
            await store.set_seen(
                sql, player.id, family, problem_id(problem.record), owed=is_first_try
            )
            return Update(game)
    return await resume_privately(services, game, here, player)


def posed(
    services: Services,
    here: Location,
    player: Player,
    record: str,
    turns: int,
    mode: type[Puzzle] = Puzzle,
) -> Puzzle:
    position, now = read_record(record), services.now()
    return mode(
        id=new_id(),
        server_id=here.server_id,
        seats=seated(position.turn or Side.X, player, Computer(Level.MASTER)),
        par=turns,
        is_first_try=False,
        position=position,
        given_moves=len(position.moves),
        boards=(Board.at(here),),
        started_at=now,
        changed_at=now,
    ).with_fresh_clock(now)


async def try_again(services: Services, game: Game, here: Location, player: Player) -> Update:
    """Begin an unrated try, from before the turn that went wrong."""
    missed = _require_over(game, player.id)
    family, now = missed.position.family, services.now()
    async with services.db.transaction() as sql:
        if not (open_try := await under_way(sql, player.id, family, type(missed))):
            retry = replace(
                missed,
                id=new_id(),
                server_id=here.server_id,
                is_first_try=False,
                position=missed.last_won_position,
                boards=(Board.at(here),),
                started_at=now,
                changed_at=now,
                ending=None,
                winner=None,
                reading=None,
            ).with_fresh_clock(now)
            await round.begin(sql, retry)
            return Update(retry)
    if open_try.start_record != missed.start_record:
        is_own = isinstance(missed, OwnPuzzle)
        raise Refusal(refusals.OWN_PUZZLE_OPEN if is_own else refusals.PUZZLE_OPEN, game=family)
    return await resume_privately(services, open_try, here, player)


async def solution(services: Services, game: Game, player_id: int) -> WinningLine:
    missed = _require_over(game, player_id)
    await gate.require_fair(services, missed, player_id, whole_game=True)
    start = missed.last_won_position
    finished = await prove(services, missed, proofs.played_out, start)
    return WinningLine(missed, len(start.moves), finished)


def _require_over(game: Game, player_id: int) -> Puzzle:
    """Refuse unless it has a result, because one that expired may yet be rated."""
    game.require_player(player_id)
    if not (game.ending and game.ending.has_result):
        raise Refusal(STILL_PLAYING)
    return require_mode(game, Puzzle)


async def under_way(sql: Reader, player_id: int, family: str, mode: type[Puzzle]) -> Puzzle | None:
    """An empty `family` is any."""
    for game in await stored_games.open_for(sql, player_id):
        if type(game) is mode and family in ("", game.position.family):
            return game
    return None


async def _choose(sql: Reader, player_id: int, family: str) -> tuple[Problem, bool]:
    """Return a problem, and whether it is new to them, as it is until they have seen them all."""
    problems = shipped_problems(family)
    owed = problems.keys() & await store.owed_to(sql, player_id, family)
    unseen = owed or problems.keys() - await store.seen_by(sql, player_id, family)
    rating = await ratings.get(sql, NO_SERVER, for_puzzles(family), player_id) or NEW_SOLVER
    learned = await store.difficulties(sql, family)
    longest = most_turns(await store.count_solved(sql, player_id, family))
    nearest = nsmallest(
        _NEAREST,
        [key for key in unseen if problems[key].turns <= longest] or unseen or problems,
        key=lambda key: abs(learned.get(key, problems[key].difficulty) - rating.mu),
    )
    return problems[secrets.choice(nearest)], bool(unseen)


async def guarded(services: Services, asked: Question) -> list[Guarded]:
    """Keep the engine out of the asker's rated puzzles."""
    if type(asked.game) is Puzzle and not asked.game.ending:
        return []  # It has its own defence and hints.
    family, variant = asked.position.family, asked.position.variant
    unsolved = [
        each.position for each in asked.playing if isinstance(each, Puzzle) and each.is_rated
    ]
    # One that has expired comes back, and is still rated.
    owed = await store.owed_to(services.db.reader, asked.asker_id, family)
    unsolved += [
        read_record(each.record) for each in map(shipped_problems(family).get, owed) if each
    ]
    reason = refusals.HELPS_WITH_PUZZLE
    return [
        Guarded(each, reason, likeness.passes_near) for each in unsolved if each.variant == variant
    ]
