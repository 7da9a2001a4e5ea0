"""Says why there is nothing to review, or no time to."""

from bot.language import N_

NO_MOVES = N_("No move was played in that game, so there is nothing to show.")
STUDIES_FULL = N_("I have a lot of games to study just now. Try again in a minute.")
UNKNOWN_GAME = N_(
    "I don't know that game. Pick one from the list or from `/history`, leave `match` out, or "
    "paste a record like `ultimate e5 d4`."
)
NO_GAMES = N_("You have no finished game to review yet. Play one with `/ultimate`.")
