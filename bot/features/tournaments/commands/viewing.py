"""Shows a member tournaments, their tables and their games, as far as they may see them."""

from collections.abc import Sequence
from contextlib import suppress

from bot.chat import options
from bot.chat.delivery import access, languages
from bot.chat.delivery.reply import Interaction, Reply
from bot.chat.delivery.requests import unless_refused
from bot.chat.routing import Routes
from bot.chat.taps import BoardTap
from bot.features.playing.commands.in_game import show_to_spectator
from bot.features.tournaments import refusals, taps
from bot.features.tournaments.commands.group import group
from bot.features.tournaments.model.pairing import Pairing
from bot.features.tournaments.model.tournament import (
    Tournament,
)
from bot.features.tournaments.play import views
from bot.features.tournaments.posts import calendar, standings
from bot.features.tournaments.wording import labels
from bot.game import games
from bot.game.model.refusals import Refusal
from bot.language import N_, speaking
from bot.language.markup import for_matching, one_line
from bot.storage.writer import StorageError

routes = Routes()

WHICH = N_("Which one, by its name")


@routes.command(
    "standings", N_("See the running tournament, or else the last one played"), group, name=WHICH
)
async def show_standings(reply: Reply, name: options.Typed | None = None) -> None:
    access.require_server(reply)
    usual = await views.worth_showing_in(reply.services, reply.server_id, reply.channel_id)
    if not name and await _may_see(reply, usual):
        found = [usual]
    elif name:
        found = require_named(await _visible(reply), name)
    elif not (found := await _visible(reply)):
        raise Refusal(refusals.HIDDEN)
    await show(reply, next((each for each in found if each.has_begun), found[0]).id)


@show_standings.autocomplete("name")
async def _tournaments_here(interaction: Interaction, typed: str) -> list[options.Choice]:
    """Asking Discord about other channels at each letter would be too slow."""
    reply, found = Reply(interaction), []
    with suppress(StorageError):
        found = await views.listed(reply.services, reply.server_id, _here(reply), reply.player.id)
    return await suggested(interaction, found, typed)


@routes.command("list", N_("List the tournaments to come, and past ones"), group)
async def list_tournaments(reply: Reply) -> None:
    await turn_calendar(reply, taps.TurnCalendar(0))


@routes.tap(taps.TurnCalendar)
async def turn_calendar(reply: Reply, tap: taps.TurnCalendar) -> None:
    access.require_server(reply)
    found, for_manager = await _visible(reply), access.asker_manages(reply)
    await reply.update(calendar.page(found, tap.number, for_manager=for_manager))


@routes.tap(taps.OpenTable)
async def open_table(reply: Reply, tap: taps.OpenTable) -> None:
    reply.keep_tapped()
    await show(reply, tap.tournament_id)


@routes.tap(taps.TurnStandings)
async def turn_page(reply: Reply, tap: taps.TurnStandings) -> None:
    await show(reply, tap.tournament_id, tap.number if reply.tapped_is_private else None)


@routes.tap(
    *(taps.ShowFromCall, taps.ShowFromStart, taps.ShowFromWithdrawal),
    *(taps.ShowFromPodium, taps.ShowFromCancellation),
)
async def show_from_news(reply: Reply, tap: taps.TournamentTap) -> None:
    await show(reply, tap.tournament_id)


@routes.tap(taps.ShowGamesTournament)
async def show_from_board(reply: Reply, tap: taps.ShowGamesTournament) -> None:
    await show(reply, await tournament_of(reply, tap))


@routes.tap(taps.Watch)
async def watch(reply: Reply, tap: taps.Watch) -> None:
    if not (top := (await views.view(reply.services, tap.tournament_id)).top_games):
        raise Refusal(refusals.NOTHING_TO_WATCH)
    game = await games.load(reply.services, top[0].id)
    game.require_visible(reply.player.id, reply.channel_id)
    await show_to_spectator(reply, game)


async def show(reply: Reply, tournament_id: str, number: int | None = None, note: str = "") -> None:
    shown, viewer_id = await views.view(reply.services, tournament_id), reply.player.id
    # From another channel, they may not be able to see where the games are.
    may_join = shown.tournament.channel_id in _here(reply) or shown.row_of(viewer_id) is not None
    sketch = standings.own_copy(shown, viewer_id, number, note, may_join=may_join)
    await reply.update(await reply.draw_privately(sketch))


async def tournament_of(reply: Reply, tap: BoardTap) -> str:
    return games.require_mode(await games.load(reply.services, tap.game_id), Pairing).tournament_id


async def suggested(
    interaction: Interaction, tournaments: Sequence[Tournament], typed: str
) -> list[options.Choice]:
    with speaking(await languages.of_asker(interaction)):
        found = _named(tournaments, typed)[: options.MOST_CHOICES]
        return [options.Choice(name=labels.as_a_choice(each), value=each.id) for each in found]


def require_named(tournaments: Sequence[Tournament], typed: str) -> list[Tournament]:
    if not (found := _named(tournaments, typed)):
        raise Refusal(refusals.NONE_OF_THAT_NAME)
    return found


def _named(tournaments: Sequence[Tournament], typed: str) -> list[Tournament]:
    """Return those that have just that name, or else those whose name or date holds it."""

    def plain(text: str) -> str:
        return for_matching(one_line(text))

    wanted = plain(typed)
    exact = [each for each in tournaments if wanted and wanted in (each.id, plain(each.name))]
    return exact or [each for each in tournaments if wanted in plain(labels.as_a_choice(each))]


async def _visible(reply: Reply) -> list[Tournament]:
    channel_ids = await views.channels_listed(reply.services, reply.server_id)
    seen = [each for each in channel_ids if await _may_see_channel(reply, each)]
    return await views.listed(reply.services, reply.server_id, seen, reply.player.id)


async def _may_see(reply: Reply, tournament: Tournament) -> bool:
    if (answer := await _may_see_channel(reply, tournament.channel_id)) is not None:
        return answer
    return (await views.view(reply.services, tournament.id)).row_of(reply.player.id) is not None


async def _may_see_channel(reply: Reply, channel_id: int) -> bool | None:
    """Return None if it is deleted or hidden from the bot, when only its entrants are sure."""
    if channel_id in _here(reply):
        return True
    channel = await unless_refused(reply.client.fetch_channel(channel_id))
    return await access.can_see(reply, reply.player.id, channel) if channel else None


def _here(reply: Reply) -> list[int]:
    return [reply.channel_id, getattr(reply.interaction.channel, "parent_id", None) or 0]
