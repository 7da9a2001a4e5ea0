"""Says why an open puzzle stands in the way of something."""

from bot.language import N_

PUZZLE_OPEN = N_("You have begun another puzzle since. `/puzzle game:{game}` shows it.")
HELPS_WITH_PUZZLE = N_(
    "That is too like the puzzle that you are solving, so finish it or give it up first."
)
OWN_PUZZLE_OPEN = N_("You have begun another puzzle since. `/puzzle source:mine` shows it.")
NO_MISSED_WINS = N_(
    "I have no puzzle from your games just now. They come from wins that you had and let go, and "
    "one that you fail comes back in three days."
)
STILL_SEARCHING = N_(
    "I'm still looking through your games for wins that you let go. Try again in a few minutes."
)
UNPROVED = N_("I can't prove a win from there.")
