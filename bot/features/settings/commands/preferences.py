"""Handles /preferences."""

from discord import app_commands

from bot.chat.delivery.languages import of_asker
from bot.chat.delivery.reply import Reply
from bot.chat.routing import Routes
from bot.features.daily.play import reminders
from bot.features.daily.wording import preference
from bot.features.settings.commands import group
from bot.features.settings.wording.languages import of_member
from bot.game import members
from bot.game.model.settings import Speaker
from bot.language import N_, speaking
from bot.language.markup import lines

routes = Routes()


@routes.command(
    "preferences",
    N_("See or change your own settings"),
    language=N_("For what only you see (default: your language in Discord)"),
    reminder=N_("True sends you a DM in the evening if you haven't played the Daily"),
)
@app_commands.choices(language=group.LANGUAGES)
async def preferences(
    reply: Reply, language: str | None = None, reminder: bool | None = None
) -> None:
    services, player_id = reply.services, reply.player.id
    speaker = Speaker(player_id)
    if language:
        await members.choose_language(services, speaker, group.chosen_locale(language))
    if reminder:
        await reminders.start(services, reply.server_id, reply.channel_id, player_id)
    elif reminder is not None:
        await reminders.stop(services, player_id)
    is_chosen = (await members.language_of(services, speaker)).chosen is not None
    wish = await reminders.find(services, player_id)
    with speaking(spoken := await of_asker(reply.interaction)):
        await reply.private(lines(of_member(spoken, is_chosen=is_chosen), preference(wish)))
