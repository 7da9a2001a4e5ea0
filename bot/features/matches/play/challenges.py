"""Decides who may make a challenge or ask for a rematch, and what answering one does."""

import secrets
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta

from bot.features.matches import refusals
from bot.features.matches.model.challenge import (
    DECLINES_THAT_SILENCE,
    Challenge,
    ChallengeJob,
    ChallengeState,
    Wait,
    check_manners,
)
from bot.features.matches.model.match import Match, Terms
from bot.features.matches.play import starting
from bot.features.matches.store import challenges as store
from bot.features.matches.store import meetings
from bot.game import bans, blocks, board_jobs
from bot.game.games import require_mode, require_room
from bot.game.model.days import DAY, HOUR
from bot.game.model.game import Ending, Game
from bot.game.model.location import Board, Location
from bot.game.model.refusals import UNKNOWN_TAP, OutOfDate, Refusal
from bot.game.model.seat import FORGOTTEN, Player
from bot.game.round import Update
from bot.game.services import Services, new_id
from bot.game.store import games as stored_games
from bot.game.store import members
from bot.rules import Side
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
    terms: Terms,
    side: Side | None,
    *,
    after: Match | None = None,
    wait: Wait | None = None,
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
        terms=terms,
        side=side,
        random_sides=has_random_sides,
        rated=has_random_sides and (wait is not None or not here.is_token_only),
        created_at=now,
        expires_at=now + terms.lifetime,
        is_token_only=here.is_token_only,
        rematch_of=after.id if after else None,
        wait=wait,
    )
    async with services.db.transaction() as sql:
        # Read again, because another tap may have begun the rematch since.
        if after and (stored := await stored_games.get(sql, after.id)) and stored.next_game_id:
            raise Refusal(refusals.REMATCH_BEGUN)
        await require_room(sql, challenger.id)
        for earlier in await store.pending_with(sql, challenger.id) if wait else ():
            if earlier.wait:  # Two waits could start two clocks at once.
                await close(services, sql, earlier, ChallengeState.WITHDRAWN, is_prompted=False)
        may_ping = check_manners(challenge, await store.made_by(sql, challenger.id, now - DAY))
        if target:
            if await blocks.has_blocked(
                services, sql, challenger.id, target.id, as_strangers=False
            ):
                raise Refusal(refusals.YOU_BLOCKED_THEM)
            may_ping &= await _may_ping(services, sql, challenger.id, target.id)
            if not await starting.may_be_rated(
                services, sql, here.server_id, challenger.id, target.id
            ):
                challenge = replace(challenge, rated=False)
        for player in filter(None, (challenger, target)):
            await members.remember(sql, here.server_id, player)
        await store.add(sql, challenge)
        await set_timer(sql, challenge, challenge.expires_at)
        await _enqueue_message(sql, challenge, now, _PENDING_REVISION)
    return challenge, may_ping


async def meeting(
    services: Services, here: Location, player_id: int, terms: Terms, side: Side | None
) -> Challenge | None:
    """Return the oldest open challenge in the channel that one on these terms would meet."""
    sql = services.db.reader
    for each in await store.pending_in(sql, here.channel_id):
        pair = {player_id, each.challenger.id}
        is_live = each.message_id and each.expires_at > services.now() and len(pair) > 1
        if is_live and each.is_met_by(terms, side) and not await blocks.among(services, sql, pair):
            return each
    return None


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
    if game.has_strangers:
        raise Refusal(UNKNOWN_TAP)
    if opponent is None or opponent.id == FORGOTTEN:
        raise Refusal(refusals.OPPONENT_FORGOTTEN)
    return await offer(
        services,
        game.board_of(player.id),
        player,
        opponent,
        game.terms,
        side if game.ending is Ending.ABORTED else side.other,
        after=game,
    )


async def accept(services: Services, challenge_id: str, player: Player, board: Board) -> Update:
    """Start the match on that board, whose summary or message is the challenge's."""
    async with services.db.transaction() as sql:
        challenge = await require_pending(services, sql, challenge_id)
        challenger = challenge.challenger
        if player.id == challenger.id:
            raise Refusal(refusals.OWN_CHALLENGE)
        challenge.require_target(player.id)
        as_strangers = False if challenge.target else None
        if await blocks.has_blocked(services, sql, challenger.id, player.id, as_strangers):
            raise Refusal(refusals.CHALLENGE_FOR_ANOTHER)
        await require_room(sql, player.id)
        await require_room(sql, challenger.id, refusals.their_games_full)
        stored = challenge.rematch_of and await stored_games.get(sql, challenge.rematch_of)
        earlier = require_mode(stored, Match) if stored else None
        if earlier and earlier.board.has_thread:
            board = earlier.board.for_next_game()
        side = challenge.side or await dealt_side(sql, challenge.server_id, challenge, player)
        game = await starting.begin(
            services,
            sql,
            (challenger, player) if side is Side.X else (player, challenger),
            (replace(board, server_id=challenge.server_id),),
            challenge.terms,
            random_sides=challenge.random_sides,
            seen_at=challenge.created_at,
            earlier=earlier,
            begun_by=player.id,
        )
        await close(services, sql, challenge, ChallengeState.ACCEPTED, game.id)
        await meetings.clear_declines(sql, player.id, services.player_key(challenger.id))
    return Update(game)


