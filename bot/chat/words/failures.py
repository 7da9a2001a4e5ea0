"""Words trouble that is the bot's, the disk's or Discord's, and not the member's."""

from bot.language import N_

COMMAND_CHANGED = N_("That command has changed. Reload Discord and try it again.")
RESTARTING = N_("I'm restarting. Nothing has changed, so try again in a moment.")
NOT_SAVED = N_("That was not saved: my storage is full or busy. Please try again in a moment.")
UNDELIVERED = N_("Discord didn't take my message.")
GAMES_ARE_SAFE = N_("Your games are safe: `/board` or `/games` brings them back.")
DAMAGED_GAME = N_("That game's record is damaged, so I can't show it. Your other games are safe.")
BUG = N_("Something went wrong on my side. Your games are safe: `/board` shows where you are.")
DONE = N_("Done.")
ONE_SIZE = N_("{game} has one size. Leave `size` out, or choose `game: quantum`.")
