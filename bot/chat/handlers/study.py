"""Hint and Undo, /review and Replay."""

from contextlib import suppress

from discord import app_commands

from bot.chat.delivery import access
from bot.chat.delivery.reply import Interaction, Reply
from bot.chat.handlers.in_game import MOST_CHOICES, Typed, describe
from bot.chat.handlers.playing import redraw, tapped_game
from bot.chat.post import Post
from bot.chat.posts import results, words
from bot.chat.posts import review as posts
from bot.chat.posts.board import Draft
from bot.chat.routing import Routes
from bot.pictures import draw_replay
from bot.play import games, study
from bot.play.refusals import Refusal
from bot.rules import Square, Ultimate
from bot.store import games as stored_games
from bot.store.database import StorageError
from bot.store.game import Game

routes = Routes()

_GAMES_SEARCHED = 50
_LONGEST_CHOICE = 100


@routes.tap("hint")
async def hint(reply: Reply, game_id: str, revision: int) -> None:
    async with tapped_game(reply, game_id) as game:
        await reply.acknowledge()
        move = await study.hint(reply.club, game, reply.player.id, revision)
        # On a free move this opens the right board, so the hinted square is one tap away.
        is_free = isinstance(game.position, Ultimate) and len(game.position.lit_boards) > 1
        selected = move if is_free and isinstance(move, Square) else None
        await redraw(reply, game, Draft(revision, selected, move))


@routes.tap("undo")
async def undo(reply: Reply, game_id: str, revision: int) -> None:
    async with tapped_game(reply, game_id) as game:
        game = await study.undo(reply.club, game, reply.player.id, revision)
        await redraw(reply, game, Draft(game.revision, note="Your last move was taken back."))


@routes.command("review", "See what decided one of your finished games")
@app_commands.describe(match="Which game (default: your latest)")
async def review(reply: Reply, match: Typed | None = None) -> None:
    if match:
        game = await stored_games.get(reply.club.db.reader, match.strip())
        if game is None:
            raise Refusal("I don't know that game. Pick one from the list, or leave `match` out.")
    else:
        latest = await study.reviewable(reply.club, reply.player.id, 1)
        if not latest:
            raise Refusal("You have no finished game to review yet. Play one with `/ultimate`.")
        game = latest[0]
    await open_review(reply, game.id, game.revision)


@review.autocomplete("match")
async def finished_games(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    player_id = interaction.user.id
    choices = []
    with suppress(StorageError):
        for game in await study.reviewable(interaction.client.club, player_id, _GAMES_SEARCHED):
            name = _choice_name(game, player_id)
            if all(word in name.casefold() for word in typed.casefold().split()):
                choices.append(app_commands.Choice(name=name, value=game.id))
    return choices[:MOST_CHOICES]


@routes.tap("review")
async def open_review(reply: Reply, game_id: str, _revision: int) -> None:
    game = await games.load(reply.club, game_id)
    study.require_open_to(reply.club, game, reply.player.id)
    await reply.think()
    found = await study.review(reply.club, game, reply.player.id)
    await reply.private(await reply.club.workers.quick(lambda: posts.overview(game, found)))


@routes.tap("study")
async def turn_to(reply: Reply, game_id: str, page: str, number: int) -> None:
    game = await games.load(reply.club, game_id)
    found = await study.review(reply.club, game, reply.player.id)

    def draw() -> Post:
        if page == "moment" and 1 <= number <= len(found.moments):
            return posts.moment(game, found, number)
        if page not in ("chart", "moment") and 0 <= number < len(found.positions):
            return posts.step(game, found, number)
        return posts.overview(game, found)

    await reply.update(await reply.club.workers.quick(draw))


@routes.tap("replay")
async def replay(reply: Reply, game_id: str, _revision: int) -> None:
    """Public when a player asks for the first time. Otherwise private, to spare the channel."""
    club = reply.club
    game = await games.load(club, game_id)
    study.require_open_to(club, game, None)
    await reply.acknowledge()
    async with study.turn_to_study(club, reply.player.id):
        picture = await club.workers.slow(lambda: draw_replay(game.position))
    text = words.lines(
        f"**Replay** · {results.heading(game, public=True)}", f"```{game.position.record}```"
    )
    may_post = game.side_of(reply.player.id) and access.member_may_post(reply)
    if may_post and await study.claim_replay(club, game):
        await reply.public(Post(text, picture))
    else:
        await reply.private(Post(text, picture))


def _choice_name(game: Game, player_id: int) -> str:
    result = "won" if game.winner is game.side_of(player_id) else "lost" if game.winner else "drawn"
    if game.ending and not game.ending.has_result:
        result = game.ending
    ended = game.changed_at
    name = f"{ended.day} {ended:%b}, {result}: {describe(game, player_id, bare=True)}"
    return name[:_LONGEST_CHOICE]
