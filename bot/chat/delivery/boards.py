"""Shows a game as it is stored: it gathers a view, makes a post, and hands that to a place."""

import asyncio
import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from datetime import timedelta
from functools import partial

import discord

from bot.chat.board import post as board_post
from bot.chat.board.draft import Draft, Note
from bot.chat.board.presenter import presenter_of
from bot.chat.delivery import languages, places, threads
from bot.chat.delivery.client import Client
from bot.chat.delivery.messenger import Messenger
from bot.chat.delivery.reply import Reply
from bot.chat.delivery.requests import Undelivered
from bot.chat.post import Post
from bot.chat.words import explain
from bot.game import clocks, games, round, showing
from bot.game.model.game import Game
from bot.game.model.location import Board
from bot.game.model.refusals import NOT_YOUR_GAME, OutOfDate, Refusal
from bot.game.model.urgency import Urgency
from bot.game.round import Update
from bot.game.showing import BoardView
from bot.game.workers import Superseded
from bot.language import speaking
from bot.rules import Square
from bot.storage.writer import StorageError

log = logging.getLogger(__name__)


async def answer(
    reply: Reply,
    update: Update,
    draft: Draft | None = None,
    *,
    tapped: discord.Message | None = None,
    afresh: bool = False,
) -> None:
    """Show a game to whoever acted, and again when the computer has replied.

    `tapped` is the board that they used. `afresh` posts a new board below the chat.
    """
    game = update.game
    board = game.board_of(reply.player.id, reply.channel_id)
    try:
        game = await _show(reply, game, board, draft, tapped, afresh=afresh)
        if update.thinking and game.computer_to_move:
            await asyncio.shield(update.thinking)
            await _show(reply, game, board, draft and Draft(game.revision + 1, note=draft.note))
        if game.key_of(board) in reply.client.boards_in_doubt:
            await showing.enqueue(reply.services, game, board)
    except Undelivered as error:
        if not error.refused:  # Half a move has no job of its own.
            await showing.enqueue(reply.services, game, board)
        raise
    except StorageError as error:
        # What the player did is stored, and its job will bring the board up to date.
        log.error("The database failed while showing game %s: %s", update.game.id, error)


async def answer_tap(reply: Reply, update: Update, draft: Draft | None = None) -> None:
    await answer(reply, update, draft, tapped=reply.interaction.message)


async def deliver(
    client: Client,
    game: Game,
    board: Board,
    *,
    tapped: discord.Message | None = None,
    afresh: bool = False,
    in_doubt: bool = True,
    only_to_ping: bool = False,
    calling: Sequence[int] = (),
) -> None:
    """Show a public game with no interaction to answer.

    It is `in_doubt` after whatever may have gone wrong, and then stray boards are looked for.
    It pings the members that it is `calling`, who need not have a seat.
    """
    via = Messenger(client)
    await _show(
        via,
        game,
        board,
        None,
        tapped,
        afresh=afresh,
        in_doubt=in_doubt,
        only_to_ping=only_to_ping,
        calling=calling,
    )
    if game.key_of(board) in client.boards_in_doubt:
        raise Undelivered("an earlier board is still live")


@asynccontextmanager
async def tapped_game(reply: Reply, game_id: str) -> AsyncIterator[Game]:
    """Return the game of a tapped board. If the board was out of date, says so and mends it."""
    game = await games.load(reply.services, game_id)
    reply.services.admit(game.urgency(reply.services.now()))
    board = game.board_of(reply.player.id, reply.channel_id)
    if any(each != board and each.channel_id == reply.channel_id for each in game.boards):
        raise Refusal(NOT_YOUR_GAME)  # Two strangers can be in one server.
    try:
        yield game
    except OutOfDate as refusal:
        await _mend(reply, game, board, partial(explain, refusal))
    except Refusal:
        # Where the bot cannot post unasked, any tap may be the first chance to tell of a turn.
        if game.pings_players and not reply.client.lock(game.key_of(board)).locked():
            with suppress(Undelivered):
                if game.is_behind(board) or await clocks.is_ping_owed(reply.services, game, board):
                    await answer_tap(reply, Update(game))
        raise


