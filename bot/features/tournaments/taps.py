"""Lists the buttons of tournaments."""

from bot.chat.taps import BoardMarker, BoardTap, Tap
from bot.features.tournaments.model.round_robin import Withdrawal


class ShowGamesTournament(BoardMarker, action="arena"): ...


class LeaveGamesTournament(BoardTap, action="leave-arena"): ...


class TournamentTap(Tap):
    tournament_id: str


class Join(TournamentTap, action="join"): ...


class Leave(TournamentTap, action="leave"): ...


class TurnStandings(TournamentTap, action="standings"):
    number: int


class ShowFromPodium(TournamentTap, action="podium"): ...


class ShowFromCancellation(TournamentTap, action="cancelled"):
    part: int
    """Tells apart the messages that it takes to ping every entrant."""


class ShowFromStart(TournamentTap, action="started"): ...


class ShowFromCall(TournamentTap, action="called"):
    part: int


class CheckIn(TournamentTap, action="check-in"): ...


class ComeBack(TournamentTap, action="come-back"):
    game_id: str
    """This is the game that paused them."""


class ShowFromWithdrawal(TournamentTap, action="withdrawn"):
    game_id: str


class ConfirmWithdrawal(TournamentTap, action="leave-league"):
    cost: Withdrawal


class Watch(TournamentTap, action="watch"): ...


class OpenTable(TournamentTap, action="open-table"): ...


class CancelChosen(TournamentTap, action="cancel-tournament"): ...


class ResumeSeries(TournamentTap, action="resume-series"): ...


class TurnCalendar(Tap, action="tournaments"):
    number: int
