"""Handles /tournament and its buttons."""

from datetime import timedelta

from discord import app_commands

from bot.chat import options
from bot.chat.delivery import access, threads
from bot.chat.delivery.reply import Reply
from bot.chat.delivery.requests import unless_refused
from bot.chat.options import chosen_position
from bot.chat.routing import Routes
from bot.chat.taps import BoardTap
from bot.features.matches.commands.challenges import PACES
from bot.features.tournaments import posts, refusals, taps, wording
from bot.features.tournaments.model import tournament
from bot.features.tournaments.model.pairing import Pairing
from bot.features.tournaments.model.tournament import Tournament
from bot.features.tournaments.play import tournaments
from bot.game import games
from bot.game.model.clock import Pace
from bot.game.model.refusals import Refusal
from bot.language import N_, speaking

routes = Routes()
group = routes.server_group(
    "tournament", N_("An arena that members can join and leave at any time")
)

_A_WEEK_OF_MINUTES = 7 * 24 * 60
_PACES = {pace: PACES[pace] for pace in (Pace.BLITZ, Pace.LIVE, Pace.HOUR)}


@routes.command(
    "create",
    N_("Start a tournament in this channel. Needs Manage Server"),
    group,
    game=options.WHICH_GAME,
    size=options.SIZE,
    pace=N_("The time for each move (default: blitz)"),
    minutes=N_("How long it lasts, from 15 to 10080 (default: 60)"),
    wait=N_("Minutes until it starts (default: 10)"),
    name=N_("What to call it"),
)
@app_commands.choices(game=options.GAMES, pace=options.choices(_PACES))
async def create(
    reply: Reply,
    game: str | None = None,
    size: options.Size | None = None,
    pace: str = "blitz",
    minutes: app_commands.Range[int, 15, _A_WEEK_OF_MINUTES] = 60,
    wait: app_commands.Range[int, 0, _A_WEEK_OF_MINUTES] = 10,
    name: app_commands.Range[str, 1, tournament.LONGEST_TOURNAMENT_NAME] | None = None,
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


@routes.command("standings", N_("See the running tournament, or else the last one played"), group)
async def standings(reply: Reply) -> None:
    access.require_server(reply)
    tournament = await tournaments.worth_showing_in(reply.services, reply.server_id)
    if not await _may_see(reply, tournament):
        raise Refusal(refusals.HIDDEN)
    await _show(reply, tournament.id)


@routes.command(
    "cancel", N_("End the running tournament with no winner. Needs Manage Server"), group
)
async def cancel(reply: Reply) -> None:
    access.require_manager(reply)
    if not await tournaments.cancel_in(reply.services, reply.server_id, tell_entrants=True):
        raise Refusal(refusals.NONE_RUNNING)
    await reply.private(wording.CANCELLED())


@routes.tap(taps.Join)
async def join(reply: Reply, tap: taps.Join) -> None:
    await tournaments.join(reply.services, tap.tournament_id, reply.player)
    await _show(reply, tap.tournament_id, note=wording.JOINED())


@routes.tap(taps.Leave)
async def leave(reply: Reply, tap: taps.Leave) -> None:
    await tournaments.leave(reply.services, tap.tournament_id, reply.player.id)
    await _show(reply, tap.tournament_id, note=wording.LEFT())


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


async def _tournament_of(reply: Reply, tap: BoardTap) -> str:
    return games.require_mode(await games.load(reply.services, tap.game_id), Pairing).tournament_id


async def _may_see(reply: Reply, tournament: Tournament) -> bool:
    """Asking Discord takes requests, so it is only done from outside the tournament's channel."""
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
