"""Says why a tournament cannot be made, seen, joined or left."""

from bot.language import N_, counted

NO_TOURNAMENT = N_(
    "This server has had no tournament. A manager can start one with `/tournament create`."
)
TOURNAMENT_UNDER_WAY = N_(
    "This server already has a tournament. `/tournament standings` shows it, and "
    "`/tournament cancel` ends it."
)
TOURNAMENT_OVER = N_("That tournament has ended, so there are no more pairings.")
OUT_OF_COMPETITIONS = N_(
    "A manager has taken you out of this server's competitions, and can put you back."
)
NOT_AN_ENTRANT = N_("You haven't joined that tournament.")
NONE_RUNNING = N_("No tournament is running in this server.")
HIDDEN = N_("That tournament is in a channel that you can't see.")


def tournament_full(count: int) -> str:
    return counted(
        "That tournament is full, with {count} player.",
        "That tournament is full, with {count} players.",
        count,
    )
