"""Says what matches add to the bot."""

from bot.chat.delivery.deliveries import without_discord
from bot.chat.feature import Feature, Mode
from bot.chat.offers import offers_asked
from bot.features.matches import deliveries
from bot.features.matches.commands import challenges as commands
from bot.features.matches.commands import in_match
from bot.features.matches.model.challenge import ChallengeJob
from bot.features.matches.model.match import Match, MatchJob, StrangerMatch
from bot.features.matches.play import challenges, pool, results, sequels
from bot.features.matches.presenter import MatchPresenter, StrangerPresenter
from bot.features.matches.store import challenges as store
from bot.game import events
from bot.game.modes import ModePlay

FEATURE = Feature(
    [commands.routes, in_match.routes],
    modes=[Mode(Match, ModePlay, MatchPresenter), Mode(StrangerMatch, ModePlay, StrangerPresenter)],
    jobs={
        ChallengeJob.CHALLENGE: deliveries.mend_challenge,
        ChallengeJob.CHALLENGE_EXPIRY: without_discord(challenges.expire),
        ChallengeJob.LOOK: without_discord(pool.look),
        ChallengeJob.ASK: deliveries.ask_if_ready,
        MatchJob.LAPSE: without_discord(sequels.lapse),
    },
    hears=[
        events.game_ended.heard_by(results.rate),
        events.game_ended.heard_by(sequels.set_limit),
        events.server_left.heard_by(challenges.close_all_in),
        events.member_leaving.heard_by(challenges.close_all_of),
        events.member_forgotten.heard_by(challenges.forget),
        events.clock_went_back.heard_by(store.turn_back),
        events.thread_idle.heard_by(store.is_any_pending_in),
        offers_asked.heard_by(commands.offer),
    ],
)
