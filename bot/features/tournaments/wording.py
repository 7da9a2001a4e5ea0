"""Words a tournament's standings and its podium."""

from collections.abc import Sequence

from bot.chat.board.presenter import presenter_of
from bot.chat.board.titles import LONGEST_THREAD_NAME
from bot.chat.words import names
from bot.features.league.wording.leaderboards import with_medal
from bot.features.matches.model.match import Terms
from bot.features.matches.wording.terms import conditions
from bot.features.tournaments.model.tournament import Entrant, Stage, Tournament, TournamentView
from bot.game.model.game import Game
from bot.game.model.limits import PAGE_SIZE
from bot.game.model.seat import Player
from bot.language import N_, NP_, _, ngettext, number
from bot.language.families import wording
from bot.language.markup import channel, clipped, countdown, facts, lines, sentences, small
from bot.rules import start

# Translators: this and the next are of a tournament.
JOIN = NP_("button", "Join")
LEAVE = NP_("button", "Leave")
STANDINGS = NP_("button", "Standings")
JOINED = N_("**You're in.** I'll ping you for each game.")
LEFT = N_("**You've left,** and won't be paired again. A game under way still counts.")
CANCELLED = N_("The tournament is cancelled. Games under way go on, and count for nothing in it.")


def standings(shown: TournamentView, page: int = 0, viewer_id: int | None = None) -> str:
    tournament, listed = shown.tournament, shown.table[page * PAGE_SIZE :][:PAGE_SIZE]
    own = shown.row_of(viewer_id) if viewer_id else None
    players = ngettext("{count} player", "{count} players", len(shown.table))
    rules = _(
        "A win is 2 and a draw 1. Equal points go to fewer games played, then to more wins as O."
    )
    return lines(
        f"## {_title(tournament)}",
        facts(
            wording(start(tournament.variant)).title(),
            conditions(Terms(tournament.variant, tournament.pace), rated=False),
            channel(tournament.channel_id) if viewer_id else None,
        ),
        _stage(shown),
        *(_row(shown, *row, viewer_id) for row in listed),
        lines("…", _row(shown, *own, viewer_id)) if own and own not in listed else None,
        small(facts(players.format(count=number(len(shown.table))), rules)),
    )


def podium(shown: TournamentView) -> str:
    heading = _("## 🏆 {tournament} is over").format(tournament=_title(shown.tournament))
    rows = [_row(shown, *row) for row in shown.podium[:PAGE_SIZE]]
    return lines(
        heading, *(rows or [_("Nobody in the standings has a point, so there is no winner.")])
    )


def cancellation(tournament: Tournament, entrants: Sequence[Player]) -> str:
    return lines(f"## {_title(tournament)}", CANCELLED(), " ".join(map(names.mention, entrants)))


def shared_thread_name(game: Game) -> str:
    """Name a thread that several games will use, by their terms and not their players."""
    mode = presenter_of(game)
    return clipped(facts(mode.title(), mode.terms()), LONGEST_THREAD_NAME)


def _title(tournament: Tournament) -> str:
    game = wording(start(tournament.variant)).title()
    return names.as_text(tournament.name) or _("{game} arena").format(game=game)


def _stage(shown: TournamentView) -> str:
    tournament, count = shown.tournament, shown.games_under_way
    if tournament.stage is Stage.CANCELLED:
        return _("**Cancelled.**")
    if tournament.stage is Stage.FINISHED:
        return _("**Finished.**")
    times = {"start": countdown(tournament.starts_at), "end": countdown(tournament.ends_at)}
    if shown.now < tournament.starts_at:
        return _("**Starts {start},** and ends {end}. Join or leave at any time.").format(**times)
    games = ngettext("{count} game is under way.", "{count} games are under way.", count)
    if shown.now < tournament.ends_at:
        running = _("**Ends {end}.** Join or leave at any time.").format(**times)
        return sentences(running, games.format(count=count) if count else None)
    return sentences(_("**No more pairings.**"), games.format(count=count))


def _row(shown: TournamentView, rank: int, entrant: Entrant, viewer_id: int | None = None) -> str:
    name, stage = names.name(entrant.player), shown.tournament.stage
    if entrant.player.id == viewer_id:
        name = f"__{name}__"
    results = _("{wins} won, {draws} drawn, {losses} lost").format(
        wins=entrant.wins, draws=entrant.draws, losses=entrant.losses
    )
    is_tied = any(
        other is not entrant and other.merit[:-1] == entrant.merit[:-1] for _, other in shown.table
    )
    as_o = ngettext("{count} win as O", "{count} wins as O", entrant.wins_as_o)
    row = facts(
        f"`#{rank}` {name}" if entrant.games else name,
        f"**{entrant.points}** ({results})" if entrant.games else None,
        as_o.format(count=entrant.wins_as_o) if is_tied and entrant.wins else None,
        # Translators: of a player who missed a game, and is not being paired.
        _("paused") if entrant.is_paused and stage is Stage.OPEN else None,
    )
    return with_medal(row, rank) if stage is Stage.FINISHED and entrant.points else row
