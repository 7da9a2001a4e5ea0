"""Lets a manager create a tournament, cancel it, or resume one that has paused itself."""

from contextlib import suppress
from datetime import datetime, timedelta

from discord import app_commands

from bot.chat import options
from bot.chat.delivery import access, languages, threads
from bot.chat.delivery.reply import Interaction, Reply
from bot.chat.options import chosen_position
from bot.chat.routing import Routes
from bot.features.matches.commands.challenges import PACES
from bot.features.tournaments import refusals, taps
from bot.features.tournaments.commands.group import group
from bot.features.tournaments.commands.viewing import WHICH, require_named, suggested
from bot.features.tournaments.model.round_robin import USUAL_LENGTHS
from bot.features.tournaments.model.tournament import LONGEST_TOURNAMENT_NAME, Format, Repeat
from bot.features.tournaments.model.typed_time import TypedTime
from bot.features.tournaments.play import scheduling, views
from bot.features.tournaments.play import starts as typed_starts
from bot.features.tournaments.posts import calendar, standings
from bot.features.tournaments.wording import news, typed_times
from bot.features.tournaments.wording.calendar import RESUMED
from bot.game import servers
from bot.game.model.clock import Pace
from bot.game.model.days import DAY, HOUR
from bot.game.model.limits import LONGEST_INPUT
from bot.game.model.refusals import Refusal
from bot.language import N_, NP_, speaking
from bot.language.markup import countdown
from bot.storage.writer import StorageError

routes = Routes()

_A_WEEK_OF_MINUTES = 7 * 24 * 60
_PACES = {pace: name for pace, name in PACES.items() if pace is not Pace.SLOW}
_FORMATS = {
    Format.ARENA: NP_("choice", "arena (come and go, and play as many games as fit)"),
    Format.LEAGUE: NP_("choice", "league (slow games, and everyone plays everyone)"),
}
_REPEATS = {
    Repeat.NEVER: NP_("choice", "never"),
    Repeat.DAILY: NP_("choice", "daily"),
    Repeat.WEEKLY: NP_("choice", "weekly"),
}
_USUAL = {Format.ARENA: (Pace.BLITZ, HOUR / 6), Format.LEAGUE: (Pace.DAY, DAY)}
"""Each has its pace, and the wait until it starts."""


@routes.command(
    "create",
    N_("Start a tournament in this channel. Needs Manage Server"),
    group,
    format=N_("An arena (default) or a league"),
    starts=N_("When, in this server's time zone, like: Friday 19:00"),
    repeat=N_("Bring it round again at the same time (default: never)"),
    game=options.WHICH_GAME,
    size=options.SIZE,
    pace=N_("The time for each move (default: blitz, or day in a league)"),
    minutes=N_("How long it lasts, from 15 to 10080 (default: 60)"),
    days=N_("The most that a league lasts (default: 14 at pace hour, 120 at day)"),
    wait=N_("Minutes until it starts (default: 10, or a day for a league)"),
    name=N_("What to call it"),
)
@app_commands.choices(
    format=options.choices(_FORMATS),
    repeat=options.choices(_REPEATS),
    game=options.GAMES,
    pace=options.choices(_PACES),
)
async def create(
    reply: Reply,
    name: app_commands.Range[str, 1, LONGEST_TOURNAMENT_NAME] | None = None,
    format: str = "arena",
    starts: options.Typed | None = None,
    repeat: str = "never",
    game: str | None = None,
    size: options.Size | None = None,
    pace: str | None = None,
    minutes: app_commands.Range[int, 15, _A_WEEK_OF_MINUTES] | None = None,
    days: app_commands.Range[int, 1, 365] | None = None,
    wait: app_commands.Range[int, 0, _A_WEEK_OF_MINUTES] | None = None,
) -> None:
    access.require_manager(reply)
    access.require_membership(reply)
    services, kind = reply.services, Format(format)
    usual_pace, usual_wait = _USUAL[kind]
    if starts and wait is not None:
        raise Refusal(refusals.TWO_STARTS)
    when: datetime | timedelta = usual_wait if wait is None else timedelta(minutes=wait)
    if starts:
        when = await typed_starts.read(services, reply.server_id, await _typed(reply, starts))
    timing, length = Pace(pace or usual_pace), timedelta(days or 0, minutes=minutes or 0)
    length = length or (USUAL_LENGTHS.get(timing, HOUR) if kind is Format.LEAGUE else HOUR)
    variant = chosen_position(game, size).variant
    plan = scheduling.Plan(name or "", variant, timing, when, length, kind, Repeat(repeat))
    await access.require_to_play(reply)
    board, note = await threads.board_for_new_game(reply)
    tournament = await scheduling.create(services, board, plan)
    async with reply.client.lock(tournament.id):
        shown = await views.view(services, tournament.id)
        with speaking(await reply.public_language()):
            post = await reply.draw(standings.message(shown))
        await views.record_showing(services, shown, await reply.public(post))
    if note:
        await reply.private(note())


@create.autocomplete("starts")
async def _meanings(interaction: Interaction, typed: str) -> list[options.Choice]:
    """With nothing typed, show the next evening as an example."""
    reply, found = Reply(interaction), []
    with suppress(StorageError, Refusal), speaking(await languages.of_asker(interaction)):
        meant = await _typed(reply, typed[:LONGEST_INPUT].strip() or "19:00")
        found = [
            options.Choice(name=typed_times.written(each), value=f"{each:%Y-%m-%d %H:%M}")
            for each in await typed_starts.candidates(reply.services, reply.server_id, meant)
        ]
    return found


@routes.command(
    "cancel",
    N_("End a tournament with no winner, and stop its repeats. Needs Manage Server"),
    group,
    name=WHICH,
)
async def cancel(reply: Reply, name: options.Typed | None = None) -> None:
    access.require_manager(reply)
    if not (found := await scheduling.cancellable(reply.services, reply.server_id)):
        raise Refusal(refusals.NONE_RUNNING)
    if len(found := require_named(found, name or "")) > 1:
        await reply.private(calendar.which_to_cancel(found))
    else:
        await cancel_chosen(reply, taps.CancelChosen(found[0].id))


@cancel.autocomplete("name")
async def _cancellable(interaction: Interaction, typed: str) -> list[options.Choice]:
    reply, found = Reply(interaction), []
    if access.asker_manages(reply):
        with suppress(StorageError):
            found = await scheduling.cancellable(reply.services, reply.server_id)
    return await suggested(interaction, found, typed)


@routes.tap(taps.CancelChosen)
async def cancel_chosen(reply: Reply, tap: taps.CancelChosen) -> None:
    access.require_manager(reply)
    is_ours = (await views.load(reply.services, tap.tournament_id)).server_id == reply.server_id
    if not (is_ours and await scheduling.cancel(reply.services, tap.tournament_id, tell=True)):
        raise Refusal(refusals.TOURNAMENT_OVER)
    await reply.update(news.CANCELLED())


@routes.tap(taps.ResumeSeries)
async def resume(reply: Reply, tap: taps.ResumeSeries) -> None:
    access.require_manager(reply)
    following = await scheduling.resume(reply.services, reply.server_id, tap.tournament_id)
    await reply.update(RESUMED(start=countdown(following.starts_at)))


async def _typed(reply: Reply, text: str) -> TypedTime | datetime | None:
    zone = (await servers.get(reply.services, reply.server_id)).zone
    return typed_times.read(text, zone.key, reply.interaction.locale.value)
