"""Says what matches add to the bot."""

from bot.chat.delivery.deliveries import without_discord
from bot.chat.feature import Feature, Mode
from bot.chat.offers import offers_asked
from bot.features.matches import commands, deliveries, store
from bot.features.matches.model import ChallengeJob, Match
from bot.features.matches.play import challenges, results
from bot.features.matches.presenter import MatchPresenter
from bot.game import events
from bot.game.modes import ModePlay

FEATURE = Feature(
    [commands.routes, commands.during_play],
    modes=[Mode(Match, ModePlay, MatchPresenter)],
    jobs={
        ChallengeJob.CHALLENGE: deliveries.mend_challenge,
        ChallengeJob.CHALLENGE_EXPIRY: without_discord(challenges.expire),
    },
    hears=[
        events.game_ended.heard_by(results.rate),
        events.member_leaving.heard_by(challenges.close_all_of),
        events.member_forgotten.heard_by(challenges.forget),
        events.clock_went_back.heard_by(store.turn_back),
        events.thread_idle.heard_by(store.is_any_pending_in),
        offers_asked.heard_by(commands.offer),
    ],
)
