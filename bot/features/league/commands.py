"""Handles /leaderboard and its buttons."""

import datetime

from discord import app_commands

from bot.chat import options
from bot.chat.delivery import access
from bot.chat.delivery.reply import Reply
from bot.chat.post import Post
from bot.chat.routing import Routes
from bot.chat.taps import Family
from bot.features.league import posts, taps
from bot.features.league.model.periods import TypedDate
from bot.features.league.model.standings import Ranking
from bot.features.league.play import leaderboards
from bot.features.league.wording.typed_dates import as_typed
from bot.game.model.limits import Ration
from bot.language import N_, NP_, current, speaking
from bot.rules.daily import MAIN_DAILY

BOARDS = {
    Ranking.TODAY: NP_("choice", "today"),
    Ranking.YESTERDAY: NP_("choice", "yesterday"),
    Ranking.WEEK: NP_("choice", "week"),
    Ranking.LAST_WEEK: NP_("choice", "last-week"),
    Ranking.MONTH: NP_("choice", "month"),
    Ranking.LAST_MONTH: NP_("choice", "last-month"),
    Ranking.ALL_TIME: NP_("choice", "all-time"),
    Ranking.STREAKS: NP_("choice", "streaks"),
    Ranking.PUZZLES: NP_("choice", "puzzles"),
}
RATINGS_BY_GAME = {
    Ranking.ULTIMATE: NP_("choice, for the leaderboard of ratings", "ultimate"),
    Ranking.QUANTUM: NP_("choice, for the leaderboard of ratings", "quantum"),
}
routes = Routes()


@routes.command(
    "leaderboard",
    N_("This server's Daily scores, streaks and ratings"),
    board=N_("Which board (default: today)"),
    date=N_("Like 2027-01-31. Picks the day, week or month that holds it"),
    game=N_("Which game's Daily or puzzles (default: ultimate)"),
    private=N_("True shows it only to you"),
)
@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
@app_commands.allowed_installs(guilds=True, users=False)
@app_commands.choices(board=options.choices(BOARDS | RATINGS_BY_GAME), game=options.GAMES)
async def leaderboard(
    reply: Reply,
    board: str | None = None,
    date: options.Typed | None = None,
    game: str = MAIN_DAILY,
    private: bool = False,
) -> None:
    access.require_server(reply)
    chosen = Ranking(board) if board else None
    typed = typed_date(reply, date) if date else None
    ranking, day = await leaderboards.choose(reply.services, reply.server_id, chosen, typed)
    if not private:
        reply.services.ration(reply.player.id, Ration.EXTRAS)
    post = await _page(reply, game, ranking, 0, day, is_public=not private)
    await (reply.private(post) if private else reply.public(post))


@routes.tap(taps.TurnLeaderboard)
async def turn_page(reply: Reply, tap: taps.TurnLeaderboard) -> None:
    await turn_table(reply, taps.TurnTable(Family(MAIN_DAILY), day="", **vars(tap)))


@routes.tap(taps.TurnPastLeaderboard)
async def turn_past_page(reply: Reply, tap: taps.TurnPastLeaderboard) -> None:
    await turn_table(reply, taps.TurnTable(Family(MAIN_DAILY), **vars(tap)))


@routes.tap(taps.TurnTable)
async def turn_table(reply: Reply, tap: taps.TurnTable) -> None:
    """Anyone but the caller gets a private copy, with their own row."""
    day = datetime.date.fromisoformat(tap.day) if tap.day else None
    is_public = tap.owner_id == reply.player.id and not reply.tapped_is_private
    post = await _page(reply, tap.family, tap.ranking, tap.number, day, is_public=is_public)
    if is_public and reply.tapped_id:
        await reply.edit(reply.channel_id, reply.tapped_id, post)
    else:
        await reply.update(post)


def typed_date(reply: Reply, typed: str) -> TypedDate:
    return as_typed(typed, reply.interaction.locale.value)


async def _page(
    reply: Reply,
    family: str,
    ranking: Ranking,
    number: int,
    day: datetime.date | None,
    *,
    is_public: bool,
) -> Post:
    viewer_id = reply.player.id
    shown = await leaderboards.read(
        reply.services, reply.server_id, ranking, number, viewer_id, day, family
    )
    with speaking(await reply.public_language() if is_public else current()):
        return posts.leaderboard(shown, viewer_id)
