"""Challenges and rematches: who may make one, and what answering does."""

import secrets
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta

from bot.model.game import FORGOTTEN, Ending, Game, Kind, Pace, Place, Player
from bot.model.notices import About
from bot.play import changes, limits
from bot.play.games import require_player, require_room
from bot.play.refusals import OutOfDate, Refusal
from bot.play.services import Services, new_id
from bot.rules import Side, start
from bot.store import challenges, games, members, notices, ratings
from bot.store.challenges import Challenge, State
from bot.store.database import Reader, Transaction

_HOUR = timedelta(hours=1)
_DAY = timedelta(days=1)
KEPT_FOR = 2 * _DAY
"""After it closes. The limits look back a day."""
_PENDING_REVISION, CLOSED_REVISION = -1, 0
"""Of a challenge's notices, so that posting one does not settle the notice of its closing."""
_CLOSED = {
    State.ACCEPTED: "That challenge has already been accepted.",
    State.DECLINED: "That challenge was declined.",
    State.WITHDRAWN: "That challenge was withdrawn.",
    State.EXPIRED: "That challenge has expired.",
}


def lifetime(pace: Pace) -> timedelta:
    return timedelta(minutes=10) if pace is Pace.LIVE else _DAY


def toss() -> Side:
    return secrets.choice(list(Side))


async def offer(
    services: Services,
    server_id: int,
    channel_id: int,
    challenger: Player,
    target: Player | None,
    variant: str,
    side: Side | None,
    pace: Pace,
    *,
    after: Game | None = None,
) -> tuple[Challenge, bool]:
    """The new challenge, and whether its target may be pinged."""
    if target and target.id == challenger.id:
        raise Refusal("You can't challenge yourself. Leave `opponent` out to challenge anyone.")
    now = services.now()
    challenge = Challenge(
        id=new_id(),
        server_id=server_id,
        channel_id=channel_id,
        challenger=challenger,
        target=target,
        variant=variant,
        side=side,
        pace=pace,
        rated=after.random_sides if after else side is None,
        created_at=now,
        expires_at=now + lifetime(pace),
        rematch_of=after.id if after else None,
    )
    async with services.db.transaction() as sql:
        await require_room(sql, challenger.id)
        may_ping = _check_manners(
            challenge, await challenges.made_by(sql, challenger.id, now - _DAY)
        )
        # Otherwise /forget would be a way to ping someone again and again.
        anonymous = await challenges.made_by(sql, FORGOTTEN, now - _HOUR)
        pinged = {c.target.id for c in anonymous if c.target and c.created_at >= now - _HOUR}
        may_ping &= not (target and target.id in pinged)
        if target and not await _may_be_rated(services, sql, challenge, target):
            challenge = replace(challenge, rated=False)
        for player in filter(None, (challenger, target)):
            await members.remember(sql, server_id, player)
        await challenges.add(sql, challenge)
        await _expect_message(sql, challenge, now, _PENDING_REVISION)
    return challenge, may_ping


async def find(services: Services, challenge_id: str) -> Challenge | None:
    return await challenges.get(services.db.reader, challenge_id)


async def rematch_offered_to(services: Services, game: Game, player_id: int) -> Challenge | None:
    for challenge in await challenges.pending_with(services.db.reader, player_id):
        if challenge.rematch_of == game.id and challenge.challenger.id != player_id:
            return challenge
    return None


async def offer_rematch(services: Services, game: Game, player: Player) -> tuple[Challenge, bool]:
    side = require_player(game, player.id)
    opponent = game.player(side.other)
    if game.next_game_id:
        raise Refusal("The rematch has already begun. `/games` will take you to it.")
    if opponent is None or opponent.id == FORGOTTEN:
        raise Refusal("Your opponent has erased their data, so I can't ask them.")
    assert game.pace
    return await offer(
        services,
        game.server_id,
        game.place.channel_id,
        player,
        opponent,
        game.position.variant,
        side if game.ending is Ending.ABORTED else side.other,
        game.pace,
        after=game,
    )


async def accept(services: Services, challenge_id: str, player: Player, place: Place) -> Game:
    """Start the match in `place`, whose summary is the challenge's message."""
    now = services.now()
    async with services.db.transaction() as sql:
        challenge = await _pending(services, sql, challenge_id)
        if player.id == challenge.challenger.id:
            raise Refusal("That's your own challenge. Someone else has to accept it.")
        _require_target(challenge, player.id)
        await require_room(sql, player.id)
        await require_room(sql, challenge.challenger.id, own=False)
        earlier = await games.get(sql, challenge.rematch_of) if challenge.rematch_of else None
        if earlier and earlier.place.has_thread:
            place = replace(earlier.place, board_id=None, board_revision=-1)
        side = challenge.side or await _dealt_side(sql, challenge, player)
        game = Game(
            id=new_id(),
            kind=Kind.MATCH,
            server_id=challenge.server_id,
            x=challenge.challenger if side is Side.X else player,
            o=challenge.challenger if side is Side.O else player,
            position=start(challenge.variant),
            place=place,
            started_at=now,
            changed_at=now,
            deadline=None,
            pace=challenge.pace,
            random_sides=earlier.random_sides if earlier else challenge.side is None,
            rated=await _may_be_rated(services, sql, challenge, player),
        )
        game = changes.with_fresh_clock(game, now)
        if earlier and not await games.set_next_game(sql, earlier.id, game.id):
            raise Refusal("The rematch has already begun. `/games` will take you to it.")
        await changes.begin(sql, game)
        await _close(services, sql, challenge, State.ACCEPTED, game.id)
        if place.has_thread:
            await notices.add(sql, About.SUMMARY, game.server_id, game.id, now)
    return game


