"""Says why a team game, or a vote in one, is refused."""

from bot.language import N_, counted

NEEDS_A_SERVER = N_(
    "A team game needs a server that I am in, because I post each round's result unasked. "
    "A manager can [add me](<{link}>)."
)
ONE_AT_A_TIME = N_("This channel already has a team game. `/board` brings it down here.")
NO_SUCH_LEVEL = N_("{game} has only these levels: {choices}.")
ROUND_IS_OVER = N_("That round is over, so your vote didn't count. Look at the board again.")
OTHER_TEAM = N_("You vote for {own} in this game, and {other} is to move.")
NOT_YOURS_TO_END = N_("Only whoever started this game, or a manager, can end it.")


def too_many_pings(count: int) -> str:
    return counted(
        "I already ping {count} member for this game, which is the limit.",
        "I already ping {count} members for this game, which is the limit.",
        count,
    )
