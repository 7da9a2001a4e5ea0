"""The labels of buttons."""

from bot.text.language import NP_

ACCEPT = NP_("button", "Accept")
ACCEPT_DRAW = NP_("button", "Accept draw")
ANNOUNCE_HERE = NP_("button", "Announce here")
BACK = NP_("button", "Back")
CANCEL = NP_("button", "Cancel")
# Translators: shows who was ahead after each move.
CHART = NP_("button", "Chart")
CONFIRM = NP_("button", "Confirm")
DAILY = NP_("button", "Daily")
DECLINE = NP_("button", "Decline")
# Translators: goes to the last move of a review.
END = NP_("button", "End")
# Translators: shows the next move of a puzzle's solution.
FORWARD = NP_("button", "Forward")
GIVE_UP = NP_("button", "Give up")
# Translators: shows which squares are entangled.
GRAPH = NP_("button", "Graph")
HINT = NP_("button", "Hint")
JOIN = NP_("button", "Join")
LEAVE = NP_("button", "Leave")
MOMENT = NP_("button", "Moment {number}")
NEXT = NP_("button", "Next")
# Translators: starts a game against the next level of the computer, such as "hard".
NEXT_LEVEL = NP_("button", "Try {level}")
OFFER_DRAW = NP_("button", "Offer draw")
PLAY = NP_("button", "Play")
PLAY_AGAIN = NP_("button", "Play again")
PLAY_EASY = NP_("button", "Play an easy game")
PLAY_FROM_HERE = NP_("button", "Play from here")
PREVIOUS = NP_("button", "Previous")
REMATCH = NP_("button", "Rematch")
# Translators: shows the game as an animation.
REPLAY = NP_("button", "Replay")
RESIGN = NP_("button", "Resign")
RESUME = NP_("button", "Resume")
RESUME_NUMBER = NP_("button", "Resume {number}")
REVIEW = NP_("button", "Review")
REVIEW_NUMBER = NP_("button", "Review {number}")
RULES = NP_("button", "Rules")
SET_ZONE = NP_("button", "Set time zone")
SHARE = NP_("button", "Share")
SOLUTION = NP_("button", "Solution")
# Translators: goes to the first move of a review.
START = NP_("button", "Start")
STANDINGS = NP_("button", "Standings")
STOP_REMINDERS = NP_("button", "Stop reminders")
TRY_AGAIN = NP_("button", "Try again")
UNDO = NP_("button", "Undo")
WITHDRAW = NP_("button", "Withdraw")
