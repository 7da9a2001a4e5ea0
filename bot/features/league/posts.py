"""Makes a leaderboard's message."""

from functools import partial

from bot.chat.buttons import paging
from bot.chat.post import Menu, Option, Post
from bot.chat.taps import Family
from bot.features.league import taps
from bot.features.league.model.standings import Leaderboard, Ranking
from bot.features.league.wording import leaderboards
from bot.language.families import guide_to
from bot.rules import FAMILIES


def leaderboard(shown: Leaderboard, viewer_id: int) -> Post:
    family, ranking = Family(shown.family), shown.ranking
    # Its pages stay on their date after midnight.
    day = str(shown.period.first) if shown.period else ""
    options = [
        Option(
            leaderboards.ranking_name(each, family), taps.TurnTable(family, each, "", 0, viewer_id)
        )
        for each in Ranking
    ]
    for other in (Family(each) for each in FAMILIES if each != family):
        same_table = (Ranking.TODAY, "") if ranking.is_rating else (ranking, day)
        options += [
            Option(guide_to(other).daily_name(), taps.TurnTable(other, *same_table, 0, viewer_id)),
            Option(
                leaderboards.ranking_name(Ranking.PUZZLES, other),
                taps.TurnTable(other, Ranking.PUZZLES, "", 0, viewer_id),
            ),
        ]
    turn_to = partial(taps.TurnTable, family, ranking, day, owner_id=viewer_id)
    rows = [
        Menu(leaderboards.ANOTHER(), options),
        *paging(shown.page.number, shown.page.count, turn_to),
    ]
    return Post(leaderboards.leaderboard(shown, viewer_id), rows=rows)
