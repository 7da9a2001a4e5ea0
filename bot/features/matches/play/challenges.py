"""Decides who may make a challenge or ask for a rematch, and what answering one does."""

import secrets
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from bot.features.matches import model, refusals, store
from bot.features.matches.model import (
    Challenge,
    ChallengeJob,
    ChallengeState,
    Match,
    check_manners,
    lifetime,
)
from bot.game import bans, board_jobs, round
from bot.game.games import require_mode, require_room
from bot.game.model.clock import Pace
from bot.game.model.days import DAY, HOUR
from bot.game.model.game import Ending, Game
from bot.game.model.jobs import GameJob
from bot.game.model.location import Board, Location
from bot.game.model.pings import first_ping_time
from bot.game.model.refusals import OutOfDate, Refusal
from bot.game.model.seat import FORGOTTEN, Player, seated
from bot.game.round import Update
from bot.game.services import Services, new_id
from bot.game.store import games as stored_games
from bot.game.store import members
from bot.rules import Side, start
from bot.storage import jobs
from bot.storage.database import Reader, Transaction
from bot.storage.jobs import Job

KEPT_FOR = 2 * DAY
"""It is kept this long after it closes. The limits look back a day."""
_PENDING_REVISION, _CLOSED_REVISION = -1, 0
"""A challenge's jobs differ, so that posting it does not settle the job of closing it."""
_CLOSED = {
    ChallengeState.ACCEPTED: refusals.CHALLENGE_ACCEPTED,
    ChallengeState.DECLINED: refusals.CHALLENGE_DECLINED,
    ChallengeState.WITHDRAWN: refusals.CHALLENGE_WITHDRAWN,
    ChallengeState.EXPIRED: refusals.CHALLENGE_EXPIRED,
}


def toss() -> Side:
    return secrets.choice(list(Side))


async def offer(
    services: Services,
    here: Location,
    challenger: Player,
    target: Player | None,
    variant: str,
    side: Side | None,
    pace: Pace,
    *,
    after: Match | None = None,
) -> tuple[Challenge, bool]:
    """Return the new challenge, and whether its target may be pinged."""
    if target and target.id == challenger.id:
        raise Refusal(refusals.CHALLENGED_SELF)
    if target and bans.reason_against(services, target.id, here.host_id):
        raise Refusal(refusals.TARGET_BANNED)
    now, has_random_sides = services.now(), after.random_sides if after else side is None
    challenge = Challenge(
        id=new_id(),
        server_id=here.server_id,
        channel_id=here.channel_id,
        challenger=challenger,
        target=target,
        variant=variant,
        side=side,
        pace=pace,
        random_sides=has_random_sides,
        rated=has_random_sides and not here.is_token_only,
        created_at=now,
        expires_at=now + lifetime(pace),
        is_token_only=here.is_token_only,
        rematch_of=after.id if after else None,
    )
    async with services.db.transaction() as sql:
        # Read again, because another tap may have begun the rematch since.
        if after and (stored := await stored_games.get(sql, after.id)) and stored.next_game_id:
            raise Refusal(refusals.REMATCH_BEGUN)
        await require_room(sql, challenger.id)
        may_ping = check_manners(challenge, await store.made_by(sql, challenger.id, now - DAY))
        # Otherwise /forget would be a way to ping someone again and again.
        anonymous = await store.made_by(sql, FORGOTTEN, now - HOUR)
        pinged = {c.target.id for c in anonymous if c.target and c.created_at >= now - HOUR}
        may_ping &= not (target and target.id in pinged)
        if target and not await _may_be_rated(services, sql, challenge, target):
            challenge = replace(challenge, rated=False)
        for player in filter(None, (challenger, target)):
            await members.remember(sql, here.server_id, player)
        await store.add(sql, challenge)
        await _set_timer(sql, challenge, challenge.expires_at)
        await _enqueue_message(sql, challenge, now, _PENDING_REVISION)
    return challenge, may_ping


async def find(services: Services, challenge_id: str) -> Challenge | None:
    return await store.get(services.db.reader, challenge_id)


