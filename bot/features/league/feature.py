"""Says what leagues add to the bot."""

from bot.chat.delivery.deliveries import without_discord
from bot.chat.feature import Feature
from bot.features.league import commands, deliveries
from bot.features.league.model.league import LeagueJob
from bot.features.league.play import champions, refereeing, restores
from bot.game import events

FEATURE = Feature(
    [commands.routes],
    jobs={
        LeagueJob.NEW_WEEK: without_discord(champions.begin_week),
        LeagueJob.CROWNING: deliveries.crown,
        LeagueJob.ROLE_SEARCH: deliveries.search_for_holders,
        LeagueJob.FORGET_ATTEMPTS: without_discord(refereeing.forget_attempts),
    },
    hears=[
        events.settings_changed.heard_by(refereeing.follow_settings),
        events.member_forgotten.heard_by(refereeing.forget),
        events.restored.heard_by(restores.crown_again),
    ],
)
