"""/daily, and sharing its result."""

from bot.chat.delivery import access, boards
from bot.chat.delivery.reply import Reply
from bot.chat.post import Button, Post, tap
from bot.chat.posts import results, standings, words
from bot.chat.routing import Routes
from bot.model.game import DIRECT_MESSAGES, Ending, Game
from bot.play import daily, games
from bot.play.refusals import Refusal
from bot.rules import Side, Ultimate
from bot.store import daily as stored

routes = Routes()


@routes.command("daily", "Play today's Daily: one attempt, the same game for everyone")
async def play_daily(reply: Reply) -> None:
    game = await daily.begin(reply.services, reply.server_id, reply.channel_id, reply.player)
    await boards.advance(reply, game)


@routes.tap("daily")
async def play_from_button(reply: Reply, _marker: str) -> None:
    game = await daily.begin(reply.services, reply.server_id, reply.channel_id, reply.player)
    await boards.advance(reply, game)


@routes.tap("share")
async def share(reply: Reply, game_id: str, _revision: int) -> None:
    services = reply.services
    async with reply.client.lock(game_id):
        game = await games.load(services, game_id)
        games.require_player(game, reply.player.id)
        if game.day is None or game.ending is None:
            raise Refusal("Only a finished Daily can be shared.")
        if not access.member_may_post(reply):
            raise Refusal("You can't post in this channel. Use `/daily` in one where you can.")
        entry = (reply.server_id, reply.player.id, game.day)
        was_shared = await stored.was_shared(services.db.reader, *entry)
        if was_shared:
            raise Refusal("You've already shared this result here.")
        if was_shared is None and reply.server_id != DIRECT_MESSAGES:
            raise Refusal(
                "This server was on another date's Daily, so that result isn't on its boards. "
                "Use `/daily` where you began it, and share it there."
            )
        points = words.counted(game.score or 0, "point")
        text = words.lines(
            f"**{words.game_title(game)}**",
            f"{words.name(reply.player)} {_deed(game)}: **{points}**",
            results.standing(await daily.report(services, game, reply.server_id), public=True),
        )
        review = Button("Review", tap("review", game.id, game.revision))
        await reply.public(
            Post(text, rows=[[standings.play_daily_button("Play the Daily"), review]])
        )
        async with services.db.transaction() as sql:
            await stored.set_shared(sql, *entry)


def _deed(game: Game) -> str:
    assert isinstance(game.position, Ultimate)
    if game.winner is Side.X:
        return f"won in {game.position.mark_count(Side.X)} marks"
    if game.winner is None:
        return "drew"
    if game.ending is Ending.PLAYED_OUT:
        return "lost"
    return "resigned" if game.ending is Ending.RESIGNED else "ran out of time"
