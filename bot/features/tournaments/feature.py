"""Says what tournaments add to the bot."""

from bot.chat.delivery.deliveries import without_discord
from bot.chat.feature import Feature, Mode
from bot.features.daily.deliveries import announcing
from bot.features.league.play import refereeing
from bot.features.stats.play import honours_asked
from bot.features.tournaments.commands import group, joining, managing, viewing
from bot.features.tournaments.deliveries import mentions, messages, news, threads
from bot.features.tournaments.model.pairing import LeagueGame, Pairing
from bot.features.tournaments.model.tournament import TournamentJob
from bot.features.tournaments.play import (
    entering,
    leagues,
    restores,
    results,
    running,
    scheduling,
    views,
)
from bot.features.tournaments.presenter import LeagueGamePresenter, PairingPresenter
from bot.game import events
from bot.game.modes import ModePlay

FEATURE = Feature(
    [group.routes, managing.routes, viewing.routes, joining.routes],
    modes=[
        Mode(Pairing, ModePlay, PairingPresenter, threads.open_alone),
        Mode(LeagueGame, ModePlay, LeagueGamePresenter, threads.open_alone),
    ],
    jobs={
        TournamentJob.PAIRING: without_discord(running.advance),
        TournamentJob.STANDINGS: messages.show_standings,
        TournamentJob.START: news.post_start,
        TournamentJob.NO_SHOW: news.tell_no_show,
        TournamentJob.WITHDRAWALS: without_discord(leagues.resign_withdrawn),
        TournamentJob.PODIUM: news.post_podium,
        TournamentJob.AFTER_RESTORE: news.look_for_its_end,
    },
    hears=[
        events.game_ended.heard_by(results.record_ending),
        events.member_leaving.heard_by(entering.leave_all),
        events.member_forgotten.heard_by(leagues.forget),
        events.restored.heard_by(restores.hold_open_ones),
        events.server_left.heard_by(scheduling.cancel_all),
        events.watch_asked.heard_by(views.game_to_watch),
        refereeing.ruling_made.heard_by(entering.follow_ruling),
        announcing.heard_by(mentions.todays),
        honours_asked.heard_by(mentions.trophies),
    ],
)
