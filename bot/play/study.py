"""The engine's help: hints and undo during a computer game, and reviews after any game."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

from bot.model.errors import StorageError
from bot.model.game import Game, Kind
from bot.play import changes, days, limits
from bot.play.daily import OPENING_MOVES
from bot.play.games import require_turn
from bot.play.refusals import OutOfDate, Refusal
from bot.play.services import Services
from bot.rules import Move, Position, Side, history, read_move
from bot.store import games, reviews
from bot.store.reviews import Verdict

_HINT_MS = 300
_REVIEW_MS = 3000
_LONGEST_STEP_MS = 100
"""A review is many short searches, so a live move waits for one of them at most."""
_LEAST_EFFORT = 0.5
"""An estimate that got less than this share of its thinking time was hurried."""
_MOST_MOMENTS = 3
_SMALLEST_MISTAKE = 0.3


@dataclass(frozen=True, slots=True)
class Moment:
    """A move that cost its side dearly. The values are from that side's point of view."""

    number: int
    """From 1, in the record."""
    position: Position
    """Before the move."""
    played: Move
    better: Move
    value_before: float
    value_after: float

    @property
    def cost(self) -> float:
        return self.value_before - self.value_after


@dataclass(frozen=True, slots=True)
class Review:
    positions: list[Position]
    values: list[float]
    """For X, in each position."""
    exact: bool
    moments: list[Moment]
    edition: int
    hurried: bool
    """Known to be. One that was stored without its effort is made again, but not called so."""


async def hint(services: Services, game: Game, player_id: int, revision: int) -> Move:
    async with _one_at_a_time(services, player_id):
        await _mark_assisted(services, game, player_id, revision)
        appraisal, _ = await services.workers.appraise(game.position, _HINT_MS)
    assert appraisal.best
    return appraisal.best


async def undo(services: Services, game: Game, player_id: int, revision: int) -> Game:
    """Take back the player's last move, and the computer's reply to it."""
    _require_helpable(game, player_id, revision)
    earlier = [p for p in history(game.position) if p.turn is game.solo_side][:-1]
    if not earlier:
        raise Refusal("You haven't made a move to take back.")
    await _mark_assisted(services, game, player_id, revision)
    return await changes.commit(
        services, game, changes.at_position(game, earlier[-1], services.now())
    )


async def reviewable(services: Services, player_id: int, limit: int) -> list[Game]:
    return await games.finished_for(services.db.reader, player_id, limit)


async def find(services: Services, game_id: str) -> Game | None:
    return await games.get(services.db.reader, game_id)


async def is_secret(services: Services, game: Game) -> bool:
    """A Daily's moves are its player's alone while anyone may still be playing that date."""
    if game.day is None:
        return False
    # An outage can keep an attempt open past the end of its date.
    is_over_everywhere = services.now() >= days.public_from(game.day)
    return not is_over_everywhere or await games.is_daily_open(services.db.reader, game.day)


async def require_open_to(services: Services, game: Game, player_id: int) -> None:
    """Refuse unless this player may study the game."""
    if not game.ending:
        raise Refusal("That game is still being played. It can be studied once it's over.")
    if not game.position.moves:
        raise Refusal("No move was played in that game, so there is nothing to show.")
    if game.day and not game.side_of(player_id) and await is_secret(services, game):
        public = days.public_from(game.day)
        if public <= services.now():
            raise Refusal("Someone is still playing that Daily, so its moves are private for now.")
        raise Refusal(
            "Someone may still be playing that Daily, so its moves stay private until "
            f"{public:%H:%M} UTC on {public.day} {public:%B}."
        )


