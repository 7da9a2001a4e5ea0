"""Handles /move, /board and /resign, which act on the caller's game in this channel."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import singledispatch

from bot.chat import options
from bot.chat.board import post as board_post
from bot.chat.board import results, titles
from bot.chat.board.draft import Draft
from bot.chat.board.presenter import presenter_of
from bot.chat.board.words import in_words
from bot.chat.delivery import boards, languages
from bot.chat.delivery.reply import Interaction, Reply
from bot.chat.delivery.requests import Undelivered
from bot.chat.routing import Routes
from bot.chat.taps import Cancel, Resign
from bot.chat.words import explain
from bot.features.playing import posts, taps, wording
from bot.features.playing.play import TypedMove
from bot.game import games, round
from bot.game.model import limits
from bot.game.model.game import Game
from bot.game.model.limits import Ration
from bot.game.model.refusals import Refusal
from bot.game.model.urgency import Urgency
from bot.game.showing import view
from bot.language import N_, speaking
from bot.language.markup import channel, lines
from bot.rules.typed import in_latin
from bot.storage.writer import StorageError

routes, for_anyone = Routes(Urgency.CLOCK), Routes(Urgency.CLOCK, serves_the_banned=True)
_MOST_OBJECTIONS = 3


@routes.command(
    "move",
    N_("Move by coordinate, like e5 or a1 c3"),
    at=N_("A square like e5, or two for a quantum mark, like a1 c3"),
)
async def move(reply: Reply, at: options.Typed) -> None:
    here, player_id = await _require_games_here(reply), reply.player.id
    typed, now = TypedMove(at, player_id, reply.client.half_moves), reply.services.now()
    here = typed.in_question(here, now)
    if len(here) == 1 and not here[0].is_set_aside(now):
        await play(here[0], reply, str(typed.read_in(here[0])))
        return
    moves = {
        game.id: taps.MoveInChosenGame(game.id, game.revision, str(meant))
        for game in here
        if (meant := typed.meaning_in(game))
    }
    if not moves:
        objections = typed.objections(here)[:_MOST_OBJECTIONS]
        told = (
            f"**{titles.own_game(game, player_id)}**: {explain(why)}" for game, why in objections
        )
        raise Refusal(lines(*told))
    await reply.private(posts.which(here, player_id, lambda game: moves.get(game.id)))


@routes.tap(taps.MoveInChosenGame)
async def move_in_chosen_game(reply: Reply, tap: taps.MoveInChosenGame) -> None:
    await play(await games.load(reply.services, tap.game_id), reply, tap.move, tap.revision)


@move.autocomplete("at")
async def legal_moves(interaction: Interaction, typed: str) -> list[options.Choice]:
    reply = Reply(interaction)
    here = []
    with suppress(StorageError):
        here = await _games_here(reply)
    so_far = TypedMove(typed.strip(), reply.player.id, reply.client.half_moves)
    with speaking(await languages.of_asker(interaction)):
        offered = _suggested_moves(here, so_far)[: options.MOST_CHOICES]
    return [options.Choice(name=each, value=each) for each in offered]


@routes.command(
    "board",
    N_("Show your game again, as a picture or in words"),
    text=N_("Describe the position in words, just for you"),
)
async def board(reply: Reply, text: bool = False) -> None:
    here, form = await _games_here(reply), "words" if text else "picture"
    if all(game.is_set_aside(reply.services.now()) for game in here):
        watched = await games.to_watch_in(reply.services, reply.here, reply.player.id)
        here = [watched] if watched else here or await _require_games_here(reply)
    if len(here) == 1:
        await _show(reply, here[0].id, form)
    else:
        await reply.private(
            posts.which(here, reply.player.id, lambda game: taps.ShowChosenGame(game.id, form))
        )


@routes.tap(taps.ShowChosenGame)
async def show_chosen_game(reply: Reply, tap: taps.ShowChosenGame) -> None:
    await _show(reply, tap.game_id, tap.form)


@routes.tap(taps.ShowFromOldPing)
async def show_from_old_ping(reply: Reply, tap: taps.ShowFromOldPing) -> None:
    await _show(reply, tap.game_id, "picture")


@routes.command("resign", N_("Give up your game in this channel"))
async def resign(reply: Reply) -> None:
    here = await _require_games_here(reply)
    here = [game for game in here if game.side_of(reply.player.id)] or here
    if len(here) == 1:
        await ask_to_resign(here[0], reply)
    else:
        await reply.private(
            posts.which(here, reply.player.id, lambda game: taps.ResignChosenGame(game.id))
        )


@routes.tap(taps.ResignChosenGame)
async def resign_chosen_game(reply: Reply, tap: taps.ResignChosenGame) -> None:
    await ask_to_resign(await games.load(reply.services, tap.game_id), reply)


@routes.tap(Resign)
async def resign_from_board(reply: Reply, tap: Resign) -> None:
    async with boards.tapped_game(reply, tap.game_id) as game:
        reply.keep_tapped()
        await ask_to_resign(game, reply)


@routes.tap(taps.ConfirmResignation)
async def confirm_resignation(reply: Reply, tap: taps.ConfirmResignation) -> None:
    await _give_up(reply, await games.load(reply.services, tap.game_id))


@routes.tap(taps.ConfirmAbort)
async def confirm_abort(reply: Reply, tap: taps.ConfirmAbort) -> None:
    game = await games.load(reply.services, tap.game_id)
    game.require_playing(reply.player.id)
    if game.would_abort:
        await _give_up(reply, game)
    else:  # The opponent has moved since the question, so now it would be a loss.
        await reply.update(posts.confirm_resignation(game, reply.player.id))


@for_anyone.tap(Cancel)
async def cancel(reply: Reply, _tap: Cancel) -> None:
    await reply.update(wording.CANCELLED())


@singledispatch
async def play(game: Game, reply: Reply, typed: str, revision: int | None = None) -> None:
    """Take a typed move. A mode may register its own way to do this, and the next."""
    reply.services.admit(game.urgency(reply.services.now()))
    update = await round.move(reply.services, game, reply.player.id, typed, revision, reply.sent_at)
    await _dismiss_question(reply, game, wording.PLAYED())
    await boards.answer(reply, update, afresh=True)


@singledispatch
async def ask_to_resign(game: Game, reply: Reply) -> None:
    game.require_playing(reply.player.id)
    await reply.update(posts.confirm_resignation(game, reply.player.id))


async def show_to_spectator(reply: Reply, game: Game) -> None:
    seen = await view(reply.services, game, game.board_of(reply.player.id, reply.channel_id))
    footnote = await presenter_of(seen.game).footnote(reply.services, reply.server_id)
    post = await reply.draw_privately(board_post.board(seen, Draft(game.revision), footnote))
    await reply.update(replace(post, rows=()))


async def _show(reply: Reply, game_id: str, form: str) -> None:
    services = reply.services
    game = await games.load(services, game_id)
    services.admit(game.urgency(services.now()) if game.side_of(reply.player.id) else Urgency.OTHER)
    game.require_visible(reply.player.id, reply.channel_id)
    board = game.board_of(reply.player.id, reply.channel_id)
    if form == "words":
        await reply.update(in_words(game.seen_from(board)))
    elif game.may_repost(reply.player.id):
        if not game.is_private:
            services.ration(reply.player.id, Ration.REPOSTED_BOARDS)
        await _dismiss_question(reply, game, wording.SHOWN())
        await boards.answer(reply, await round.carry_on(services, game), afresh=True)
    else:
        await show_to_spectator(reply, game)


async def _give_up(reply: Reply, game: Game) -> None:
    update = await round.resign(reply.services, game, reply.player.id)
    seen = update.game.seen_from(game.board_of(reply.player.id))
    await _dismiss_question(reply, game, results.verdict(seen))
    await boards.answer(reply, update)


async def _dismiss_question(reply: Reply, game: Game, answer: str) -> None:
    """A private board takes the question's place by itself."""
    if reply.tapped_is_private and not game.is_private:
        with suppress(Undelivered):
            await reply.update(answer)


