"""Says why a practice game, a hint or an undo is refused."""

from bot.language import N_

GAME_BEGUN = N_("That game has already begun. `/games` will take you to it.")
NEXT_GAME_BEGUN = N_("Your next game has already begun. `/games` will take you to it.")
NO_HELP_IN_THIS_MODE = N_("Hints and undo are only for ordinary games against the computer.")
NOTHING_TO_UNDO = N_("You haven't made a move to take back.")