async def review(
    services: Services, game: Game, player_id: int, edition: int | None = None
) -> Review:
    """The `edition` that a reader is paging through, or else the best that there is time for."""
    await require_open_to(services, game, player_id)
    positions = await services.workers.quick(lambda: list(history(game.position)))
    ms = min(_LONGEST_STEP_MS, _REVIEW_MS // len(positions))
    editions = await reviews.editions(services.db.reader, game.id)
    if not editions:
        async with turn_to_study(services, player_id):
            editions = await _with_first_edition(services, game, positions, ms)
    elif edition is None and _any_hurried(editions[-1], ms) and _is_idle(services):
        with suppress(StorageError):  # The hurried review is better than none.
            async with turn_to_study(services, player_id):
                editions = await _with_second_edition(services, game, positions, ms, editions)
    if edition is None or not 0 <= edition < len(editions):
        edition = len(editions) - 1
    verdicts = editions[edition]
    given = OPENING_MOVES if game.kind is Kind.DAILY else 0
    return Review(
        positions,
        [verdict.value for verdict in verdicts],
        all(verdict.exact for verdict in verdicts),
        _moments(positions, verdicts, given),
        edition,
        _any_hurried([verdict for verdict in verdicts if verdict.ms], ms),
    )


async def claim_replay(services: Services, game: Game) -> bool:
    """True once for each game: only one replay of it is posted in public."""
    async with services.db.transaction() as sql:
        return await games.set_replay_posted(sql, game.id)


@asynccontextmanager
async def turn_to_study(services: Services, player_id: int) -> AsyncIterator[None]:
    """Reviews and replays are made one after another, from a short queue."""
    if len(services.studying) >= limits.WAITING_STUDIES:
        raise Refusal("I have a lot of games to study just now. Try again in a minute.")
    async with _one_at_a_time(services, player_id), services.study_turn:
        yield


@asynccontextmanager
async def _one_at_a_time(services: Services, player_id: int) -> AsyncIterator[None]:
    if player_id in services.studying:
        raise Refusal("I'm still working on your last request. Try again in a few seconds.")
    services.studying.add(player_id)
    try:
        yield
    finally:
        services.studying.remove(player_id)


def _require_helpable(game: Game, player_id: int, revision: int) -> None:
    if game.kind is not Kind.COMPUTER:
        raise Refusal("Hints and undo are only for ordinary games against the computer.")
    require_turn(game, player_id, revision)


async def _mark_assisted(services: Services, game: Game, player_id: int, revision: int) -> None:
    _require_helpable(game, player_id, revision)
    async with services.db.transaction() as sql:
        if not await games.set_assisted(sql, game):
            raise OutOfDate("The game changed just as you tapped, so that didn't count.")


def _is_idle(services: Services) -> bool:
    return not services.studying and services.workers.has_spare_time


def _any_hurried(verdicts: Sequence[Verdict], ms: int) -> bool:
    return any(not verdict.exact and verdict.ms < ms * _LEAST_EFFORT for verdict in verdicts)


async def _with_first_edition(
    services: Services, game: Game, positions: Sequence[Position], ms: int
) -> list[list[Verdict]]:
    """Someone ahead in the queue may have had it made already."""
    if editions := await reviews.editions(services.db.reader, game.id):
        return editions
    return await _saved(services, game, [[await _judge(services, each, ms) for each in positions]])


async def _with_second_edition(
    services: Services,
    game: Game,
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
    services: Services, game: Game, editions: list[list[Verdict]]
) -> list[list[Verdict]]:
    async with services.db.transaction() as sql:
        await reviews.save(sql, game.id, editions)
    return editions


def _moments(
    positions: Sequence[Position], verdicts: Sequence[Verdict], given: int
) -> list[Moment]:
    """The costliest moves after the first `given`, in the order they were played."""
    mistakes = []
    for number in range(given + 1, len(positions)):
        position, played = positions[number - 1], positions[number].moves[-1]
        before, after = verdicts[number - 1], verdicts[number]
        if before.best is None or before.best == str(played):
            continue
        sign = 1 if position.turn is Side.X else -1
        better = read_move(before.best)
        moment = Moment(number, position, played, better, sign * before.value, sign * after.value)
        if moment.cost >= _SMALLEST_MISTAKE:
            mistakes.append(moment)
    # Of equal mistakes, the later one settled more.
    worst = sorted(mistakes, key=lambda moment: (moment.cost, moment.number))[-_MOST_MOMENTS:]
    return sorted(worst, key=lambda moment: moment.number)
