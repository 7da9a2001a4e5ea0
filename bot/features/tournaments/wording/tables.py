"""Words the rows of an arena's table, and of a league's."""

from collections.abc import Iterator

from bot.chat.words import names
from bot.features.league.wording.leaderboards import with_medal
from bot.features.tournaments.model.entrant import DRAW_POINTS, WIN_POINTS, Absence, Entrant
from bot.features.tournaments.model.round_robin import Group, Withdrawal
from bot.features.tournaments.model.tournament import Stage
from bot.features.tournaments.model.view import TournamentView
from bot.game.model.seat import Player
from bot.language import N_, _, ngettext, pgettext
from bot.language.markup import (
    facts,
)

_ABSENCES = {
    # Translators: of a player who has yet to tap Ready.
    Absence.NOT_READY: N_("not ready"),
    # Translators: of a player who missed a game, and is not being paired.
    Absence.PAUSED: N_("paused"),
    # Translators: of a player who has tapped Leave.
    Absence.LEFT: N_("has left"),
}
_WITHDRAWALS = {
    # Translators: this and the next are of a player who has dropped out of a league.
    Withdrawal.RESULTS_STAND: N_("withdrawn"),
    Withdrawal.ANNULLED: N_("withdrawn, and no game counts"),
}


def entrant_row(
    shown: TournamentView, rank: int, entrant: Entrant, viewer_id: int | None = None
) -> str:
    name, tournament = _name(entrant.player, viewer_id), shown.tournament
    is_tied = any(
        other is not entrant and other.merit[:-1] == entrant.merit[:-1] for _, other in shown.table
    )
    as_o = ngettext("{count} win as O", "{count} wins as O", entrant.wins_as_o)
    is_gathering = tournament.is_open and tournament.takes_as_ready(shown.now)
    row = facts(
        f"`#{rank}` {name}" if entrant.games else name,
        _results(entrant.points, entrant.wins, entrant.draws, entrant.losses),
        as_o.format(count=entrant.wins_as_o) if is_tied and entrant.wins else None,
        _ABSENCES[entrant.absence]() if entrant.absence and is_gathering else None,
    )
    return with_medal(row, rank) if tournament.stage is Stage.FINISHED and entrant.points else row


def group_heading(shown: TournamentView, index: int) -> str:
    return _("Group {number} of {total}").format(number=index + 1, total=len(shown.groups))


def group_caption(index: int) -> str:
    return pgettext("picture", "Group {number}").format(number=index + 1)


def group_rows(group: Group, viewer_id: int | None = None) -> Iterator[str]:
    """Each begins with the number that its player has in the picture."""
    for place, placing in enumerate(group.table, 1):
        contender, scores = placing.contender, placing.scores
        row = facts(
            f"`{place}` {_name(contender.player, viewer_id)}",
            _results(placing.points, *map(scores.count, (WIN_POINTS, DRAW_POINTS, 0))),
            contender.withdrawal and _WITHDRAWALS[contender.withdrawal](),
        )
        has_medal = group.is_over and placing.points and group.leaders
        yield with_medal(row, placing.rank) if has_medal and placing.rank else row


def _name(player: Player, viewer_id: int | None) -> str:
    return f"__{names.name(player)}__" if player.id == viewer_id else names.name(player)


def _results(points: int, wins: int, draws: int, losses: int) -> str | None:
    results = _("{wins} won, {draws} drawn, {losses} lost").format(
        wins=wins, draws=draws, losses=losses
    )
    return f"**{points}** ({results})" if wins + draws + losses else None
