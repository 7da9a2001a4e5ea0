"""Limits on one member or tournament, set above real use. docs/hosting.md lists them."""

OPEN_GAMES = 20
LONGEST_INPUT = 100
LONGEST_PASTE = 2000
"""The longest legal record has under 500 characters, and people add numbers and commas."""
PAGE_SIZE = 10