async def match_of(services: Services, challenge_id: str) -> Game | None:
    challenge = await find(services, challenge_id)
    game_id = challenge and challenge.game_id
    return await stored_games.get(services.db.reader, game_id) if game_id else None


async def rematch_offered_to(services: Services, game: Game, player_id: int) -> Challenge | None:
    for challenge in await store.pending_with(services.db.reader, player_id):
        if challenge.rematch_of == game.id and challenge.challenger.id != player_id:
            return challenge
    return None


async def offer_rematch(services: Services, game: Game, player: Player) -> tuple[Challenge, bool]:
    side, game = game.require_player(player.id), require_mode(game, Match)
    opponent = game.player(side.other)
    if opponent is None or opponent.id == FORGOTTEN:
        raise Refusal(refusals.OPPONENT_FORGOTTEN)
    return await offer(
        services,
        game.board_of(player.id),
        player,
        opponent,
        game.position.variant,
        side if game.ending is Ending.ABORTED else side.other,
        game.pace,
        after=game,
    )


async def accept(services: Services, challenge_id: str, player: Player, board: Board) -> Update:
    """Start the match on that board, whose summary or message is the challenge's."""
    now = services.now()
    async with services.db.transaction() as sql:
        challenge = await _pending(services, sql, challenge_id)
        if player.id == challenge.challenger.id:
            raise Refusal(refusals.OWN_CHALLENGE)
        challenge.require_target(player.id)
        await require_room(sql, player.id)
        await require_room(sql, challenge.challenger.id, refusals.their_games_full)
        earlier = (
            await stored_games.get(sql, challenge.rematch_of) if challenge.rematch_of else None
        )
        if earlier and earlier.board.has_thread:
            board = earlier.board.for_next_game()
        side = challenge.side or await _dealt_side(sql, challenge, player)
        game = Match(
            id=new_id(),
            server_id=challenge.server_id,
            seats=seated(side, challenge.challenger, player),
            position=start(challenge.variant),
            boards=(replace(board, server_id=challenge.server_id),),
            started_at=now,
            changed_at=now,
            pace=challenge.pace,
            random_sides=challenge.random_sides,
            rated=not board.is_token_only and await _may_be_rated(services, sql, challenge, player),
        ).with_fresh_clock(now)
        if earlier and earlier.next_game_id:
            raise Refusal(refusals.REMATCH_BEGUN)
        if earlier:
            await round.amend(sql, earlier, next_game_id=game.id)
        await round.begin(sql, game)
        await board_jobs.ping(sql, game, now, first_ping_time(game, challenge.created_at))
        await _close(services, sql, challenge, ChallengeState.ACCEPTED, game.id)
        if board.has_thread:
            await board_jobs.enqueue(sql, GameJob.SUMMARY, game, game.board, now)
    return Update(game)


async def decline(services: Services, challenge_id: str, player_id: int) -> None:
    """Decline it or, for the challenger, withdraw it."""
    async with services.db.transaction() as sql:
        challenge = await _pending(services, sql, challenge_id)
        if player_id == challenge.challenger.id:
            await _close(services, sql, challenge, ChallengeState.WITHDRAWN)
        else:
            challenge.require_target(player_id)
            await _close(services, sql, challenge, ChallengeState.DECLINED)


async def withdraw(services: Services, challenge_id: str, player_id: int) -> None:
    async with services.db.transaction() as sql:
        challenge = await _pending(services, sql, challenge_id)
        if player_id != challenge.challenger.id:
            raise Refusal(refusals.NOT_THE_CHALLENGER)
        await _close(services, sql, challenge, ChallengeState.WITHDRAWN)


async def record_posting(services: Services, challenge: Challenge, message_id: int | None) -> None:
    """One that was never posted has no Withdraw button, and would block the next."""
    if message_id is None:
        with suppress(OutOfDate):
            await withdraw(services, challenge.id, challenge.challenger.id)
        return
    async with services.db.transaction() as sql:
        await store.set_message(sql, challenge.id, message_id)
        await jobs.remove_shown(sql, ChallengeJob.CHALLENGE, challenge.id, _PENDING_REVISION)


