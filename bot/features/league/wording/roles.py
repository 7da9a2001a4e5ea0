"""Says why a role cannot be given to champions, or pinged by announcements."""

from bot.game.model.settings import RoleRefusal
from bot.language import N_

GONE = N_("That role is gone, so choose another.")
NOT_GIVEN_BY_HAND = N_(
    "That role is everyone's, or belongs to an app or to boosters, so it can't be given out."
)
HAS_POWERS = N_(
    "That role has moderation powers, in the server or in a channel, and winning a game must not "
    "hand those out. Choose a role with only a colour."
)
BEYOND_THE_SETTER = N_(
    "You can't give that role yourself. That needs the **Manage Roles** permission, and a role of "
    "your own above it."
)
NEEDS_MANAGE_ROLES = N_(
    "I need the **Manage Roles** permission for that, which my usual invite doesn't ask for. "
    "[This link](<{link}>) adds it."
)
ABOVE_THE_BOT = N_(
    "That role isn't below my own, so Discord won't let me give it. "
    "Drag mine above it in Server Settings, under Roles."
)
REFUSED = {
    RoleRefusal.NOT_PERMITTED: N_(
        "Discord wouldn't let me give the champion's role or take it back. I need the **Manage "
        "Roles** permission, and my role above that one. I try again every few hours."
    ),
    RoleRefusal.TWO_FACTOR: N_(
        "Discord wouldn't let me give the champion's role or take it back. This server requires "
        "two-factor authentication, so whoever hosts me must turn it on for their account. "
        "I try again every few hours."
    ),
}
CHECK_HIDDEN_CHANNELS = N_("I can't check what that role may do in channels that I can't see.")
NOT_EVERYONE = N_("I won't ping everyone every day. Choose a role that members can opt into.")
MAY_NOT_PING = N_(
    "You can't ping that role yourself. Turn on **Allow anyone to @mention this role** first."
)
CANNOT_PING = N_(
    "Discord won't notify that role until you turn on **Allow anyone to @mention this role**."
)
