"""/tournament and its buttons."""

from datetime import timedelta

from discord import app_commands

from bot.chat import options, taps
from bot.chat.delivery import access, threads
from bot.chat.delivery.access import WordedRefusal
from bot.chat.delivery.calls import unless_refused
from bot.chat.delivery.reply import Reply
from bot.chat.posts import tournaments as posts
from bot.chat.routing import Routes
from bot.chat.starting import chosen_position
from bot.model import limits
from bot.model.clock import Pace
from bot.model.modes import Pairing
from bot.model.tournament import Tournament
from bot.play import games, tournaments
from bot.text import commands
from bot.text import tournaments as text
from bot.text.language import speaking

routes = Routes()
group = routes.server_group("tournament", commands.TOURNAMENT)

_A_WEEK_OF_MINUTES = 7 * 24 * 60
_PACES = {pace: commands.PACES[pace] for pace in (Pace.BLITZ, Pace.LIVE, Pace.HOUR)}


@routes.command(
    "create",
    commands.TOURNAMENT_CREATE,
    group,
    game=commands.WHICH_GAME,
    size=commands.SIZE,
    pace=commands.TOURNAMENT_PACE,
    minutes=commands.TOURNAMENT_MINUTES,
    wait=commands.TOURNAMENT_WAIT,
    name=commands.TOURNAMENT_NAME,
)
@app_commands.choices(game=options.GAMES, pace=options.choices(_PACES))
async def create(
    reply: Reply,
    game: str | None = None,
    size: options.Size | None = None,
    pace: str = "blitz",
    minutes: app_commands.Range[int, 15, _A_WEEK_OF_MINUTES] = 60,
    wait: app_commands.Range[int, 0, _A_WEEK_OF_MINUTES] = 10,
    name: app_commands.Range[str, 1, limits.LONGEST_TOURNAMENT_NAME] | None = None,
) -> None:
    access.require_manager(reply)
    access.require_membership(reply)
    await access.require_to_play(reply)
    board, note = await threads.board_for_new_game(reply)
    services = reply.services
    tournament = await tournaments.create(
        services,
        board,
        name or "",
        chosen_position(game, size).variant,
        Pace(pace),
        timedelta(minutes=wait),
        timedelta(minutes=minutes),
    )
    async with reply.client.lock(tournament.id):
        shown = await tournaments.view(services, tournament.id)
        with speaking(await reply.public_language()):
            post = posts.standings(shown)
        message_id = await reply.public(post)
        await tournaments.record_posting(services, tournament.id, message_id)
    if note:
        await reply.private(note())


@routes.command("standings", commands.TOURNAMENT_STANDINGS, group)
async def standings(reply: Reply) -> None:
    access.require_server(reply)
    tournament = await tournaments.worth_showing_in(reply.services, reply.server_id)
    if not await _may_see(reply, tournament):
        raise WordedRefusal(text.HIDDEN())
    await _show(reply, tournament.id)


@routes.command("cancel", commands.TOURNAMENT_CANCEL, group)
async def cancel(reply: Reply) -> None:
    access.require_manager(reply)
    if not await tournaments.cancel_in(reply.services, reply.server_id, tell_entrants=True):
        raise WordedRefusal(text.NONE_RUNNING())
    await reply.private(text.CANCELLED())


@routes.tap(taps.Join)
async def join(reply: Reply, tap: taps.Join) -> None:
    await tournaments.join(reply.services, tap.tournament_id, reply.player)
    await _show(reply, tap.tournament_id, note=text.JOINED())


@routes.tap(taps.Leave)
async def leave(reply: Reply, tap: taps.Leave) -> None:
    await tournaments.leave(reply.services, tap.tournament_id, reply.player.id)
    await _show(reply, tap.tournament_id, note=text.LEFT())


@routes.tap(taps.TurnStandings)
async def turn_page(reply: Reply, tap: taps.TurnStandings) -> None:
    await _show(reply, tap.tournament_id, tap.number)


@routes.tap(taps.ShowFromPodium, taps.ShowFromCancellation)
async def show_from_closing(reply: Reply, tap: taps.TournamentTap) -> None:
    await _show(reply, tap.tournament_id)


@routes.tap(taps.ShowGamesTournament)
async def show_from_board(reply: Reply, tap: taps.ShowGamesTournament) -> None:
    await _show(reply, await _tournament_of(reply, tap))


@routes.tap(taps.LeaveGamesTournament)
async def leave_from_board(reply: Reply, tap: taps.LeaveGamesTournament) -> None:
    await leave(reply, taps.Leave(await _tournament_of(reply, tap)))


async def _tournament_of(reply: Reply, tap: taps.BoardTap) -> str:
    return games.require_mode(await games.load(reply.services, tap.game_id), Pairing).tournament_id


async def _may_see(reply: Reply, tournament: Tournament) -> bool:
    """Asking Discord takes calls, so it is only done from outside the tournament's channel."""
    if _is_here(reply, tournament):
        return True
    channel = await unless_refused(reply.client.fetch_channel(tournament.channel_id))
    if channel is None:  # It is deleted or hidden from the bot, so only its entrants are sure.
        shown = await tournaments.view(reply.services, tournament.id)
        return shown.row_of(reply.player.id) is not None
    return await access.can_see(reply, reply.player.id, channel)


def _is_here(reply: Reply, tournament: Tournament) -> bool:
    parent_id = getattr(reply.interaction.channel, "parent_id", None)
    return tournament.channel_id in (reply.channel_id, parent_id)


async def _show(reply: Reply, tournament_id: str, number: int = 0, note: str = "") -> None:
    shown, viewer_id = await tournaments.view(reply.services, tournament_id), reply.player.id
    # From another channel, they may not be able to see where the games are.
    may_join = _is_here(reply, shown.tournament) or shown.row_of(viewer_id) is not None
    await reply.update(posts.own_copy(shown, viewer_id, number, note, may_join=may_join))
