"""Makes puzzles of the wins that a member let go, and brings back those that they fail."""

from contextlib import suppress
from datetime import timedelta
from functools import partial

from bot.ai.misses import missed_wins
from bot.features.puzzles import refusals
from bot.features.puzzles.model import OwnPuzzle, PuzzleJob
from bot.features.puzzles.play import choosing
from bot.features.puzzles.store import misses
from bot.game import games, gate, round
from bot.game.model.game import Game, UnreadableGameError
from bot.game.model.location import NO_SERVER, Location
from bot.game.model.refusals import Refusal
from bot.game.model.seat import Player
from bot.game.round import Update
from bot.game.services import Services
from bot.game.showing import resume_privately
from bot.rules import read_record
from bot.storage import jobs
from bot.storage.database import Transaction
from bot.storage.jobs import Job

_COMES_BACK_AFTER = timedelta(days=3)
_SEARCHED_AT_ONCE = 5
"""So many are searched while a member waits, or their first request would always be refused."""
_WHILE_BUSY = timedelta(seconds=30)


async def begin(services: Services, here: Location, player: Player, family: str) -> Update:
    """Return the one under way, or else the newest that is due. An empty `family` is any."""
    with services.one_at_a_time(player.id):
        game = await choosing.under_way(services.db.reader, player.id, family, OwnPuzzle)
        if game is None:
            record, turns = await _choose(services, player.id, family)
            game = choosing.posed(services, here, player, record, turns, OwnPuzzle)
            async with services.db.transaction() as sql:
                await round.begin(sql, game)
            return Update(game)
    return await resume_privately(services, game, here, player)


async def search_in_background(services: Services, job: Job) -> None:
    """Search one game, and only when nobody else wants the engine."""
    is_busy = services.background_search.locked() or not services.workers.has_spare_time
    if not is_busy:
        async with services.background_search:
            if not await _search_one(services, job.revision):
                return
    async with services.db.transaction() as sql:
        if await misses.has_asked(sql, job.revision):
            await _enqueue(services, sql, job.revision, _WHILE_BUSY * is_busy)


async def record_ending(services: Services, sql: Transaction, game: Game) -> None:
    if isinstance(game, OwnPuzzle) and game.ending and game.ending.has_result:
        is_learned = game.is_solved and not game.assisted
        again = None if is_learned else game.changed_at + _COMES_BACK_AFTER
        await misses.set_due(sql, game.person.id, game.start_record, game.started_at, again)
    elif game.is_whole_game:
        for player in game.people:
            if await misses.has_asked(sql, player.id):
                await _enqueue(services, sql, player.id)


async def forget(services: Services, sql: Transaction, player_id: int) -> None:
    await jobs.cancel(sql, PuzzleJob.SEARCH, services.player_key(player_id))


async def _choose(services: Services, player_id: int, family: str) -> tuple[str, int]:
    for _ in range(_SEARCHED_AT_ONCE):
        if not await _search_one(services, player_id):
            break
    if has_more := await misses.next_to_search(services.db.reader, player_id):
        async with services.db.transaction() as sql:
            await _enqueue(services, sql, player_id)
    for record, turns in await misses.due(services.db.reader, player_id, family, services.now()):
        with suppress(Refusal):  # Even that there is a win would help in a game like it.
            await gate.require_fair(services, read_record(record), player_id)
            return record, turns
    raise Refusal(refusals.STILL_SEARCHING if has_more else refusals.NO_MISSED_WINS)


async def _search_one(services: Services, player_id: int) -> bool:
    """Return False if none was left."""
    if (game_id := await misses.next_to_search(services.db.reader, player_id)) is None:
        return False
    game, found = None, []
    with suppress(UnreadableGameError):
        game = await games.find(services, game_id)
    if game and (side := game.side_of(player_id)):
        search = partial(missed_wins, game.position, side, game.given_moves)
        found = await services.workers.prove(search, is_urgent=False)
    async with services.db.transaction() as sql:
        if await misses.set_searched(sql, player_id, game_id) and game:
            await misses.add(sql, player_id, game, found)
    return True


async def _enqueue(
    services: Services, sql: Transaction, player_id: int, delay: timedelta = timedelta()
) -> None:
    key, now = services.player_key(player_id), services.now()
    await jobs.enqueue(sql, PuzzleJob.SEARCH, NO_SERVER, key, now, revision=player_id, delay=delay)