async def _mend(reply: Reply, game: Game, board: Board, why: Note) -> None:
    update = await round.carry_on(reply.services, game, prompted=False)
    if game.is_private:
        await answer(reply, update, Draft(game.revision, note=why))
    elif reply.here.is_token_only or board.is_token_only:
        # The token reaches the tapped board only if that is what it answers first.
        with suppress(Undelivered):
            await answer_tap(reply, update)
        await reply.private(why())
    else:
        with suppress(Undelivered):
            await reply.private(why())
        # Redrawing a board twice at once would only slow a busy bot further.
        is_being_drawn = reply.client.lock(game.key_of(board)).locked()
        if not (is_being_drawn and reply.tapped_id == board.message_id):
            with suppress(Undelivered):
                await deliver(reply.client, game, board, tapped=reply.interaction.message)


async def _show(
    via: Messenger,
    game: Game,
    board: Board,
    draft: Draft | None,
    tapped: discord.Message | None = None,
    *,
    afresh: bool = False,
    in_doubt: bool = False,
    only_to_ping: bool = False,
    calling: Sequence[int] = (),
) -> Game:
    """Return the game as it was shown, which may be later than the caller knew."""
    services, client, key = via.services, via.client, game.key_of(board)
    async with client.lock(key):
        if in_doubt:  # Not before, or the delivery that held the lock would seem to have failed.
            client.boards_in_doubt.add(key)
        game = await games.latest(services, game)
        board = game.board_for(board.side)
        if board.wants_thread:
            board, excuse = await threads.OPENERS[type(game)](via, game.seen_from(board), board)
            draft, afresh = Draft(game.revision, note=excuse), False
        place, recorded_id = places.of(via, game, board, tapped), board.message_id
        board = await place.tidy()
        game, viewed_at = game.with_board(board), services.now()
        if only_to_ping and not await clocks.is_ping_owed(services, game, board):
            return game
        urgency = game.urgency(viewed_at)
        while True:
            try:
                view, post = await _draw(via, game, board, draft, place.server_id, urgency)
                break
            except Superseded:  # It has had its wait, so the later position goes ahead.
                game = place.game = (await games.latest(services, game)).with_board(board)
                urgency = Urgency.CLOCK
        post, selected = replace(post, pings=calling), draft.selected if draft else None
        waited = showing.time_waited(game, viewed_at, services.now(), selected)
        # A board for this turn that was posted and never recorded has carried the ping.
        if view.owes_ping and (board.message_id == recorded_id or game.is_behind(board)):
            post = board_post.pinging_players(post, view, via.member_id)
        board = await place.show(post, afresh=afresh)
        waited = _round_trip(via, game, selected) if game.has_banks else waited
        has_pinged = view.owes_ping and (board.message_id != recorded_id or not post.pings)
        await showing.record_shown(
            services,
            view,
            board,
            waited,
            is_only_board=key not in client.boards_in_doubt,
            is_told=has_pinged or _is_at_the_board(via, game),
        )
        if services.now() < viewed_at:  # The machine's clock went back, so it shows too much time.
            await showing.enqueue(services, game, board)
    return game


async def _draw(
    via: Messenger, game: Game, board: Board, draft: Draft | None, server_id: int, urgency: Urgency
) -> tuple[BoardView, Post]:
    view = await showing.view(via.services, game, board)
    current = _current_draft(via.client, game, game.key_of(board), draft)
    with speaking(await languages.of_board(via, game, board)):
        footnote = await presenter_of(view.game).footnote(via.services, server_id)
        sketch = board_post.board(view, current, footnote)
        return view, await via.draw(sketch, urgency, game.reading)


def _is_at_the_board(via: Messenger, game: Game) -> bool:
    """Tell whether the player to move is at the board, and so needs no ping."""
    player = game.player_to_move
    is_asker = player is not None and player.id == via.member_id
    return is_asker and via.channel_id == game.board.channel_id


def _round_trip(via: Messenger, game: Game, selected: Square | None) -> timedelta:
    """Return how long a mover has waited for the next step of their turn, which a bank repays.
    It does so once for each step, or tapping to and fro would stop the clock.
    """
    step, repaid = (game.id, game.revision, selected is not None), via.client.repaid_steps
    if not (via.sent_at and _is_at_the_board(via, game)) or step in repaid:
        return timedelta()
    repaid[step] = True
    return via.services.now() - max(via.sent_at, game.changed_at)


def _current_draft(client: Client, game: Game, key: str, draft: Draft | None) -> Draft:
    """Half a move outlasts any redraw that its player did not ask for, such as a draw offer's."""
    kept = client.half_moves.pop((key, game.revision), None)
    if draft is None or draft.revision != game.revision:
        draft = Draft(game.revision, kept)
    if draft.selected:
        client.half_moves[key, game.revision] = draft.selected
    return draft
