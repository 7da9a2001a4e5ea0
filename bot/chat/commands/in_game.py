"""/move, /board and /resign, which act on the caller's game in this channel."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from discord import ButtonStyle, app_commands

from bot.chat.commands.playing import tapped_game
from bot.chat.delivery import boards
from bot.chat.delivery.calls import Undelivered
from bot.chat.delivery.reply import Interaction, Reply
from bot.chat.post import Button, Post, in_rows, tap
from bot.chat.posts import board as posts
from bot.chat.posts import positions, results, suggestions, words
from bot.chat.posts.board import game_tap
from bot.chat.routing import Routes
from bot.model.errors import StorageError
from bot.model.game import Game, Kind
from bot.pictures import move_number
from bot.play import changes, games, limits, typed_moves
from bot.play.refusals import Refusal
from bot.rules import MoveError
from bot.store import games as stored_games
from bot.text.moves import explain

routes = Routes()

Typed = app_commands.Range[str, 1, limits.LONGEST_INPUT]
HOW_TO_START = "Start one with `/ultimate`, `/quantum`, `/daily` or `/challenge`."
MOST_CHOICES = 25
_LONGEST_LABEL = 80
_MOST_OBJECTIONS = 3
_GAMES_SEARCHED_FOR_A_SPECTATOR = 20


@routes.command("move", "Move by coordinate, like e5 or a1 c3")
@app_commands.describe(at="A square like e5, or two for a quantum mark, like a1 c3")
async def move(reply: Reply, at: Typed) -> None:
    here = await _require_games_here(reply)
    if len(here) == 1:
        await _play(reply, await games.load(reply.services, here[0].id), at)
        return
    moves = {game.id: typed_moves.reading(game, reply.player.id, at) for game in here}
    if not any(moves.values()):
        objections = typed_moves.objections(here, reply.player.id, at)[:_MOST_OBJECTIONS]
        told = (
            f"**{words.own_game(game, reply.player.id)}**: {_explain(why)}"
            for game, why in objections
        )
        raise Refusal(words.lines(*told))
    await _ask_which(
        reply, here, lambda game: moves[game.id] and game_tap("typed", game, moves[game.id])
    )


@routes.tap("typed")
async def move_in_chosen_game(reply: Reply, game_id: str, revision: int, at: str) -> None:
    await _play(reply, await games.load(reply.services, game_id), at, revision)


@move.autocomplete("at")
async def legal_moves(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    reply = Reply(interaction)
    here = []
    with suppress(StorageError):
        here = await _games_here(reply)
    offered = suggestions.moves(here, reply.player.id, typed)[:MOST_CHOICES]
    return [app_commands.Choice(name=each, value=each) for each in offered]


@routes.command("board", "Show your game again, as a picture or in words")
@app_commands.describe(text="Describe the position in words, just for you")
async def board(reply: Reply, text: bool = False) -> None:
    here = (
        await _games_here(reply) or await _game_to_watch(reply) or await _require_games_here(reply)
    )
    if len(here) == 1:
        await show_game(reply, here[0].id, "words" if text else "picture")
    else:
        await _ask_which(
            reply, here, lambda game: tap("board", game.id, "words" if text else "picture")
        )


@routes.tap("board")
async def show_game(reply: Reply, game_id: str, form: str) -> None:
    game = await games.load(reply.services, game_id)
    if game.kind is Kind.DAILY:
        games.require_player(game, reply.player.id)
    if form == "words":
        await reply.update(await reply.services.workers.quick(lambda: positions.text_board(game)))
    elif game.side_of(reply.player.id) and not game.ending:
        await _dismiss_question(reply, game, "Here it is.")
        await boards.advance(reply, game, afresh=True)
    else:
        post = await posts.board(reply.services, game, reply.server_id)
        await reply.update(replace(post, rows=()))


@routes.tap("reminded")
async def show_game_from_reminder(reply: Reply, game_id: str, _marker: str) -> None:
    await show_game(reply, game_id, "picture")


@routes.command("resign", "Give up your game in this channel")
async def resign(reply: Reply) -> None:
    here = await _require_games_here(reply)
    if len(here) == 1:
        await reply.private(_confirmation(here[0], reply.player.id))
    else:
        await _ask_which(reply, here, lambda game: tap("quit", game.id))


@routes.tap("quit")
async def resign_chosen_game(reply: Reply, game_id: str) -> None:
    await reply.update(_confirmation(await games.load(reply.services, game_id), reply.player.id))


@routes.tap("resign")
async def resign_from_board(reply: Reply, game_id: str, _revision: int) -> None:
    async with tapped_game(reply, game_id) as game:
        await reply.private(_confirmation(game, reply.player.id))


@routes.tap("resigned")
async def confirm_resignation(reply: Reply, game_id: str) -> None:
    await _give_up(reply, await games.load(reply.services, game_id))


@routes.tap("abort")
async def confirm_abort(reply: Reply, game_id: str) -> None:
    game = await games.load(reply.services, game_id)
    if changes.both_have_moved(game):  # Since the question, so now it would be a loss.
        await reply.update(_confirmation(game, reply.player.id))
    else:
        await _give_up(reply, game)


async def _give_up(reply: Reply, game: Game) -> None:
    game = await games.resign(reply.services, game, reply.player.id)
    await _dismiss_question(reply, game, results.verdict(game))
    await boards.advance(reply, game)


@routes.tap("cancel")
async def cancel(reply: Reply) -> None:
    await reply.update("Nothing has changed.")


def confirm_or_cancel(confirming_tap: str) -> list[Button]:
    return [Button("Confirm", confirming_tap, ButtonStyle.danger), Button("Cancel", tap("cancel"))]


def _confirmation(game: Game, player_id: int) -> Post:
    games.require_playing(game, player_id)
    action = "resigned"
    cost = "It was assisted, so it won't be recorded." if game.assisted else "It counts as a loss."
    if game.kind is Kind.DAILY:
        cost = "It scores 0 and ends your streak, and there is no second attempt."
    elif game.kind is Kind.MATCH and not changes.both_have_moved(game):
        action = "abort"
        cost = "One side hasn't moved yet, so it will be aborted and count for nothing."
    question = f"Resign **{words.own_game(game, player_id)}**? {cost}"
    return Post(question, rows=[confirm_or_cancel(tap(action, game.id))])


def _explain(error: Refusal | MoveError) -> str:
    return explain(error) if isinstance(error, MoveError) else str(error)


async def _play(reply: Reply, game: Game, typed: str, revision: int | None = None) -> None:
    game = await games.move(reply.services, game, reply.player.id, typed, revision)
    await _dismiss_question(reply, game, "Played.")
    await boards.advance(reply, game, afresh=True)


async def _dismiss_question(reply: Reply, game: Game, answer: str) -> None:
    """A Daily's board is private too, so it takes the question's place by itself."""
    if reply.tapped_is_private and game.kind is not Kind.DAILY:
        with suppress(Undelivered):
            await reply.update(answer)


async def _ask_which(reply: Reply, here: list[Game], tap_for: Callable[[Game], str | None]) -> None:
    buttons = []
    for number, game in enumerate(here, 1):
        moves = words.counted(move_number(game.position), "move")
        name = words.own_game(game, reply.player.id, bare=True)
        label = words.clipped(f"{number}. {name}, {moves}", _LONGEST_LABEL)
        chosen = tap_for(game)
        buttons.append(Button(label, chosen or tap("cancel", number), disabled=not chosen))
    rows = in_rows(buttons, 1) if len(buttons) <= 5 else in_rows(buttons)
    await reply.private(Post(f"You have {len(here)} games here. Which one?", rows=rows))


async def _games_here(reply: Reply) -> list[Game]:
    playing = await games.open_for(reply.services, reply.player.id)
    return [game for game in playing if game.place.channel_id == reply.channel_id]


async def _require_games_here(reply: Reply) -> list[Game]:
    if here := await _games_here(reply):
        return here
    elsewhere = await games.open_for(reply.services, reply.player.id)
    advice = HOW_TO_START
    if elsewhere:
        latest = max(elsewhere, key=lambda game: game.changed_at)
        advice = f"Your latest is in <#{latest.place.channel_id}>, and `/games` lists them all."
    raise Refusal(f"You have no game going in this channel. {advice}")


async def _game_to_watch(reply: Reply) -> list[Game]:
    """The newest game being played here, or in a game's own thread, the last one played."""
    latest = await stored_games.latest_in(
        reply.services.db.reader, reply.channel_id, _GAMES_SEARCHED_FOR_A_SPECTATOR
    )
    playing = [game for game in latest if not game.ending]
    return (playing or [game for game in latest if game.place.has_thread])[:1]
