"""Hint and Undo, /review and Replay."""

from contextlib import suppress

from discord import app_commands

from bot.chat.commands.in_game import MOST_CHOICES, Typed
from bot.chat.commands.playing import redraw, tapped_game
from bot.chat.delivery import access
from bot.chat.delivery.reply import Interaction, Reply
from bot.chat.post import Post
from bot.chat.posts import positions, suggestions
from bot.chat.posts import review as posts
from bot.chat.posts.board import Draft
from bot.chat.routing import Routes
from bot.model.errors import StorageError
from bot.model.game import Game
from bot.play import games, study
from bot.play.refusals import Refusal
from bot.play.services import Services
from bot.rules import Square, Ultimate

routes = Routes()

_GAMES_SEARCHED = 50


@routes.tap("hint")
async def hint(reply: Reply, game_id: str, revision: int) -> None:
    async with tapped_game(reply, game_id) as game:
        await reply.acknowledge()
        move = await study.hint(reply.services, game, reply.player.id, revision)
        # On a free move this opens the right board, so the hinted square is one tap away.
        is_free = isinstance(game.position, Ultimate) and len(game.position.lit_boards) > 1
        selected = move if is_free and isinstance(move, Square) else None
        await redraw(reply, game, Draft(revision, selected, move))


@routes.tap("undo")
async def undo(reply: Reply, game_id: str, revision: int) -> None:
    async with tapped_game(reply, game_id) as game:
        game = await study.undo(reply.services, game, reply.player.id, revision)
        await redraw(reply, game, Draft(game.revision, note="Your last move was taken back."))


@routes.command("review", "See what decided one of your finished games")
@app_commands.describe(match="Which game (default: your latest)")
async def review(reply: Reply, match: Typed | None = None) -> None:
    meant = await _games_meant(reply.services, reply.player.id, match or "")
    if not meant and match:
        raise Refusal("I don't know that game. Pick one from the list, or leave `match` out.")
    if not meant:
        raise Refusal("You have no finished game to review yet. Play one with `/ultimate`.")
    game, *_ = meant.values()
    await open_review(reply, game.id, game.revision)


@review.autocomplete("match")
async def finished_games(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    meant = {}
    with suppress(StorageError):
        meant = await _games_meant(interaction.client.services, interaction.user.id, typed)
    choices = [app_commands.Choice(name=name, value=game.id) for name, game in meant.items()]
    return choices[:MOST_CHOICES]


async def _games_meant(services: Services, player_id: int, typed: str) -> dict[str, Game]:
    """By name. The command opens the first, so it always agrees with the first suggestion."""
    if game := await study.find(services, typed.strip().casefold()):
        return {game.id: game}
    finished = await study.reviewable(services, player_id, _GAMES_SEARCHED)
    return suggestions.finished_games(finished, player_id, typed)


@routes.tap("review")
async def open_review(reply: Reply, game_id: str, _revision: int) -> None:
    game = await games.load(reply.services, game_id)
    await study.require_open_to(reply.services, game, reply.player.id)
    await reply.think()
    found = await study.review(reply.services, game, reply.player.id)
    await reply.private(await reply.services.workers.quick(lambda: posts.overview(game, found)))


@routes.tap("study")
async def turn_first_edition_to(reply: Reply, game_id: str, page: str, number: int) -> None:
    """The first release's buttons name no edition."""
    await turn_to(reply, game_id, 0, page, number)


@routes.tap("review-page")
async def turn_to(reply: Reply, game_id: str, edition: int, page: str, number: int) -> None:
    game = await games.load(reply.services, game_id)
    found = await study.review(reply.services, game, reply.player.id, edition)

    def draw() -> Post:
        if page == "moment" and 1 <= number <= len(found.moments):
            return posts.moment(game, found, number)
        if page not in ("chart", "moment") and 0 <= number < len(found.positions):
            return posts.step(game, found, number)
        return posts.overview(game, found)

    await reply.update(await reply.services.workers.quick(draw))


@routes.tap("replay")
async def replay(reply: Reply, game_id: str, _revision: int) -> None:
    """Public when a player asks for the first time. Otherwise private, to spare the channel."""
    services = reply.services
    game = await games.load(services, game_id)
    await study.require_open_to(services, game, reply.player.id)
    await reply.acknowledge()
    may_post = (
        game.side_of(reply.player.id)
        and not await study.is_secret(services, game)
        and access.member_may_post(reply)
    )
    async with study.turn_to_study(services, reply.player.id):
        post = await services.workers.slow(lambda: positions.replay(game))
    if may_post and await study.claim_replay(services, game):
        await reply.public(post)
    else:
        await reply.private(post)
