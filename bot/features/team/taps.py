"""Lists the buttons of team games."""

from bot.chat.taps import BoardMarker, BoardTap, GameTap, Tap


class NewTeamGame(Tap, action="team"):
    """It starts one on the usual terms, or brings down the one that the channel has."""


class Vote(BoardTap, action="vote"):
    move: str


class BeginVote(BoardTap, action="vote-select"):
    square: str

    def joined(self, other: Tap | None) -> Tap | None:
        if not isinstance(other, BeginVote):
            return None
        return Vote(self.game_id, self.revision, f"{self.square}-{other.square}")


class RestartVote(BoardTap, action="vote-back"): ...


class SwitchPings(GameTap, action="team-pings"): ...


class ConfirmEnd(GameTap, action="team-end"): ...


class NextTeamGame(BoardMarker, action="team-again"): ...


class TurnVoters(GameTap, action="voters"):
    number: int
