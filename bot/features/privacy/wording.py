"""Words /forget."""

from bot.language import N_

CONFIRM_ERASURE = N_(
    "**Erase everything I hold about you, in every server?** This can't be undone.\n"
    "Your open games are resigned, and your name, games, scores, streaks and ratings are deleted. "
    "Your opponents keep their games with you, without your name.\n"
    "-# Messages already posted stay in Discord. I keep only a code that stops a second attempt at "
    "a current Daily and keeps any disqualification, ban or block."
)
ERASED = N_("Done. Your data is erased.")
