"""Says what team games add to the bot."""

from bot.chat.delivery.deliveries import without_discord
from bot.chat.feature import Feature, Mode
from bot.chat.offers import offers_asked
from bot.features.team import deliveries
from bot.features.team.commands import games
from bot.features.team.commands import voting as vote_taps
from bot.features.team.model import TeamGame, TeamJob
from bot.features.team.play import mode, results, voting
from bot.features.team.presenter import TeamPresenter
from bot.game import events, gate

FEATURE = Feature(
    [games.routes, vote_taps.routes],
    modes=[Mode(TeamGame, mode.TeamPlay, TeamPresenter)],
    jobs={
        TeamJob.TALLY: deliveries.show_tally,
        TeamJob.CALL: deliveries.call_voters,
        TeamJob.JUDGE: without_discord(results.judge),
    },
    hears=[
        events.game_ended.heard_by(results.record_ending),
        events.member_leaving.heard_by(voting.withdraw),
        gate.engine_asked.heard_by(mode.guarded),
        offers_asked.heard_by(games.offer),
    ],
)