async def decline(services: Services, challenge_id: str, player_id: int) -> None:
    """Decline it or, for the challenger, withdraw it."""
    async with services.db.transaction() as sql:
        challenge = await require_pending(services, sql, challenge_id)
        if player_id == challenge.challenger.id:
            await close(services, sql, challenge, ChallengeState.WITHDRAWN)
        else:
            challenge.require_target(player_id)
            await close(services, sql, challenge, ChallengeState.DECLINED)
            key = services.player_key(challenge.challenger.id)
            await meetings.count_decline(sql, player_id, key, services.now())


async def withdraw(services: Services, challenge_id: str, player_id: int) -> None:
    async with services.db.transaction() as sql:
        challenge = await require_pending(services, sql, challenge_id)
        if player_id != challenge.challenger.id:
            raise Refusal(refusals.NOT_THE_CHALLENGER)
        await close(services, sql, challenge, ChallengeState.WITHDRAWN)


async def record_posting(
    services: Services, challenge: Challenge, message_id: int | None, looks: int = 0
) -> None:
    """One that was never posted has no Withdraw button, and would block the next.

    One that waits for a stranger begins as widely as if it had had that many `looks`.
    """
    if message_id is None:
        with suppress(OutOfDate):
            await withdraw(services, challenge.id, challenge.challenger.id)
        return
    async with services.db.transaction() as sql:
        await store.set_message(sql, challenge.id, message_id)
        await jobs.remove_shown(sql, ChallengeJob.CHALLENGE, challenge.id, _PENDING_REVISION)
        if challenge.wait:
            kind, now = ChallengeJob.LOOK, services.now()
            await jobs.enqueue(
                sql, kind, challenge.server_id, challenge.id, now, revision=looks, replaces=False
            )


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
            await set_timer(sql, challenge, max(challenge.expires_at + KEPT_FOR, now + HOUR))
        elif challenge.is_pending:
            await set_timer(sql, challenge, challenge.expires_at)
        elif now < challenge.expires_at + KEPT_FOR:
            await set_timer(sql, challenge, challenge.expires_at + KEPT_FOR)
        else:
            await store.delete(sql, challenge.id)


async def set_timer(sql: Transaction, challenge: Challenge, moment: datetime) -> None:
    await jobs.schedule(
        sql, ChallengeJob.CHALLENGE_EXPIRY, challenge.server_id, challenge.id, moment
    )


async def dealt_side(sql: Reader, server_id: int, challenge: Challenge, opponent: Player) -> Side:
    """Return the challenger's side.

    Aborting a match must not be a way to have the coin tossed again.
    """
    challenger_id = challenge.challenger.id
    last = await meetings.latest_between(sql, server_id, challenger_id, opponent.id)
    if last and last.ending is Ending.ABORTED and last.changed_at > challenge.created_at - DAY:
        return last.require_player(challenger_id)
    return toss()


async def _may_ping(services: Services, sql: Reader, challenger_id: int, target_id: int) -> bool:
    now, key = services.now(), services.player_key(challenger_id)
    # Otherwise /forget would be a way to ping someone again and again.
    anonymous = await store.made_by(sql, FORGOTTEN, now - HOUR)
    pinged = {c.target.id for c in anonymous if c.target and c.created_at >= now - HOUR}
    return not (
        target_id in pinged
        or await meetings.declines(sql, target_id, key, now) >= DECLINES_THAT_SILENCE
        or await blocks.has_blocked(services, sql, target_id, challenger_id)
    )


async def require_pending(services: Services, sql: Reader, challenge_id: str) -> Challenge:
    challenge = await store.get(sql, challenge_id)
    if challenge and not challenge.is_pending:
        raise OutOfDate(_CLOSED[challenge.state])
    if challenge is None or challenge.expires_at <= services.now():
        raise OutOfDate(refusals.CHALLENGE_EXPIRED)
    return challenge


async def close(
    services: Services,
    sql: Transaction,
    challenge: Challenge,
    state: ChallengeState,
    game_id: str | None = None,
    *,
    is_prompted: bool = True,
) -> None:
    if not await store.close(sql, challenge.id, state, services.now(), game_id):
        raise OutOfDate(refusals.CHALLENGE_EXPIRED)
    await _enqueue_message(sql, challenge, services.now(), _CLOSED_REVISION, is_prompted)


async def _enqueue_message(
    sql: Transaction, challenge: Challenge, now: datetime, revision: int, is_prompted: bool = True
) -> None:
    await jobs.enqueue(
        sql,
        ChallengeJob.CHALLENGE,
        challenge.server_id,
        challenge.id,
        now,
        revision=revision,
        delay=board_jobs.TIME_TO_SHOW if is_prompted else timedelta(),
    )


async def close_all_of(
    services: Services, sql: Transaction, player_id: int, server_id: int | None
) -> None:
    for challenge in await store.pending_with(sql, player_id):
        if server_id not in (None, challenge.server_id, challenge.wait and challenge.wait.guest_of):
            continue
        is_own = challenge.challenger.id == player_id
        state = ChallengeState.WITHDRAWN if is_own else ChallengeState.DECLINED
        await close(services, sql, challenge, state)


async def close_all_in(services: Services, server_id: int) -> None:
    """Or a stranger could be paired with someone whom the bot cannot reach."""
    async with services.db.transaction() as sql:
        for challenge in await store.waiting_in(sql, server_id):
            await close(services, sql, challenge, ChallengeState.WITHDRAWN)


async def forget(services: Services, sql: Transaction, player_id: int) -> None:
    await store.make_anonymous(sql, player_id)
