"""Holds the words of practice games' buttons."""

from bot.language import N_, NP_

HINT = NP_("button", "Hint")
# Translators: takes back one's last move.
UNDO = NP_("button", "Undo")
PLAY_AGAIN = NP_("button", "Play again")
# Translators: starts a game against another level of the computer, such as "hard".
NEXT_LEVEL = NP_("button", "Try {level}")
UNDONE = N_("Your last move was taken back.")
PLAY_EASY = NP_("button", "Play an easy game")
# Translators: starts a game against the computer, as in "Ultimate: easy".
GAME_AT_LEVEL = NP_("button", "{game}: {level}")
OFFER = N_("**The computer** starts easy, and rises as you beat it.")
ASK_ABOUT_HINT = NP_("banner", "Take a hint? This game will count in no statistic.")
ASK_ABOUT_UNDO = NP_("banner", "Undo your move? This game will count in no statistic.")
