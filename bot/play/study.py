"""Reviews and replays of finished games and pasted records, and the queue for them."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, nullcontext, suppress
from dataclasses import replace

from bot.model import limits
from bot.model.errors import StorageError
from bot.model.game import Game
from bot.model.modes import Daily
from bot.model.refusals import Refusal, Why
from bot.model.review import PastedRecord, Review, Studied, Verdict, deciding_moments
from bot.model.seat import Player
from bot.play import gate, modes
from bot.play.round import amend
from bot.play.services import Services
from bot.rules import Position, Side, history
from bot.store import games, members, pasted, reviews
from bot.store import history as stored_history

_REVIEW_MS = 3000
_LONGEST_STEP_MS = 100
"""A review is many short searches, so a live move waits for one of them at most."""
_LEAST_EFFORT = 0.5
"""An estimate that got less than this share of its thinking time was hurried."""
_A_SPECTATOR = -1


async def reviewable(services: Services, player_id: int, limit: int) -> list[Game]:
    own = stored_history.Sight(player_id, viewer_id=player_id)
    return await stored_history.newest(services.db.reader, own, limit)


async def load(
    services: Services, studied_id: str, player_id: int, server_id: int, channel_id: int
) -> Studied:
    """Return a finished game or a pasted record, if this member may study it from that channel."""
    sql = services.db.reader
    game = await games.get(sql, studied_id)
    if game is None:
        if record := await pasted.get(sql, studied_id, player_id):
            return record
        raise Refusal(Why.NO_SUCH_GAME)
    if not game.ending:
        raise Refusal(Why.STILL_PLAYING)
    await modes.of(services, game).require_open_to(player_id, channel_id)
    if not game.position.moves:
        raise Refusal(Why.NO_MOVES)
    # A nickname from another server must not be shown in this one.
    if isinstance(game, Daily) and (name := await members.name_of(sql, server_id, game.person.id)):
        return replace(game, seats=(Player(game.person.id, name), game.seat(Side.O)))
    return game


def as_pasted(services: Services, position: Position, player_id: int) -> PastedRecord:
    """It is stored when it is reviewed."""
    return PastedRecord(services.keyed_hash(f"{player_id} {position.record}"), position)


async def may_post_replay(
    services: Services, game: Studied, player_id: int, channel_id: int
) -> bool:
    """Only its players may, once, and only where the whole channel could open it anyway."""
    if isinstance(game, PastedRecord) or not game.side_of(player_id):
        return False
    try:
        await modes.of(services, game).require_open_to(_A_SPECTATOR, channel_id)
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
    async with one_at_a_time(services, player_id) if is_opening else nullcontext():
        await gate.require_fair(services, game, player_id, whole_game=True)
        if is_opening and isinstance(game, PastedRecord):
            async with services.db.transaction() as sql:
                await pasted.add(sql, game, player_id, services.now())
        positions = await services.workers.quick(lambda: list(history(game.position)))
        ms = min(_LONGEST_STEP_MS, _REVIEW_MS // len(positions))
        if not editions:
            async with _turn(services):
                editions = await _with_first_edition(services, game, positions, ms)
        elif is_opening and is_idle and _any_hurried(editions[-1], ms):
            with suppress(StorageError):  # The hurried review is better than none.
                async with _turn(services):
                    editions = await _with_second_edition(services, game, positions, ms, editions)
    if edition is None or not 0 <= edition < len(editions):
        edition = len(editions) - 1
    verdicts = editions[edition]
    return Review(
        positions,
        [verdict.value for verdict in verdicts],
        all(verdict.exact for verdict in verdicts),
        deciding_moments(positions, verdicts, game.given_moves),
        edition,
        _any_hurried([verdict for verdict in verdicts if verdict.ms], ms),
    )


async def claim_replay(services: Services, game: Studied) -> bool:
    """Return True only once for each game, so that one replay of it is posted in public."""
    async with services.db.transaction() as sql:
        stored = await games.get(sql, game.id)
        if stored is None or stored.is_replay_posted:
            return False
        await amend(sql, stored, is_replay_posted=True)
    return True


@asynccontextmanager
async def turn_to_replay(services: Services, player_id: int) -> AsyncIterator[None]:
    async with one_at_a_time(services, player_id), _turn(services):
        yield


@asynccontextmanager
async def one_at_a_time(services: Services, player_id: int) -> AsyncIterator[None]:
    if player_id in services.studying:
        raise Refusal(Why.STILL_STUDYING)
    services.studying.add(player_id)
    try:
        yield
    finally:
        services.studying.remove(player_id)


@asynccontextmanager
async def _turn(services: Services) -> AsyncIterator[None]:
    """Reviews and replays are made one after another, from a short queue."""
    if len(services.studying) > limits.WAITING_STUDIES:
        raise Refusal(Why.STUDIES_FULL)
    async with services.study_turn:
        yield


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
    appraisal, given_ms = await services.workers.appraise(position, ms)
    best = appraisal.best and str(appraisal.best)
    return Verdict(round(appraisal.value, 3), best, appraisal.exact, given_ms)


async def _saved(
    services: Services, game: Studied, editions: list[list[Verdict]]
) -> list[list[Verdict]]:
    async with services.db.transaction() as sql:
        await reviews.save(sql, game.id, editions)
    return editions
