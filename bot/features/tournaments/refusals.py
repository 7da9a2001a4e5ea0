"""Says why a tournament cannot be made, seen, joined or left."""

from collections.abc import Sequence
from datetime import datetime

from bot.language import N_, _, counted, listed

NO_TOURNAMENT = N_(
    "This server has had no tournament. A manager can start one with `/tournament create`."
)
OVERLAPS = N_(
    "This server already has one at that time, and runs only one arena and one league at once. "
    "`/tournament list` shows them."
)
TOURNAMENT_OVER = N_("That tournament has ended, so there are no more pairings.")
OUT_OF_COMPETITIONS = N_(
    "A manager has taken you out of this server's competitions, and can put you back."
)
NOT_AN_ENTRANT = N_("You haven't joined that tournament.")
NONE_RUNNING = N_("No tournament is running in this server.")
NONE_OF_THAT_NAME = N_("I found no tournament of that name. `/tournament list` shows them.")
NOT_PAUSED = N_("That tournament is no longer paused.")
NOTHING_TO_WATCH = N_("No game of that tournament is under way just now.")
LEAGUE_HAS_BEGUN = N_("That league has started, so it takes no more entries.")
NO_GAMES_LEFT = N_("You have no games left to play in that league.")
LEAGUES_ARE_SLOW = N_("A league is played at pace `hour` or `day`.")
NO_TIME_TO_ENTER = N_("A league takes entries until it starts, so give it a later start.")
LONGER_THAN_ITS_REPEAT = N_(
    "It would not be over in time to come round again. Make it shorter, or leave out `repeat`."
)
TWO_STARTS = N_("Give either `starts` or `wait`, but not both.")
UNREADABLE_TIME = N_(
    "I can't read that as a time. Type a day and a time in {zone}, like `{example}`."
)
PAST = N_("That time has passed in {zone}. Type one that is to come, like `{example}`.")
CLOCKS_CHANGE = N_(
    "The clocks change then in {zone}, so that time comes twice or never. Type another, like "
    "`{example}`."
)
HIDDEN = N_("That tournament is in a channel that you can't see.")


def tournament_full(count: int) -> str:
    return counted(
        "That tournament is full, with {count} player.",
        "That tournament is full, with {count} players.",
        count,
    )


def calendar_full(count: int) -> str:
    return counted(
        "This server already has {count} tournament to come, which is the most.",
        "This server already has {count} tournaments to come, which is the most.",
        count,
    )


def too_far_ahead(count: int) -> str:
    return counted(
        "A tournament must start within {count} day.",
        "A tournament must start within {count} days.",
        count,
    )


def ambiguous_time(readings: Sequence[datetime]) -> str:
    choices = listed((f"`{each:%Y-%m-%d %H:%M}`" for each in readings), "or")
    return _("That could be {choices}. Type the one that you mean.").format(choices=choices)
