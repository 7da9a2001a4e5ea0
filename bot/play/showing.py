"""A game's board: what it shows, and keeping track of where it is and whether it is current."""

from dataclasses import replace
from datetime import datetime

from bot.model.clock import Clock
from bot.model.game import Game
from bot.model.jobs import JobKind
from bot.model.location import Location
from bot.model.seat import Player
from bot.model.views import BoardView
from bot.play import changes, modes
from bot.play.clocks import as_restarted, is_ping_owed
from bot.play.games import load
from bot.play.services import Services
from bot.store import clocks, games, jobs, members
from bot.store.database import Transaction


async def view(services: Services, game: Game, server_id: int) -> BoardView:
    """`server_id` is where it will be seen, which for a Daily decides the rank."""
    owes_ping = await is_ping_owed(services, game)
    if game.ending:
        return BoardView(
            game, await modes.of(services, game).aftermath(server_id), owes_ping=owes_ping
        )
    player, now = game.player_to_move or game.people[0], services.now()
    is_late = _is_late(game, now)
    shown = game.with_fresh_clock(now) if is_late else as_restarted(game, now)
    return BoardView(
        shown,
        closes_here_at=await modes.of(services, shown).closing_in(server_id),
        is_for_newcomer=game.is_first_turn
        and not await games.has_played_another(services.db.reader, player.id, game),
        starts_turn=is_late,
        owes_ping=owes_ping,
        ping_restarts_clock=owes_ping
        and game.clock is not None
        and game.clock.stopped_at is not None,
    )


async def record_shown(
    services: Services, shown: BoardView, location: Location, *, is_only_board: bool, is_told: bool
) -> None:
    """`is_told` if the player to move has been pinged, or is the one who asked.

    The board's job stays while the computer is to move, or an earlier board may look live.
    """
    game = shown.game
    if game.needs_interaction:
        return
    async with services.db.transaction() as sql:
        if location != game.location:
            await games.set_location(sql, game.id, location)
        if shown.starts_turn and (fresh := game.with_fresh_clock(services.now()).clock):
            await clocks.save(sql, game, fresh)
        if game.pings_players and is_told:
            # Read again, because an outage may have stopped it while the board was sent.
            latest = replace(game, clock=await clocks.get(sql, game.id))
            await _record_told(
                sql, shown, latest.after_outages(services.outages).clock, services.now()
            )
        await clocks.look_again_if_stopped(sql, game.id, services.now())
        if is_only_board and not game.computer_to_move:
            await jobs.remove_shown(sql, JobKind.BOARD, game.id, game.revision)


async def enqueue(services: Services, game: Game) -> None:
    """See that the board has a job, when it is changed with no change to its game."""
    async with services.db.transaction() as sql:
        await changes.enqueue_board(sql, game, services.now(), replaces=False)


async def set_location(services: Services, game: Game, location: Location) -> Game:
    if location != game.location:
        async with services.db.transaction() as sql:
            await games.set_location(sql, game.id, location)
    return replace(game, location=location)


async def relocate(
    services: Services, game: Game, server_id: int, location: Location, player: Player
) -> Game:
    """Take a game elsewhere, when where it was can no longer be used."""
    now, moved = services.now(), replace(game, server_id=server_id)
    async with services.db.transaction() as sql:
        await members.remember(sql, server_id, player)
        await games.set_server(sql, game.id, server_id)
        await games.set_location(sql, game.id, location)
        if game.is_turn_unshown and (fresh := game.with_fresh_clock(now).clock):
            await clocks.save(sql, game, fresh)
        await clocks.look_at(sql, moved, now)  # Its job now waits for another server's outages.
        await changes.enqueue_board(sql, moved, now)
        if game.pings_players:  # Whoever is to move has to learn where.
            await changes.enqueue_ping(sql, moved, now, now)
    return await load(services, game.id)


async def _record_told(
    sql: Transaction, shown: BoardView, clock: Clock | None, now: datetime
) -> None:
    game = shown.game
    if clock and clock.stopped_at and shown.ping_restarts_clock:
        await clocks.save(sql, game, clock.restarted(now, game.allowance))
    elif clock and clock.seemed_to_run_out(now):
        return  # They have yet to be told of their new deadline.
    await jobs.remove_shown(sql, JobKind.PING, game.id, game.turn_revision)


def _is_late(game: Game, now: datetime) -> bool:
    """A game that has only been relocated is not late, or that would be a way to gain time."""
    was_relocated = game.location.board_id is None and game.revision > 0
    return (
        game.is_turn_unshown and now - game.changed_at >= game.time_for_board and not was_relocated
    )
