"""/preferences, and the button that stops the Daily's reminder."""

from bot.chat import taps
from bot.chat.delivery.reply import Reply
from bot.chat.routing import Routes
from bot.play import reminders
from bot.text import commands
from bot.text.reminders import preference

routes = Routes()


@routes.command("preferences", commands.PREFERENCES, reminder=commands.PREFERENCES_REMINDER)
async def preferences(reply: Reply, reminder: bool | None = None) -> None:
    services, player_id = reply.services, reply.player.id
    if reminder:
        await reminders.start(services, reply.server_id, reply.channel_id, player_id)
    elif reminder is not None:
        await reminders.stop(services, player_id)
    await reply.private(preference(await reminders.find(services, player_id)))


@routes.tap(taps.StopReminders)
async def stop_reminders(reply: Reply, _tap: taps.StopReminders) -> None:
    await reminders.stop(reply.services, reply.player.id)
    await reply.private(preference(None))
