"""Goes on to the next game of a series, or to a rematch with a stranger, once both have tapped."""

from dataclasses import replace

from bot.features.matches import refusals
from bot.features.matches.model.match import Match, MatchJob
from bot.features.matches.play import starting
from bot.game import bans, blocks, board_jobs, games, round
from bot.game.model.clock import Allowance, Clock
from bot.game.model.game import Ending, Game
from bot.game.model.refusals import Refusal
from bot.game.model.seat import Player
from bot.game.services import Services
from bot.storage import jobs
from bot.storage.database import Transaction
from bot.storage.jobs import Job


async def go_on(services: Services, game: Match, player: Player) -> Match | None:
    """Return the next game, if the opponent has tapped for it too."""
    async with services.db.transaction() as sql:
        game, now = await games.latest(services, game, sql), services.now()
        side, opponent = game.require_player(player.id), _require_opponent(game, player.id)
        blocked = await blocks.among(services, sql, (player.id, opponent.id), game.has_strangers)
        if (player.id, opponent.id) in blocked:
            raise Refusal(refusals.YOU_BLOCKED_THEM)
        is_away = bans.reason_against(services, opponent.id, game.board_of(opponent.id).host_id)
        if game.goes_on is side.other and not (blocked or is_away):
            await games.require_room(sql, player.id)
            await games.require_room(sql, opponent.id, refusals.their_games_full)
            return await _begin_next(services, sql, game, player.id)
        by = game.go_on_by or now + game.terms.lifetime
        game = await round.amend(sql, game, goes_on=side, go_on_by=by)
        await set_limit(services, sql, game)
        for board in [game.board_of(player.id)] if blocked else game.boards:
            await board_jobs.show(sql, game, board, now, prompted=board.side in (None, side))
    return None


async def set_limit(services: Services, sql: Transaction, game: Game) -> None:
    if isinstance(game, Match) and game.go_on_by:
        await jobs.schedule(sql, MatchJob.LAPSE, game.server_id, game.id, game.go_on_by)


async def lapse(services: Services, job: Job) -> None:
    """The time to go on stops in an outage, as a clock does."""
    async with services.db.transaction() as sql:
        game, now = await games.find(services, job.subject, sql), services.now()
        if not (isinstance(game, Match) and game.go_on_by) or game.next_game_id:
            return
        allowed = Allowance.of(game.terms.lifetime)
        limit = Clock(game.go_on_by, game.go_on_by - allowed.whole)
        by = max(
            limit.after(spells, allowed, awaits_ping=False).restarted(now, allowed).deadline
            for spells in (
                services.outages.spells(b.server_id, limit.counted_to) for b in game.boards
            )
        )
        if by > now:
            await jobs.schedule(sql, MatchJob.LAPSE, game.server_id, game.id, by)
            return
        game = await round.amend(sql, game, goes_on=None, go_on_by=None, has_lapsed=True)
        if not game.was_abandoned:  # Its boards may have been cleared away.
            await board_jobs.show_all(sql, game, now, None)


def _require_opponent(game: Match, player_id: int) -> Player:
    if game.next_game_id:
        raise Refusal(refusals.REMATCH_BEGUN)
    if not (game.series_goes_on or (game.has_strangers and game.ending)):
        raise Refusal(refusals.SERIES_IS_OVER)
    opponent = next((each for each in game.people if each.id != player_id), None)
    if opponent is None:
        raise Refusal(refusals.OPPONENT_FORGOTTEN)
    return opponent


async def _begin_next(services: Services, sql: Transaction, game: Match, player_id: int) -> Match:
    """Sides change, unless the game was aborted."""
    (x, o), boards = game.people, tuple(board.for_next_game() for board in game.boards)
    if game.ending is not Ending.ABORTED:
        x, o = o, x
        boards = tuple(replace(each, side=each.side and each.side.other) for each in boards)
    assert game.go_on_by
    return await starting.begin(
        services,
        sql,
        (x, o),
        boards,
        game.terms,
        random_sides=game.random_sides,
        seen_at=game.go_on_by - game.terms.lifetime,
        earlier=game,
        begun_by=player_id,
    )
