"""Makes reviews of finished games and pasted records, and keeps the queue for them and replays."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, nullcontext, suppress

from bot.features.practice.play.practice import Sitting, begin
from bot.features.study import refusals
from bot.features.study.model.review import Review, Verdict, ms_for_each
from bot.features.study.model.studied import WAITING_STUDIES, Continuation, PastedRecord, Studied
from bot.features.study.store import history as stored_history
from bot.features.study.store import reviews
from bot.game import gate
from bot.game.model.game import Game
from bot.game.model.limits import Ration
from bot.game.model.location import Board, Location
from bot.game.model.refusals import GAME_OVER, NO_SUCH_GAME, STILL_PLAYING, UNKNOWN_TAP, Refusal
from bot.game.model.seat import Player
from bot.game.model.solo import SoloGame
from bot.game.modes import mode_of
from bot.game.round import Update, amend
from bot.game.services import Services
from bot.game.store import games as stored_games
from bot.rules import Position, Side, history
from bot.rules.levels import LADDERS, Level
from bot.rules.records import position_after
from bot.storage.writer import StorageError

_LEAST_EFFORT = 0.5
"""An estimate that got less than this share of its thinking time was hurried."""
_A_SPECTATOR = -1
_REVIEWERS = -2
"""Reviews are made one at a time, and together get one member's share of the thinking."""


async def reviewable(services: Services, player_id: int, limit: int) -> list[Game]:
    own = stored_history.HistoryQuery(player_id, viewer_id=player_id)
    return await stored_history.newest(services.db.reader, own, limit)


async def load(services: Services, studied_id: str, player_id: int, here: Location) -> Studied:
    """Return a finished game or a pasted record, if this member may study it from that channel."""
    sql = services.db.reader
    game = await stored_games.get(sql, studied_id)
    if game is None:
        if record := await reviews.pasted(sql, studied_id, player_id):
            return record
        raise Refusal(NO_SUCH_GAME)
    if not game.ending:
        raise Refusal(STILL_PLAYING)
    game = await mode_of(services, game).for_study(player_id, here)
    if not game.position.moves:
        raise Refusal(refusals.NO_MOVES)
    return game


def as_pasted(services: Services, position: Position, player_id: int) -> PastedRecord:
    """It is stored when it is reviewed."""
    return PastedRecord(services.keyed_hash(f"{player_id} {position.record}"), position)


async def may_post_replay(
    services: Services, game: Studied, player_id: int, here: Location
) -> bool:
    """Only its players may, once, and only where the whole channel could open it anyway."""
    if isinstance(game, PastedRecord) or not game.side_of(player_id):
        return False
    try:
        await mode_of(services, game).for_study(_A_SPECTATOR, here)
    except Refusal:
        return False
    return not game.is_replay_posted


async def review(
    services: Services, game: Studied, player_id: int, edition: int | None = None
) -> Review:
    """Return the `edition` that a reader is paging through, or the best there is time for."""
    editions = await reviews.editions(services.db.reader, game.id)
    if not editions:
        await services.workers.searches_ready.wait()  # Not in the queue, which replays share.
    # Turning a page makes nothing, so it need not wait for the member's other requests.
    is_opening = edition is None or not editions
    is_idle = not services.studying and services.workers.has_spare_time
    with services.one_at_a_time(player_id) if is_opening else nullcontext():
        asked = game if isinstance(game, Game) else game.position
        await gate.require_fair(services, asked, player_id, whole_game=True)
        if not editions:
            _require_room(services, player_id)
        if is_opening and isinstance(game, PastedRecord):
            async with services.db.transaction() as sql:
                await reviews.add_pasted(sql, game, player_id, services.now())
        positions = await asyncio.to_thread(list, history(game.position))
        ms = ms_for_each(positions)
        if not editions:
            async with services.study_turn:
                editions = await _with_first_edition(services, game, positions, ms)
        elif is_opening and is_idle and _any_hurried(editions[-1], ms):
            with suppress(StorageError):  # The hurried review is better than none.
                async with services.study_turn:
                    editions = await _with_second_edition(services, game, positions, ms, editions)
    if edition is None or not 0 <= edition < len(editions):
        edition = len(editions) - 1
    verdicts = editions[edition]
    hurried = _any_hurried([verdict for verdict in verdicts if verdict.ms], ms)
    return Review.of(positions, verdicts, game.given_moves, edition, hurried=hurried)


async def claim_replay(services: Services, game: Studied) -> bool:
    """Return True only once for each game, so that one replay of it is posted in public."""
    async with services.db.transaction() as sql:
        stored = await stored_games.get(sql, game.id)
        if stored is None or stored.is_replay_posted:
            return False
        await amend(sql, stored, is_replay_posted=True)
    return True


@asynccontextmanager
async def turn_to_replay(services: Services, player_id: int) -> AsyncIterator[None]:
    with services.one_at_a_time(player_id):
        _require_room(services, player_id)
        async with services.study_turn:
            yield


def _require_room(services: Services, player_id: int) -> None:
    """Reviews and replays are made one after another, from a short queue."""
    if len(services.studying) > WAITING_STUDIES:
        raise Refusal(refusals.STUDIES_FULL)
    services.ration(player_id, Ration.EXTRAS)


async def play_from(
    services: Services,
    studied: Studied,
    moves: int,
    here: Location,
    player: Player,
) -> Update:
    """Start as the side that the player had in that game, and against its computer, if any."""
    position = position_after(studied.position, moves)
    side = (isinstance(studied, Game) and studied.side_of(player.id)) or position.turn
    level = studied.level if isinstance(studied, SoloGame) else Level.MEDIUM
    return await play_on(services, position, here, player, side or Side.X, level)


async def play_on(
    services: Services, position: Position, here: Location, player: Player, side: Side, level: Level
) -> Update:
    if position.turn is None:
        raise Refusal(GAME_OVER)
    if level not in LADDERS[position.family]:
        raise Refusal(UNKNOWN_TAP)
    sitting = Sitting(Board.at(here), player, side, is_private=True)
    return await begin(services, sitting, position, level, mode=Continuation, only_one=True)


def _any_hurried(verdicts: Sequence[Verdict], ms: int) -> bool:
    return any(not verdict.exact and verdict.ms < ms * _LEAST_EFFORT for verdict in verdicts)


async def _with_first_edition(
    services: Services, game: Studied, positions: Sequence[Position], ms: int
) -> list[list[Verdict]]:
    """Someone ahead in the queue may have had it made already."""
    if editions := await reviews.editions(services.db.reader, game.id):
        return editions
    return await _saved(services, game, [[await _judge(services, each, ms) for each in positions]])


async def _with_second_edition(
    services: Services,
    game: Studied,
    positions: Sequence[Position],
    ms: int,
    editions: list[list[Verdict]],
) -> list[list[Verdict]]:
    """Judge the hurried positions again. Gives up if the bot gets busy, so there is no third."""
    verdicts = []
    for position, verdict in zip(positions, editions[-1], strict=True):
        better = await _judge(services, position, ms) if _any_hurried([verdict], ms) else verdict
        if _any_hurried([better], ms):
            return editions
        verdicts.append(better)
    return await _saved(services, game, [*editions, verdicts])


async def _judge(services: Services, position: Position, ms: int) -> Verdict:
    return Verdict.of(*await services.workers.appraise(position, ms, _REVIEWERS))


async def _saved(
    services: Services, game: Studied, editions: list[list[Verdict]]
) -> list[list[Verdict]]:
    async with services.db.transaction() as sql:
        await reviews.save(sql, game.id, editions)
    return editions
