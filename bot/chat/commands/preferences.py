"""/preferences, and the button that stops the Daily's reminder."""

from discord import app_commands

from bot.chat import options, taps
from bot.chat.delivery.languages import of_asker
from bot.chat.delivery.reply import Reply
from bot.chat.routing import Routes
from bot.model.languages import Speaker, Whose
from bot.play import languages, reminders
from bot.text import commands
from bot.text.language import speaking
from bot.text.languages import of_member
from bot.text.markup import lines
from bot.text.reminders import preference

routes = Routes()


@routes.command(
    "preferences",
    commands.PREFERENCES,
    language=commands.PREFERENCES_LANGUAGE,
    reminder=commands.PREFERENCES_REMINDER,
)
@app_commands.choices(language=options.LANGUAGES)
async def preferences(
    reply: Reply, language: str | None = None, reminder: bool | None = None
) -> None:
    services, player_id = reply.services, reply.player.id
    whose = Whose(Speaker.MEMBER, player_id)
    if language:
        await languages.choose(services, whose, options.chosen_locale(language))
    if reminder:
        await reminders.start(services, reply.server_id, reply.channel_id, player_id)
    elif reminder is not None:
        await reminders.stop(services, player_id)
    is_chosen = (await languages.get(services, whose)).chosen is not None
    wish = await reminders.find(services, player_id)
    with speaking(spoken := await of_asker(reply.interaction)):
        await reply.private(lines(of_member(spoken, is_chosen=is_chosen), preference(wish)))


@routes.tap(taps.StopReminders)
async def stop_reminders(reply: Reply, _tap: taps.StopReminders) -> None:
    await reminders.stop(reply.services, reply.player.id)
    await reply.private(preference(None))
