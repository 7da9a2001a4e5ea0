"""Works out what a board shows, and keeps track of where it is and whether it is current."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import TypeVar

from bot.game import board_jobs, games, round
from bot.game.clocks import as_restarted, is_ping_owed
from bot.game.members import preferences_of
from bot.game.model.clock import Clock
from bot.game.model.game import Game
from bot.game.model.jobs import TELLING_OF_A_TURN, GameJob
from bot.game.model.location import Board, Location
from bot.game.model.seat import Player
from bot.game.model.solo import SoloGame
from bot.game.modes import mode_of
from bot.game.round import Update
from bot.game.services import Services
from bot.game.store import boards, clocks, members
from bot.game.store import games as stored_games
from bot.rules import Square
from bot.storage import jobs
from bot.storage.database import Transaction

G = TypeVar("G", bound=Game)
_USUAL_WAIT = timedelta(seconds=0.25)


@dataclass(frozen=True, slots=True)
class BoardView:
    game: Game
    """It has the clock that it will have once this is shown."""
    board: Board
    is_for_newcomer: bool = False
    """The player to move has never played a game of this family to its end."""
    is_in_words: bool = False
    """Its only player has asked for boards with no picture."""
    starts_turn: bool = False
    """The turn's time runs from when this is shown."""
    owes_ping: bool = False
    was_stopped: bool = False
    ping_restarts_clock: bool = False
    """The clock is stopped, and starts again with that ping."""


async def view(services: Services, game: Game, board: Board) -> BoardView:
    game = (await mode_of(services, game).for_showing()).seen_from(board)
    owes_ping = await is_ping_owed(services, game, board)
    is_in_words = await _is_in_words(services, game)
    if game.ending:
        return BoardView(game, board, is_in_words=is_in_words, owes_ping=owes_ping)
    reader = game.player(board.side) if board.side else game.player_to_move
    player, now = reader or next(iter(game.people), None), services.now()
    is_late = _is_late(game, now)
    shown = game.with_fresh_clock(now) if is_late else as_restarted(game, now)
    is_movers, is_stopped = board == game.board, bool(game.clock and game.clock.stopped_at)
    return BoardView(
        shown,
        board,
        is_for_newcomer=player is not None and await _is_newcomer(services, game, player.id),
        is_in_words=is_in_words,
        starts_turn=is_late and is_movers,
        owes_ping=owes_ping,
        was_stopped=is_stopped,
        ping_restarts_clock=owes_ping and is_stopped and is_movers,
    )


def time_waited(
    game: Game, queued_at: datetime, now: datetime, selected: Square | None
) -> timedelta:
    """Return how long the bot has kept a match's mover from the picture that they need.

    They need their turn's first picture, and that of half a move. Redraws gain them nothing.
    """
    if game.is_turn_unshown:
        is_prompt = timedelta() <= queued_at - game.changed_at < game.time_for_board
        return now - (game.changed_at if is_prompt else queued_at)
    return now - queued_at if selected and game.pings_players else timedelta()


async def record_shown(
    services: Services,
    shown: BoardView,
    board: Board,
    waited: timedelta,
    *,
    is_only_board: bool,
    is_told: bool,
) -> None:
    """Store that a view is now on a board. `is_told` if its player was pinged, or asked for it.

    The board's job stays while the computer is to move, or an earlier message may look live.
    """
    game = shown.game
    if game.is_private:
        return
    async with services.db.transaction() as sql:
        if board != shown.board:
            await boards.save(sql, game.id, board)
        if shown.starts_turn:
            await round.set_clock(sql, game, game.with_fresh_clock(services.now()).clock)
        elif (
            waited > (timedelta() if game.has_banks else _USUAL_WAIT)
            and board.side is game.board.side
        ):
            clock = await _clock_now(services, sql, game)
            await round.set_clock(sql, game, clock and clock.postponed(waited))
        if game.pings_players and is_told:
            await _record_told(services, sql, shown)
        if shown.was_stopped or not (game.reading and game.reading.is_current):
            await clocks.look_again_if_stopped(sql, game.id, services.now())
        if is_only_board and not game.computer_to_move:
            await jobs.remove_shown(sql, GameJob.BOARD, game.key_of(board), game.revision)


