"""Holds the labels of buttons that any feature may have."""

from bot.language import NP_

# Translators: takes back the board or the square that was just picked.
BACK = NP_("button", "Back")
BACK_TO_GAME = NP_("button", "Back to the game")
CANCEL = NP_("button", "Cancel")
CONFIRM = NP_("button", "Confirm")
# Translators: shows which squares are entangled.
GRAPH = NP_("button", "Graph")
# Translators: opens a lesson.
LEARN = NP_("button", "Learn")
NEXT_PAGE = NP_("button, for pages", "Next")
PREVIOUS_PAGE = NP_("button, for pages", "Previous")
# Translators: shows the game as an animation.
REPLAY = NP_("button", "Replay")
RESIGN = NP_("button", "Resign")
# Translators: opens the computer's analysis of a finished game.
REVIEW = NP_("button", "Review")
RULES = NP_("button", "Rules")
# Translators: opens a board on which to try any moves.
ANALYSE = NP_("button", "Analyse")
