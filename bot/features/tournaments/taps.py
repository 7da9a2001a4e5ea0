"""Lists the buttons of tournaments."""

from bot.chat.taps import BoardMarker, BoardTap, Tap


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
