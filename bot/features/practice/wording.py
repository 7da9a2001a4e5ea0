"""Holds the words of practice games' buttons."""

from bot.language import N_, NP_

HINT = NP_("button", "Hint")
# Translators: takes back one's last move.
UNDO = NP_("button", "Undo")
PLAY_AGAIN = NP_("button", "Play again")
# Translators: starts a game against the next level of the computer, such as "hard".
NEXT_LEVEL = NP_("button", "Try {level}")
UNDONE = N_("Your last move was taken back.")
ASK_ABOUT_HINT = N_("**Take a hint?** It counts as a miss in your puzzle rating.")
