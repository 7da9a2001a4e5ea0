"""Words a round's tally, a member's vote, and who took part in a finished game."""

from collections.abc import Sequence
from itertools import accumulate

from bot.chat.words import names
from bot.features.team.model import Count, RoundStage, TeamGame, TeamRecord, Voter
from bot.language import N_, NP_, _, counted, number, series
from bot.language.markup import countdown, facts, length, lines, sentences
from bot.rules import Move, Side

TEAM_GAME = N_("Team game")
START = NP_("button", "Team game")
# Translators: stops a team game, with no result.
END = NP_("button", "End game")
# Translators: asks to be pinged for each new round. A second tap stops that.
PING_ME = NP_("button", "Ping me")
VOTERS = NP_("button", "Voters")
OFFER = N_("**Team game:** the whole channel plays one side, by voting.")
ASK_TO_END = N_("End this team game for everyone? It will have no result.")
PINGS = {
    True: N_("I'll ping you here for each new round of this game. Tap again to stop that."),
    False: N_("I won't ping you for this game."),
}
_MOVES_LISTED = 8
_ROOM_FOR_NAMES = 3000
_MOST_PRAISED = 5


def tally(counts: Sequence[Count]) -> str:
    shown = [f"{move} ({number(votes)})" for move, votes in counts[:_MOVES_LISTED]]
    rest = ["…"] if len(counts) > _MOVES_LISTED else []
    return _("Votes: {choices}.").format(choices=series(shown + rest))


def round_status(game: TeamGame) -> str:
    if game.stage is RoundStage.WAITING:
        return _("The time starts at the first vote.")
    assert game.clock
    closes = _("Voting closes {when}.").format(when=countdown(game.clock.deadline))
    return sentences(tally(game.tally) if game.tally else None, closes)


def counted_vote(game: TeamGame, move: Move) -> str:
    assert game.clock
    vote = _("✅ You voted for **{move}**. You can change that until voting closes {when}.")
    team = facts(names.TEAMS[game.turn](), game.turn) if game.turn and not game.level else None
    return lines(team, vote.format(move=move, when=countdown(game.clock.deadline)))


def credits_of(game: TeamGame) -> str:
    """Name as many voters as there is room for, and whoever most often agreed with master."""
    sides = [side for side in Side if not game.is_computer(side)]
    teams = (_team(game, side, _ROOM_FOR_NAMES // len(sides)) for side in sides)
    return lines(*teams, _praise(game.voters) if game.is_judged else None)


def page_of_voters(voters: Sequence[Voter]) -> str:
    rows = (
        facts(each.side, names.name(each.player), f"{each.best_votes}/{each.votes}")
        for each in voters
    )
    return lines(_("**Votes for master's move, out of all that each member cast**"), *rows)


def record(games: TeamRecord) -> str:
    if not any(games):
        return ""
    return _("**Team games:** {wins} won, {draws} drawn, {losses} lost").format(**games._asdict())


def _team(game: TeamGame, side: Side, room: int) -> str:
    named = [names.name(each.player) for each in game.voters if each.side is side]
    fitting = sum(used <= room for used in accumulate(length(each) + 2 for each in named))
    if left_out := len(named) - fitting:
        named[fitting:] = [counted("and {count} more", "and {count} more", left_out)]
    return facts(f"**{names.TEAMS[side]()}**", series(named)) if named else ""


def _praise(voters: Sequence[Voter]) -> str:
    most = max((each.best_votes for each in voters), default=0)
    if not most:
        return ""
    best = [names.name(each.player) for each in voters if each.best_votes == most]
    if len(best) > _MOST_PRAISED:
        best[_MOST_PRAISED:] = ["…"]
    return _("⭐ Voted most often for master's move ({number}): {choices}").format(
        number=most, choices=series(best)
    )
