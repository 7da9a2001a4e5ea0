"""Handles /preferences."""

from discord import app_commands

from bot.chat import options
from bot.chat.delivery.languages import of_asker
from bot.chat.delivery.reply import Reply
from bot.chat.routing import Routes
from bot.features.daily.play import reminders
from bot.features.daily.wording import preference
from bot.features.settings import taps, zones
from bot.features.settings.commands import group, time_zones
from bot.features.settings.wording import preferences as wording
from bot.features.settings.wording.languages import of_member
from bot.game import members
from bot.game.model.settings import Speaker
from bot.language import N_, NP_, current, speaking
from bot.language.markup import for_matching, lines

BOARDS = {"picture": NP_("choice", "picture"), "text": NP_("choice", "text")}

routes = Routes()


@routes.command(
    "preferences",
    N_("See or change your own settings"),
    language=N_("For what only you see (default: your language in Discord)"),
    reminder=N_("True sends you a DM in the evening if you haven't played the Daily"),
    timezone=N_("Your city, country or offset, for the reminder"),
    boards=N_("Text turns your private boards, and games against the computer, into words"),
)
@app_commands.choices(language=group.LANGUAGES, boards=options.choices(BOARDS))
async def preferences(
    reply: Reply,
    language: str | None = None,
    reminder: bool | None = None,
    timezone: options.Typed | None = None,
    boards: str | None = None,
) -> None:
    services, player_id = reply.services, reply.player.id
    if language:
        await members.choose_language(services, Speaker(player_id), group.chosen_locale(language))
    if boards:
        await members.prefer(services, player_id, text_boards=boards == "text")
    if reminder:
        await reminders.start(services, reply.server_id, reply.channel_id, player_id)
    elif reminder is not None:
        await reminders.stop(services, player_id)
    with speaking(await of_asker(reply.interaction)):
        await (_set_zone(reply, timezone) if timezone else _show(reply))


preferences.autocomplete("timezone")(time_zones.suggest)


@routes.tap(taps.ChooseOwnZone)
async def choose_zone(reply: Reply, tap: taps.ChooseOwnZone) -> None:
    await _set_zone(reply, tap.name)


async def _set_zone(reply: Reply, typed: str) -> None:
    zone, is_automatic = None, for_matching(typed).strip() == group.AUTOMATIC
    if is_automatic or (zone := await time_zones.find_or_ask(reply, typed, taps.ChooseOwnZone)):
        await members.prefer(reply.services, reply.player.id, zone=zone)
        await reminders.follow_own_zone(reply.services, reply.player.id)
        await _show(reply)


async def _show(reply: Reply) -> None:
    services, player_id = reply.services, reply.player.id
    is_chosen = (await members.language_of(services, Speaker(player_id))).chosen is not None
    chosen, own_zone = await members.preferences_of(services, player_id), wording.NO_ZONE()
    if zone := chosen.zone:
        own_zone = wording.zone(zones.shown(zone), services.now().astimezone(zone))
    await reply.update(
        lines(
            of_member(current(), is_chosen=is_chosen),
            preference(await reminders.find(services, player_id), has_own_zone=bool(zone)),
            own_zone,
            wording.BOARDS[chosen.text_boards](),
        )
    )