async def decline(services: Services, challenge_id: str, player_id: int) -> Challenge:
    """From the challenger, this is a withdrawal."""
    async with services.db.transaction() as sql:
        challenge = await _pending(services, sql, challenge_id)
        if player_id == challenge.challenger.id:
            return await _close(services, sql, challenge, State.WITHDRAWN)
        _require_target(challenge, player_id)
        return await _close(services, sql, challenge, State.DECLINED)


async def withdraw(services: Services, challenge_id: str, player_id: int) -> Challenge:
    async with services.db.transaction() as sql:
        challenge = await _pending(services, sql, challenge_id)
        if player_id != challenge.challenger.id:
            raise Refusal("Only the challenger can withdraw a challenge.")
        return await _close(services, sql, challenge, State.WITHDRAWN)


async def record_posting(services: Services, challenge: Challenge, message_id: int | None) -> None:
    """One that was never posted has no Withdraw button, and would block the next."""
    if message_id is None:
        with suppress(OutOfDate):
            await withdraw(services, challenge.id, challenge.challenger.id)
        return
    async with services.db.transaction() as sql:
        await challenges.set_message(sql, challenge.id, message_id)
        await notices.remove_shown(sql, About.CHALLENGE, challenge.id, _PENDING_REVISION)


def _check_manners(challenge: Challenge, earlier: list[Challenge]) -> bool:
    """Refuse a challenge that would pester. Returns whether it may ping."""
    now = challenge.created_at
    pending = [c for c in earlier if c.state is State.PENDING and c.expires_at > now]
    if len(pending) >= limits.PENDING_CHALLENGES:
        raise Refusal(f"You have {len(pending)} challenges waiting. Withdraw one first.")
    if sum(c.created_at > now - _HOUR for c in earlier) >= limits.CHALLENGES_AN_HOUR:
        raise Refusal(f"That's {limits.CHALLENGES_AN_HOUR} challenges in an hour. Try again later.")
    if challenge.target is None:
        if any(c.target is None and c.channel_id == challenge.channel_id for c in pending):
            raise Refusal("You already have an open challenge here. Withdraw it to make another.")
        return False
    unanswered: list[Challenge] = []
    for each in earlier:
        if each.target and each.target.id == challenge.target.id:
            unanswered = [] if each.state is State.ACCEPTED else [*unanswered, each]
    recent = [each for each in unanswered if each.created_at > now - _HOUR]
    if any(each in pending for each in unanswered):
        raise Refusal("They already have a challenge from you. Wait for it, or withdraw it.")
    if any(each.state is State.DECLINED and each.expires_at > now - _HOUR for each in unanswered):
        raise Refusal("They declined your last challenge. Give it an hour, or let them ask you.")
    today = sum(each.created_at >= now - _DAY for each in unanswered)
    if today >= limits.UNANSWERED_CHALLENGES_A_DAY:
        raise Refusal(
            f"They haven't taken up your last {today} challenges. "
            "Try tomorrow, or make an open challenge."
        )
    return not recent


async def _dealt_side(sql: Reader, challenge: Challenge, opponent: Player) -> Side:
    """The challenger's. Aborting a match must not be a way to have the coin tossed again."""
    challenger_id = challenge.challenger.id
    last = await games.latest_between(sql, challenge.server_id, challenger_id, opponent.id)
    if last and last.ending is Ending.ABORTED and last.changed_at > challenge.created_at - _DAY:
        return require_player(last, challenger_id)
    return toss()


async def _may_be_rated(
    services: Services, sql: Reader, challenge: Challenge, opponent: Player
) -> bool:
    if not challenge.rated:
        return False
    played = await ratings.count_rated_since(
        sql, challenge.server_id, challenge.challenger.id, opponent.id, services.now() - _DAY
    )
    return played < limits.RATED_GAMES_A_DAY


async def _pending(services: Services, sql: Reader, challenge_id: str) -> Challenge:
    challenge = await challenges.get(sql, challenge_id)
    if challenge and challenge.state is not State.PENDING:
        raise OutOfDate(_CLOSED[challenge.state])
    if challenge is None or challenge.expires_at <= services.now():
        raise OutOfDate(_CLOSED[State.EXPIRED])
    return challenge


def _require_target(challenge: Challenge, player_id: int) -> None:
    if challenge.target and challenge.target.id != player_id:
        raise Refusal("That challenge is for someone else. Make your own with `/challenge`.")


async def _close(
    services: Services,
    sql: Transaction,
    challenge: Challenge,
    state: State,
    game_id: str | None = None,
) -> Challenge:
    if not await challenges.close(sql, challenge.id, state, services.now(), game_id):
        raise OutOfDate(_CLOSED[State.EXPIRED])
    await _expect_message(sql, challenge, services.now(), CLOSED_REVISION)
    return replace(challenge, state=state, game_id=game_id)


async def _expect_message(
    sql: Transaction, challenge: Challenge, now: datetime, revision: int
) -> None:
    await notices.add(
        sql,
        About.CHALLENGE,
        challenge.server_id,
        challenge.id,
        now,
        revision=revision,
        delay=changes.TIME_TO_SHOW,
    )
