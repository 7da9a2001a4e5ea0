"""Says why a challenge, an answer to one, or an offer of a draw is refused."""

from bot.language import N_, counted

DRAW_TOO_EARLY = N_("A draw can be offered once both sides have moved.")
DRAW_ALREADY_OFFERED = N_("Your offer stands until your opponent accepts it or moves.")
OWN_CHALLENGE = N_("That's your own challenge. Someone else has to accept it.")
CHALLENGED_SELF = N_("You can't challenge yourself. Leave `opponent` out to challenge anyone.")
CHALLENGE_FOR_ANOTHER = N_("That challenge is for someone else. Make your own with `/challenge`.")
CHALLENGE_ACCEPTED = N_("That challenge has already been accepted.")
CHALLENGE_DECLINED = N_("That challenge was declined.")
CHALLENGE_WITHDRAWN = N_("That challenge was withdrawn.")
CHALLENGE_EXPIRED = N_("That challenge has expired.")
NOT_THE_CHALLENGER = N_("Only the challenger can withdraw a challenge.")
OPEN_CHALLENGE_HERE = N_("You already have an open challenge here. Withdraw it to make another.")
ALREADY_CHALLENGED = N_("They already have a challenge from you. Wait for it, or withdraw it.")
DECLINED_LATELY = N_("They declined your last challenge. Give it an hour, or let them ask you.")
REMATCH_BEGUN = N_("The rematch has already begun. `/games` will take you to it.")
OPPONENT_FORGOTTEN = N_("Your opponent has erased their data, so I can't ask them.")
TARGET_BANNED = N_("They can't use Ninefold here, so they can't be challenged.")
YOU_BLOCKED_THEM = N_("You have blocked them. `/block` can undo that.")
ANYWHERE_ALONE = N_("`anywhere` finds the opponent and draws the sides. Leave those options out.")
SERIES_IS_OVER = N_("That series is over.")
NO_TAKING_BACK = N_("Moves can be taken back only in an unrated match.")
NOTHING_TO_TAKE_BACK = N_("You haven't moved yet.")
TAKE_BACK_ALREADY_ASKED = N_(
    "Your request stands until your opponent allows it, or either of you moves."
)
NO_BOTS = N_("Other bots can't play. Challenge me for a game against the computer.")
NOT_A_MEMBER = N_("They aren't a member of this server.")
CANNOT_SEE = N_("They can't see this channel. Challenge them in one that they can.")
NOT_IN_THIS_CHAT = N_("They aren't in this chat. Challenge them in one that they are in.")
ONLY_US_HERE = N_(
    "Only you and I are here. Challenge a friend in a server, or "
    "[add me to your account](<{link}>) and do it in any chat."
)
FORCED_PRIVATE = N_(
    "Discord shows my answers here only to you, so an opponent couldn't see the match. You would "
    "need the **Use External Apps** permission, or a manager could add me to this server. "
    "A DM or a group always works, and so do games against the computer."
)


def their_games_full(count: int) -> str:
    return counted(
        "They have {count} game going, which is the limit.",
        "They have {count} games going, which is the limit.",
        count,
    )


def too_many_pending(count: int) -> str:
    return counted(
        "You have {count} challenge waiting. Withdraw it first.",
        "You have {count} challenges waiting. Withdraw one first.",
        count,
    )


def too_many_in_an_hour(count: int) -> str:
    return counted(
        "That's {count} challenge in an hour. Try again later.",
        "That's {count} challenges in an hour. Try again later.",
        count,
    )


def too_many_unanswered(count: int) -> str:
    return counted(
        "They haven't taken up your last {count} challenge. "
        "Try tomorrow, or make an open challenge.",
        "They haven't taken up your last {count} challenges. "
        "Try tomorrow, or make an open challenge.",
        count,
    )
