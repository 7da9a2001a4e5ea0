"""Says why a time zone or a channel cannot be chosen, or a member banned."""

from collections.abc import Sequence

from bot.game.model.refusals import any_of
from bot.language import N_, _

BAD_OFFSET = N_(
    "That doesn't name one time zone. An offset is from `UTC−12` to `UTC+14`, in whole "
    "quarters of an hour, like `UTC+2` or `UTC+5:30`."
)
UNKNOWN_ZONE = N_(
    "That doesn't name one time zone. Try a large city near you, like `Berlin`, a country, "
    "or an offset like `UTC+2`."
)
CHANNEL_GONE = N_("That channel is gone, so choose another.")
MANAGER_BANNED = N_("Someone who can manage this server can't be banned from Ninefold here.")
BOT_BANNED = N_("That's a bot, and bots can't play.")
TEXT_CHANNELS_ONLY = N_(
    "I can only announce in a text channel. Choose one with `/settings announce channel:`."
)


def city_elsewhere(choices: Sequence[str]) -> str:
    return _(
        "I know that name, but not in that state or country. "
        "Choose {choices}, or try a large city near you."
    ).format(choices=any_of(choices))
