"""Limits on one member or tournament, set above real use. docs/hosting.md lists them."""

from enum import Enum, auto

OPEN_GAMES = 20
RATIONED_A_MINUTE = 12
LONGEST_INPUT = 100
LONGEST_PASTE = 2000
"""The longest legal record has under 500 characters, and people add numbers and commas."""
PAGE_SIZE = 10


class Ration(Enum):
    """Each is counted apart, so that browsing never keeps a member from their games."""

    NEW_GAMES = auto()
    """These are public games, challenges and tournaments."""
    REPOSTED_BOARDS = auto()
    EXTRAS = auto()
    """These are public leaderboards, new reviews, replays and exports."""
