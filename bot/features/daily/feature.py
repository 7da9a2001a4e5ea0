"""Says what the Daily adds to the bot."""

from bot.chat.delivery.deliveries import without_discord
from bot.chat.feature import Feature, Mode
from bot.chat.offers import offers_asked
from bot.features.daily import commands, deliveries
from bot.features.daily.model import Daily, DailyJob
from bot.features.daily.play import announcements, guard, mode, reminders
from bot.features.daily.presenter import DailyPresenter
from bot.features.daily.store import reminders as stored_reminders
from bot.features.league.play import refereeing
from bot.game import events, gate

FEATURE = Feature(
    [commands.routes, commands.to_the_board],
    modes=[Mode(Daily, mode.DailyPlay, DailyPresenter)],
    jobs={
        DailyJob.MORNING: without_discord(announcements.begin_morning),
        DailyJob.ANNOUNCEMENT: deliveries.announce,
        DailyJob.EVENING: without_discord(reminders.begin_evening),
        DailyJob.DAILY_REMINDER: deliveries.remind,
        DailyJob.PAR: deliveries.find_par,
    },
    hears=[
        events.game_ended.heard_by(mode.record_ending),
        events.game_ended.heard_by(mode.count_score),
        events.settings_changed.heard_by(announcements.follow_settings),
        events.settings_changed.heard_by(reminders.follow_settings),
        events.server_left.heard_by(announcements.stop),
        events.server_left.heard_by(reminders.stop_all_in),
        events.member_leaving.heard_by(reminders.stop_for_one_leaving),
        events.member_forgotten.heard_by(reminders.forget),
        refereeing.member_removed.heard_by(stored_reminders.delete_in),
        gate.engine_asked.heard_by(guard.guarded),
        offers_asked.heard_by(commands.offer),
    ],
)
