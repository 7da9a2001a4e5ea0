"""Lists the buttons of leaderboards."""

from bot.chat.taps import Family, Tap
from bot.features.league.model.standings import Ranking


class TurnLeaderboard(Tap, action="rank"):
    ranking: Ranking
    number: int
    owner_id: int


class TurnPastLeaderboard(Tap, action="rank-on"):
    ranking: Ranking
    day: str
    number: int
    owner_id: int


class TurnTable(Tap, action="table"):
    """The two above are from when there was one Daily."""

    family: Family
    ranking: Ranking
    day: str
    """It is empty for whichever period is current."""
    number: int
    owner_id: int
