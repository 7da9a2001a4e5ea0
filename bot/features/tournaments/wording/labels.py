"""Names tournaments, and their buttons."""

from bot.chat.board.presenter import presenter_of
from bot.chat.board.titles import LONGEST_THREAD_NAME
from bot.chat.words import names
from bot.features.tournaments.model.tournament import Repeat, Tournament
from bot.game.model.game import Game
from bot.language import NP_, _
from bot.language.families import wording
from bot.language.markup import clipped, facts, isolated, one_line
from bot.rules import start

# Translators: this and the next are of a tournament.
JOIN = NP_("button", "Join")
LEAVE = NP_("button", "Leave")
STANDINGS = NP_("button", "Standings")
READY = NP_("button", "Ready")
# Translators: shows a game that others are playing.
WATCH = NP_("button", "Watch")
RESUME = NP_("button", "Resume")
_REPEATS = {
    Repeat.DAILY: NP_("a tournament", "every day"),
    Repeat.WEEKLY: NP_("a tournament", "every week"),
}


def title(tournament: Tournament) -> str:
    return names.as_text(tournament.name) or kind(tournament)


def kind(tournament: Tournament) -> str:
    game = wording(start(tournament.variant)).title()
    return (_("{game} league") if tournament.is_league else _("{game} arena")).format(game=game)


def repeats(tournament: Tournament) -> str | None:
    return None if tournament.repeat is Repeat.NEVER else _REPEATS[tournament.repeat]()


def as_a_choice(tournament: Tournament) -> str:
    """Name it where there is no formatting, and no time in the reader's zone."""
    named = isolated(one_line(tournament.name)) or kind(tournament)
    return facts(named, f"{tournament.local_start:%Y-%m-%d %H:%M}")


def shared_thread_name(game: Game) -> str:
    """Name a thread that several games will use, by their terms and not their players."""
    mode = presenter_of(game)
    return clipped(facts(mode.title(), mode.terms()), LONGEST_THREAD_NAME)