async def _games_here(reply: Reply) -> list[Game]:
    playing = await games.open_for(reply.services, reply.player.id)
    own = [g for g in playing if g.board_of(reply.player.id).channel_id == reply.channel_id]
    return own + await games.open_to_all_in(reply.services, reply.here)


async def _require_games_here(reply: Reply) -> list[Game]:
    if here := await _games_here(reply):
        return here
    if elsewhere := await games.open_for(reply.services, reply.player.id):
        latest = max(elsewhere, key=lambda game: game.changed_at)
        raise Refusal(
            wording.ONLY_ELSEWHERE(channel=channel(latest.board_of(reply.player.id).channel_id))
        )
    raise Refusal(wording.NONE_HERE)


def _suggested_moves(here: Sequence[Game], move: TypedMove) -> list[str]:
    """Return what was typed, and then the legal moves that contain it."""
    typed, player_id = move.text, move.player_id
    if len(typed) > limits.LONGEST_INPUT:
        return []
    # With several games, a move written out for one could mean something else in another.
    meant = move.meaning_in(here[0]) if len(here) == 1 else None
    offered = [str(meant or typed)] if typed else []
    fragments = re.findall(r"[a-z][0-9]?|[0-9]", in_latin(typed))
    for game in here:
        if game.is_turn_of(player_id):
            written = map(str, game.position.legal_moves)
            offered += [each for each in written if all(part in each for part in fragments)]
    return list(dict.fromkeys(offered))
