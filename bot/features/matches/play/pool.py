"""Pairs members who look for an opponent anywhere.

Each wait looks a few times, ever more widely. It then looks rarely, as a later one will find it.
"""

from dataclasses import replace
from datetime import datetime, timedelta

from bot.features.matches import refusals
from bot.features.matches.model.challenge import (
    BETWEEN_LOOKS,
    REACHES,
    STILL_THERE,
    Challenge,
    ChallengeJob,
    ChallengeState,
    Wait,
)
from bot.features.matches.model.match import Terms
from bot.features.matches.play import challenges, starting
from bot.features.matches.store import challenges as store
from bot.game import blocks
from bot.game.model import limits
from bot.game.model.location import NO_SERVER, Board
from bot.game.model.ratings import NEWCOMER, for_strangers
from bot.game.model.refusals import Refusal
from bot.game.services import Services
from bot.game.store import games as stored_games
from bot.game.store import ratings
from bot.rules import Side, start
from bot.storage import jobs
from bot.storage.database import Reader, Transaction
from bot.storage.jobs import Job

WIDEST = len(REACHES) - 1
_BETWEEN_RARE_LOOKS = timedelta(minutes=5)
"""These find whoever could not play just then, as in an outage."""
_MOST_PAGES = 20


async def wait_for(services: Services, player_id: int, terms: Terms, board: Board) -> Wait:
    """`board` says where their game is to be."""
    rated_as = for_strangers(start(terms.variant).family)
    rating = await ratings.get(services.db.reader, NO_SERVER, rated_as, player_id) or NEWCOMER
    return Wait(rating.mu, board.guest_of, board.wants_thread, services.now())


async def other_terms(services: Services, own: Challenge) -> list[Terms]:
    """Return those on which someone is waiting, the most alike first, unless one is on these."""
    sql = services.db.reader
    if await _opponent(services, sql, own, REACHES[WIDEST]):
        return []
    pools = (replace(own, terms=each.terms) for each in await store.one_of_each_pool(sql))
    found = [each.terms for each in pools if await _opponent(services, sql, each, REACHES[WIDEST])]
    return sorted(found, key=lambda terms: [a != b for a, b in zip(terms, own.terms, strict=True)])


async def look(services: Services, job: Job) -> None:
    async with services.db.transaction() as sql:
        own, now = await store.get(sql, job.subject), services.now()
        if not (own and own.wait and own.is_pending):
            return
        found = None
        if await _is_available(services, sql, own):
            found = await _opponent(services, sql, own, REACHES[job.revision])
        away = [each for each in (own, found) if found and each and each.must_confirm(now)]
        if found and not away:
            await _pair(services, sql, own, found)
            return
        for each in away:
            await _ask(sql, each, now)
        pause = BETWEEN_LOOKS if found or job.revision < WIDEST else _BETWEEN_RARE_LOOKS
        await _look_at(sql, own, now + pause, min(job.revision + 1, WIDEST))


async def require_own(services: Services, challenge_id: str, player_id: int) -> Challenge:
    """Return a member's wait as it will be once they have said that they are ready."""
    own = await challenges.require_pending(services, services.db.reader, challenge_id)
    if own.wait is None or own.challenger.id != player_id:
        raise Refusal(refusals.CHALLENGE_FOR_ANOTHER)
    now = services.now()
    wait = replace(own.wait, seen_at=now, is_asked=False)
    return replace(own, wait=wait, expires_at=now + own.terms.lifetime)


async def confirm(services: Services, own: Challenge) -> None:
    """The challenger is there, and so can be paired for another minute."""
    assert own.wait
    async with services.db.transaction() as sql:
        await challenges.require_pending(services, sql, own.id)
        await _keep_until(sql, own, own.wait, own.expires_at)
        await _look_at(sql, own, services.now(), WIDEST)


async def record_asked(services: Services, asked: Challenge, message_id: int) -> bool:
    """The question is now the challenge's message. Return False if it has closed meanwhile."""
    async with services.db.transaction() as sql:
        own = await store.get(sql, asked.id)
        if not (own and own.wait and own.is_pending):
            return False
        await store.set_message(sql, own.id, message_id)
        await _keep_until(sql, own, own.wait, services.now() + STILL_THERE)
    return True


async def _opponent(
    services: Services, sql: Reader, own: Challenge, reach: float
) -> Challenge | None:
    """Two in one channel meet there, and are never strangers."""
    assert own.wait
    rating, own_id = own.wait.rating, own.challenger.id
    for page in range(_MOST_PAGES):
        near = [
            (gap, each)
            for each in await store.nearest_in_pool(sql, own.terms, rating, page)
            if each.wait and (gap := abs(each.wait.rating - rating)) <= reach
        ]
        for _gap, each in sorted(near, key=lambda found: (found[0], found[1].created_at)):
            pair = {own_id, each.challenger.id}
            is_apart = len(pair) > 1 and each.channel_id != own.channel_id
            is_allowed = is_apart and not await blocks.among(services, sql, pair)
            if is_allowed and await _is_available(services, sql, each):
                return each
        if not near:
            break
    return None


async def _is_available(services: Services, sql: Reader, challenge: Challenge) -> bool:
    return (
        challenge.is_pending
        and challenge.message_id is not None
        and challenge.expires_at > services.now()
        and not (challenge.wait and challenge.wait.is_asked)
        and not services.outages.is_out(challenge.server_id)
        and await stored_games.count_towards_limit(sql, challenge.challenger.id) < limits.OPEN_GAMES
    )


async def _pair(services: Services, sql: Transaction, one: Challenge, another: Challenge) -> None:
    side = await challenges.dealt_side(sql, NO_SERVER, one, another.challenger)
    x, o = (one, another) if side is Side.X else (another, one)
    game = await starting.begin(
        services,
        sql,
        (x.challenger, o.challenger),
        (x.own_board(Side.X), o.own_board(Side.O)),
        one.terms,
        random_sides=True,
        seen_at=min(one.created_at, another.created_at),
    )
    for each in (one, another):
        await challenges.close(services, sql, each, ChallengeState.ACCEPTED, game.id)


async def _ask(sql: Transaction, challenge: Challenge, now: datetime) -> None:
    assert challenge.wait
    asked = replace(challenge.wait, is_asked=True)
    await _keep_until(sql, challenge, asked, max(challenge.expires_at, now + STILL_THERE))
    await jobs.enqueue(sql, ChallengeJob.ASK, challenge.server_id, challenge.id, now)


async def _keep_until(sql: Transaction, challenge: Challenge, wait: Wait, moment: datetime) -> None:
    await store.set_wait(sql, challenge.id, wait, moment)
    await challenges.set_timer(sql, challenge, moment)


async def _look_at(sql: Transaction, challenge: Challenge, moment: datetime, looks: int) -> None:
    kind = ChallengeJob.LOOK
    await jobs.enqueue(sql, kind, challenge.server_id, challenge.id, moment, revision=looks)
