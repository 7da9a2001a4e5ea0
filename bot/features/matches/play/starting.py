"""Starts a match, however its players came together."""

from dataclasses import replace
from datetime import datetime

from bot.features.matches import refusals
from bot.features.matches.model.match import RATED_GAMES_A_DAY, Match, StrangerMatch, Terms
from bot.features.matches.store import meetings
from bot.game import board_jobs, round
from bot.game.model.days import DAY
from bot.game.model.jobs import GameJob
from bot.game.model.location import NO_SERVER, Board
from bot.game.model.pings import first_ping_time
from bot.game.model.refusals import Refusal
from bot.game.model.seat import Player, Stranger
from bot.game.services import Services, new_id
from bot.rules import start
from bot.storage.database import Reader, Transaction


async def begin(
    services: Services,
    sql: Transaction,
    players: tuple[Player, Player],
    boards: tuple[Board, ...],
    terms: Terms,
    *,
    random_sides: bool,
    seen_at: datetime,
    earlier: Match | None = None,
    begun_by: int | None = None,
) -> Match:
    """X comes first. With two boards it is a match between strangers.
    Whoever did not begin it was last known to be there at `seen_at`.
    """
    now, (x, o), has_strangers = services.now(), players, len(boards) > 1
    server_id = NO_SERVER if has_strangers else boards[0].server_id
    can_be_rated = random_sides and (has_strangers or not boards[0].is_token_only)
    game = (StrangerMatch if has_strangers else Match)(
        id=new_id(),
        server_id=server_id,
        seats=(Stranger(x.id, x.name), Stranger(o.id, o.name)) if has_strangers else players,
        position=start(terms.variant),
        boards=boards,
        started_at=now,
        changed_at=now,
        pace=terms.pace,
        series_length=terms.games,
        random_sides=random_sides,
        rated=can_be_rated and await may_be_rated(services, sql, server_id, x.id, o.id),
    ).with_fresh_clock(now)
    if earlier:
        game = await _following(sql, game, earlier)
    await round.begin_shown_by(sql, game, game.board_of(begun_by) if begun_by else None)
    await board_jobs.ping(sql, game, now, first_ping_time(game, seen_at))
    inherited = [board.summary_id for board in earlier.boards] if earlier else []
    for board in boards:  # The tap that accepts a challenge makes that its summary.
        if board.summary_id and (has_strangers or board.summary_id in inherited):
            await board_jobs.enqueue(sql, GameJob.SUMMARY, game, board, now)
    return game


async def may_be_rated(
    services: Services, sql: Reader, server_id: int, one: int, another: int
) -> bool:
    played = await meetings.count_rated_since(sql, server_id, one, another, services.now() - DAY)
    return played < RATED_GAMES_A_DAY


async def _following(sql: Transaction, game: Match, earlier: Match) -> Match:
    """The score runs on, except into a new series."""
    if earlier.next_game_id:
        raise Refusal(refusals.REMATCH_BEGUN)
    await round.amend(sql, earlier, next_game_id=game.id)
    if earlier.series_length > 1 and not earlier.series_goes_on:
        return game
    x, o = (earlier.halves(earlier.require_player(each.id)) for each in game.people)
    return replace(game, x_halves=x, o_halves=o)
