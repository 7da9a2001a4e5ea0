"""Says why an open puzzle stands in the way of something."""

from bot.language import N_

PUZZLE_OPEN = N_("You have begun another puzzle since. `/puzzle game:{game}` shows it.")
HELPS_WITH_PUZZLE = N_(
    "That is too like the puzzle that you are solving, so finish it or give it up first."
)
