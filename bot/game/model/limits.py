"""Limits on one member or tournament, set above real use. docs/hosting.md lists them."""

from datetime import timedelta

OPEN_GAMES = 20
RATION, RATION_PERIOD = 12, timedelta(minutes=1)
"""These count public games and posts, reviews, replays and exports together."""
LONGEST_INPUT = 100
LONGEST_PASTE = 2000
"""The longest legal record has under 500 characters, and people add numbers and commas."""
PAGE_SIZE = 10