async def enqueue(services: Services, game: Game, board: Board) -> None:
    """See that a board has a job, when it is changed with no change to its game."""
    async with services.db.transaction() as sql:
        await board_jobs.show(sql, game, board, services.now(), prompted=True, replaces=False)


async def is_owed(services: Services, key: str) -> bool:
    """Tell whether the board with that key has yet to be shown, or to ping."""
    return any([await jobs.exists(services.db.reader, kind, key) for kind in TELLING_OF_A_TURN])


async def save(services: Services, game: Game, board: Board) -> Board:
    async with services.db.transaction() as sql:
        await boards.save(sql, game.id, board)
    return board


async def relocate(services: Services, game: Game, board: Board, player: Player) -> Game:
    """Take a public game's board elsewhere, when where it was can no longer be used."""
    async with services.db.transaction() as sql:
        game, now = await games.latest(services, game, sql), services.now()
        await members.remember(sql, board.server_id, player)
        is_movers = board.side is game.board.side
        if board.side is None:
            game = await round.amend(sql, game, server_id=board.server_id)
        owed = (game.with_fresh_clock(now) if game.is_turn_unshown else game).clock
        game = game.with_board(board)
        await boards.save(sql, game.id, board)
        if owed and is_movers:
            # It keeps what outages in the old place have added, and gets nothing for the new one's.
            await round.set_clock(sql, game, replace(owed, counted_to=now))
            await clocks.look_at(sql, game, now)
        await board_jobs.show(sql, game, board, now, prompted=True)
        if game.pings_players:  # Whoever is to move has to learn where.
            await board_jobs.ping(sql, game, now, now)
    return game


async def resume_privately(
    services: Services, game: Game, here: Location, player: Player
) -> Update:
    """Take a private game to wherever its player now is."""
    async with services.db.transaction() as sql:
        game = await games.latest(services, game, sql)  # Another tap may have ended it.
        game = await follow_player(sql, game, here)
        fresh = game.taken_up(services.now())
        game = await round.amend(sql, game, changed_at=fresh.changed_at, clock=fresh.clock)
        await mode_of(services, game).enter(sql, here.server_id, player)
    return await round.carry_on(services, game)


async def follow_player(sql: Transaction, game: G, here: Location) -> G:
    """Store the chat that a private game is now in. Its outages are still its first server's."""
    board = Board.at(replace(here, server_id=game.server_id))
    await boards.save(sql, game.id, board)
    return game.with_board(board)


async def _is_newcomer(services: Services, game: Game, player_id: int) -> bool:
    """It is looked up once, so that a game's buttons keep their places."""
    key, family = (game.id, player_id), game.position.family
    if (is_new := services.newcomers.get(key)) is None:
        has_played = await stored_games.has_played_out(services.db.reader, player_id, family)
        is_new = services.newcomers[key] = game.is_whole_game and not has_played
    return is_new


async def _is_in_words(services: Services, game: Game) -> bool:
    if not (isinstance(game, SoloGame) and game.people):
        return False
    return (await preferences_of(services, game.person.id)).text_boards


async def _clock_now(services: Services, sql: Transaction, game: Game) -> Clock | None:
    """Read it again, because an outage may have stopped it while the board was being sent."""
    stored = replace(game, clock=await clocks.get(sql, game.id))
    return stored.after_outages(services.outages).clock


async def _record_told(services: Services, sql: Transaction, shown: BoardView) -> None:
    game, now = shown.game, services.now()
    clock = await _clock_now(services, sql, game)
    if clock and clock.stopped_at and shown.ping_restarts_clock:
        await round.set_clock(sql, game, clock.restarted(now, game.allowance))
    elif clock and clock.seemed_to_run_out(now) and shown.board == game.board:
        return  # They have yet to be told of their new deadline.
    await jobs.remove_shown(sql, GameJob.PING, game.key_of(shown.board), game.turn_revision)


def _is_late(game: Game, now: datetime) -> bool:
    """A game that has only been relocated is not late, or that would be a way to gain time."""
    board = game.board
    was_relocated = board.message_id is None and board.talk_counted_to > 0 and game.revision > 0
    return (
        game.is_turn_unshown and now - game.changed_at >= game.time_for_board and not was_relocated
    )