async def discard(services: Services, challenge: Challenge) -> None:
    """Nobody else could see it, so it must not count against its challenger's manners."""
    async with services.db.transaction() as sql:
        await store.delete(sql, challenge.id)


async def record_closing_shown(services: Services, challenge_id: str) -> None:
    async with services.db.transaction() as sql:
        await jobs.remove_shown(sql, ChallengeJob.CHALLENGE, challenge_id, _CLOSED_REVISION)


async def expire(services: Services, job: Job) -> None:
    """Close a challenge whose time is up, and delete one that has been closed for long enough."""
    async with services.db.transaction() as sql:
        challenge, now = await store.get(sql, job.subject), services.now()
        if challenge is None:
            return
        if challenge.is_pending and challenge.expires_at <= now:
            await store.close(sql, challenge.id, ChallengeState.EXPIRED, challenge.expires_at)
            await jobs.enqueue(sql, ChallengeJob.CHALLENGE, challenge.server_id, challenge.id, now)
            # Never at once, so that after a long outage its message is mended first.
            await _set_timer(sql, challenge, max(challenge.expires_at + KEPT_FOR, now + HOUR))
        elif challenge.is_pending:
            await _set_timer(sql, challenge, challenge.expires_at)
        elif now < challenge.expires_at + KEPT_FOR:
            await _set_timer(sql, challenge, challenge.expires_at + KEPT_FOR)
        else:
            await store.delete(sql, challenge.id)


async def _set_timer(sql: Transaction, challenge: Challenge, moment: datetime) -> None:
    await jobs.schedule(
        sql, ChallengeJob.CHALLENGE_EXPIRY, challenge.server_id, challenge.id, moment
    )


async def _dealt_side(sql: Reader, challenge: Challenge, opponent: Player) -> Side:
    """Return the challenger's side.

    Aborting a match must not be a way to have the coin tossed again.
    """
    challenger_id = challenge.challenger.id
    last = await store.latest_between(sql, challenge.server_id, challenger_id, opponent.id)
    if last and last.ending is Ending.ABORTED and last.changed_at > challenge.created_at - DAY:
        return last.require_player(challenger_id)
    return toss()


async def _may_be_rated(
    services: Services, sql: Reader, challenge: Challenge, opponent: Player
) -> bool:
    if not challenge.rated:
        return False
    played = await store.count_rated_since(
        sql, challenge.server_id, challenge.challenger.id, opponent.id, services.now() - DAY
    )
    return played < model.RATED_GAMES_A_DAY


async def _pending(services: Services, sql: Reader, challenge_id: str) -> Challenge:
    challenge = await store.get(sql, challenge_id)
    if challenge and not challenge.is_pending:
        raise OutOfDate(_CLOSED[challenge.state])
    if challenge is None or challenge.expires_at <= services.now():
        raise OutOfDate(refusals.CHALLENGE_EXPIRED)
    return challenge


async def _close(
    services: Services,
    sql: Transaction,
    challenge: Challenge,
    state: ChallengeState,
    game_id: str | None = None,
) -> Challenge:
    if not await store.close(sql, challenge.id, state, services.now(), game_id):
        raise OutOfDate(refusals.CHALLENGE_EXPIRED)
    await _enqueue_message(sql, challenge, services.now(), _CLOSED_REVISION)
    return replace(challenge, state=state, game_id=game_id)


async def _enqueue_message(
    sql: Transaction, challenge: Challenge, now: datetime, revision: int
) -> None:
    await jobs.enqueue(
        sql,
        ChallengeJob.CHALLENGE,
        challenge.server_id,
        challenge.id,
        now,
        revision=revision,
        delay=board_jobs.TIME_TO_SHOW,
    )


async def close_all_of(
    services: Services, sql: Transaction, player_id: int, server_id: int | None
) -> None:
    for challenge in await store.pending_with(sql, player_id):
        if server_id not in (None, challenge.server_id):
            continue
        is_own = challenge.challenger.id == player_id
        state = ChallengeState.WITHDRAWN if is_own else ChallengeState.DECLINED
        await _close(services, sql, challenge, state)


async def forget(services: Services, sql: Transaction, player_id: int) -> None:
    await store.make_anonymous(sql, player_id)
