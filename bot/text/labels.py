"""The labels of buttons."""

from bot.text.language import NP_

ACCEPT = NP_("button", "Accept")
ACCEPT_DRAW = NP_("button", "Accept draw")
ANNOUNCE_HERE = NP_("button", "Announce here")
# Translators: takes back the board or the square that was just picked.
BACK = NP_("button", "Back")
CANCEL = NP_("button", "Cancel")
# Translators: shows who was ahead after each move.
CHART = NP_("button", "Chart")
CONFIRM = NP_("button", "Confirm")
DAILY = NP_("button", "Daily")
DECLINE = NP_("button", "Decline")
# Translators: goes to the last move of a review.
END = NP_("button", "End")
# Translators: of a puzzle.
GIVE_UP = NP_("button", "Give up")
# Translators: shows which squares are entangled.
GRAPH = NP_("button", "Graph")
HINT = NP_("button", "Hint")
# Translators: this and the next are of a tournament.
JOIN = NP_("button", "Join")
LEAVE = NP_("button", "Leave")
# Translators: shows one of the mistakes that decided a game.
MOMENT = NP_("button", "Moment {number}")
# Translators: starts a game against the next level of the computer, such as "hard".
NEXT_LEVEL = NP_("button", "Try {level}")
NEXT_MOVE = NP_("button, for the moves of a review", "Next")
NEXT_PAGE = NP_("button, for pages", "Next")
NEXT_PUZZLE = NP_("button", "Next puzzle")
NEXT_STEP = NP_("button, for the steps of a lesson", "Next")
OFFER_DRAW = NP_("button", "Offer draw")
PLAY_AGAIN = NP_("button", "Play again")
PLAY_EASY = NP_("button", "Play an easy game")
PLAY_FROM_HERE = NP_("button", "Play from here")
# Translators: under the announcement, beside "Play the Quantum Daily".
PLAY_ULTIMATE_DAILY = NP_("button", "Play the Ultimate Daily")
PREVIOUS_MOVE = NP_("button, for the moves of a review", "Previous")
PREVIOUS_PAGE = NP_("button, for pages", "Previous")
REMATCH = NP_("button", "Rematch")
# Translators: shows the game as an animation.
REPLAY = NP_("button", "Replay")
RESIGN = NP_("button", "Resign")
# Translators: brings back an unfinished game.
RESUME = NP_("button", "Resume")
RESUME_NUMBER = NP_("button", "Resume {number}")
# Translators: opens the computer's analysis of a finished game.
REVIEW = NP_("button", "Review")
REVIEW_NUMBER = NP_("button", "Review {number}")
RULES = NP_("button", "Rules")
SET_ZONE = NP_("button", "Set time zone")
SHARE = NP_("button", "Share")
SOLUTION = NP_("button", "Solution")
SOLUTION_BACK = NP_("button, for the moves of a solution", "Back")
SOLUTION_FORWARD = NP_("button, for the moves of a solution", "Forward")
# Translators: goes to the first move of a review.
START = NP_("button", "Start")
STANDINGS = NP_("button", "Standings")
STOP_REMINDERS = NP_("button", "Stop reminders")
TRY_AGAIN = NP_("button", "Try again")
# Translators: takes back one's last move.
UNDO = NP_("button", "Undo")
# Translators: of one's own challenge.
WITHDRAW = NP_("button", "Withdraw")
