"""Reviews and replays of finished games and pasted records, and the queue for them."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress

from bot.model import limits
from bot.model.errors import StorageError
from bot.model.game import Game
from bot.model.refusals import Refusal, Why
from bot.model.review import PastedRecord, Review, Studied, Verdict, deciding_moments
from bot.play import fair_play, modes
from bot.play.services import Services
from bot.rules import Position, history
from bot.store import games, pasted, reviews
from bot.store import history as stored_history

_REVIEW_MS = 3000
_LONGEST_STEP_MS = 100
"""A review is many short searches, so a live move waits for one of them at most."""
_LEAST_EFFORT = 0.5
"""An estimate that got less than this share of its thinking time was hurried."""


async def reviewable(services: Services, player_id: int, limit: int) -> list[Game]:
    own = stored_history.Sight(player_id, viewer_id=player_id)
    return await stored_history.newest(services.db.reader, own, limit)


async def load(services: Services, studied_id: str, player_id: int) -> Studied:
    sql = services.db.reader
    studied = await games.get(sql, studied_id) or await pasted.get(sql, studied_id, player_id)
    if studied is None:
        raise Refusal(Why.NO_SUCH_GAME)
    return studied


async def keep_pasted(services: Services, position: Position, player_id: int) -> PastedRecord:
    record = PastedRecord(services.keyed_hash(f"{player_id} {position.record}"), position)
    await require_open_to(services, record, player_id)
    async with services.db.transaction() as sql:
        await pasted.add(sql, record, player_id, services.now())
    return record


async def may_post_replay(services: Services, game: Studied, player_id: int) -> bool:
    """Only its players may, once, and not while the moves are theirs alone."""
    if isinstance(game, PastedRecord) or not game.side_of(player_id):
        return False
    if await games.is_replay_posted(services.db.reader, game.id):
        return False
    return await modes.of(services, game).why_secret() is None


async def require_open_to(services: Services, game: Studied, player_id: int) -> None:
    """Refuse unless this player may study the game."""
    if isinstance(game, PastedRecord):
        await fair_play.require_unlike_any_contest(services, game.position, player_id)
        return
    if not game.ending:
        raise Refusal(Why.STILL_PLAYING)
    if not game.position.moves:
        raise Refusal(Why.NO_MOVES)
    mode = modes.of(services, game)
    if not game.side_of(player_id) and (refusal := await mode.why_secret()):
        raise refusal
    await mode.require_fair(in_review=True)


async def review(
    services: Services, game: Studied, player_id: int, edition: int | None = None
) -> Review:
    """The `edition` that a reader is paging through, or else the best that there is time for."""
    await require_open_to(services, game, player_id)
    positions = await services.workers.quick(lambda: list(history(game.position)))
    ms = min(_LONGEST_STEP_MS, _REVIEW_MS // len(positions))
    editions = await reviews.editions(services.db.reader, game.id)
    if not editions:
        await services.workers.searches_ready.wait()  # Not in the queue, which replays share.
        async with turn_to_study(services, player_id):
            editions = await _with_first_edition(services, game, positions, ms)
    elif edition is None and _any_hurried(editions[-1], ms) and _is_idle(services):
        with suppress(StorageError):  # The hurried review is better than none.
            async with turn_to_study(services, player_id):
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
    """True once for each game: only one replay of it is posted in public."""
    async with services.db.transaction() as sql:
        return await games.set_replay_posted(sql, game.id)


@asynccontextmanager
async def turn_to_study(services: Services, player_id: int) -> AsyncIterator[None]:
    """Reviews and replays are made one after another, from a short queue."""
    if len(services.studying) >= limits.WAITING_STUDIES:
        raise Refusal(Why.STUDIES_FULL)
    async with one_at_a_time(services, player_id), services.study_turn:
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


def _is_idle(services: Services) -> bool:
    return not services.studying and services.workers.has_spare_time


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
