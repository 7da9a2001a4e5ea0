"""Says what tournaments add to the bot."""

from bot.chat.delivery.deliveries import without_discord
from bot.chat.feature import Feature, Mode
from bot.features.league.play import refereeing
from bot.features.tournaments import commands
from bot.features.tournaments.deliveries import messages, threads
from bot.features.tournaments.model.pairing import Pairing
from bot.features.tournaments.model.tournament import TournamentJob
from bot.features.tournaments.play import pairings, restores, results, tournaments
from bot.features.tournaments.presenter import PairingPresenter
from bot.game import events
from bot.game.modes import ModePlay

FEATURE = Feature(
    [commands.routes],
    modes=[Mode(Pairing, ModePlay, PairingPresenter, threads.open_alone)],
    jobs={
        TournamentJob.PAIRING: without_discord(pairings.advance),
        TournamentJob.STANDINGS: messages.show_standings,
        TournamentJob.PODIUM: messages.post_podium,
        TournamentJob.AFTER_RESTORE: messages.look_for_its_end,
    },
    hears=[
        events.game_ended.heard_by(results.record_ending),
        events.member_leaving.heard_by(tournaments.pause),
        events.restored.heard_by(restores.hold_open_ones),
        events.server_left.heard_by(tournaments.cancel_in),
        refereeing.ruling_made.heard_by(tournaments.follow_ruling),
    ],
)
